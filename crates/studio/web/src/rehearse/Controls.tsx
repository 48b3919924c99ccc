import { Flag, Pause, Play, Settings2, SkipBack, SkipForward } from "lucide-preact";
import type { Camera, FrameLabel, RehearsalReport } from "../protocol";
import { SoundButton } from "../sound/SoundButton";
import { Button } from "../ui/Button";
import { MenuButton, MenuItem } from "../ui/Menu";
import { tell } from "../ui/notices";
import { useShortcuts } from "../ui/shortcuts";
import { aid, AIDS, SWITCHES, voicesLines } from "./book";
import { dueCue, isPaused, make, show, vantage } from "./rehearsal";

const SEATS = [
  { name: "From the stalls", up: 0 },
  { name: "From the circle", up: 0.6 },
  { name: "From the gallery", up: 1 },
];

/** A free camera starts from wherever the last frame was seen from. */
let latest: Camera | undefined;
addEventListener("frame", (event) => (latest = (event as CustomEvent<FrameLabel>).detail.camera));

export function Controls({ report }: { report: RehearsalReport }) {
  const pause = () => (isPaused.value = !isPaused.value);
  const back = () => report.taken > 0 && make({ kind: "go-back" });
  const skip = () => dueCue.peek() || make({ kind: "skip" });
  useShortcuts([
    { keys: "P", label: "Pause, or carry on", act: pause },
    { keys: "ArrowLeft", label: "Go back a cue", act: back },
    { keys: "ArrowRight", label: "Skip to your next cue", act: skip },
  ]);
  return (
    <div class="rehearsal-controls">
      <Button icon={isPaused.value ? Play : Pause} label={isPaused.value ? "Play" : "Pause"} keys="P" onClick={pause} />
      <Button icon={SkipBack} keys="ArrowLeft" disabled={report.taken === 0} onClick={back}>
        Back a cue
      </Button>
      <Button icon={SkipForward} keys="ArrowRight" disabled={dueCue.value !== undefined} onClick={skip}>
        {report.cue ? "Skip to my cue" : "Skip to the end"}
      </Button>
      <span class="spacer" />
      <SoundButton show={show} silent={voicesLines.value ? undefined : report.player} />
      <Options />
      <Button icon={Flag} look="outlined" onClick={() => make({ kind: "finish" })}>
        End
      </Button>
    </div>
  );
}

function Options() {
  const [now, tick] = [vantage.value, (is: boolean) => (is ? "✓" : "")];
  function free() {
    if (latest) vantage.value = { kind: "free", camera: latest };
    tell("drag to go round, and scroll or pinch to come closer");
  }
  return (
    <MenuButton icon={Settings2} label="Options">
      <h3>Your lines</h3>
      {AIDS.map(({ value, label }) => (
        <MenuItem detail={tick(aid.value === value)} onClick={() => (aid.value = value)}>
          {label}
        </MenuItem>
      ))}
      <hr />
      {SWITCHES.map(({ label, signal }) => (
        <MenuItem detail={tick(signal.value)} onClick={() => (signal.value = !signal.value)}>
          {label}
        </MenuItem>
      ))}
      <hr />
      <h3>The view</h3>
      {SEATS.map(({ name, up }) => (
        <MenuItem
          detail={tick(now.kind === "house" && now.up === up)}
          onClick={() => (vantage.value = { kind: "house", across: 0, up })}
        >
          {name}
        </MenuItem>
      ))}
      <MenuItem detail={tick(now.kind === "free")} onClick={free}>
        Free camera
      </MenuItem>
    </MenuButton>
  );
}
