import { signal, useSignal } from "@preact/signals";
import { FlipHorizontal2, Pause, Play, Undo2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Turntable, type Size } from "../cast/Turntable";
import type { PoseHandle, PoseShelf } from "../protocol";
import { useAnswer } from "../server/answers";
import { ask, order } from "../server/ask";
import { Button, Select } from "../ui/Button";
import { Panel } from "../ui/Panel";
import { useShortcuts } from "../ui/shortcuts";
import { canStepBack, reshape, sketch, stepBack } from "./bench";
import { page } from "./Dials";
import { Handles } from "./Handles";
import { SaveForm } from "./SaveForm";
import { mirrored } from "./shaping";

const turn = signal(15);
const role = signal<string | null>(null);
const SIDES = [
  { label: "Front", degrees: 0 },
  { label: "Side", degrees: 90 },
  { label: "Back", degrees: -180 },
];

export function Figure({ shelf }: { shelf: PoseShelf }) {
  const cast = useAnswer("AskCastList", () => ({})).reply?.roles ?? [];
  const handles = useSignal<PoseHandle[]>([]);
  const isPlaying = useSignal(false);
  const framesPlayed = useSignal(0);
  const began = useRef(0);
  const close = page.value === "face" && !isPlaying.value;
  const hasHandles = !isPlaying.value && !close;

  async function draw(size: Size) {
    const sitting = { sketch: sketch.value, role: role.value, turn: turn.value, size, close };
    const time = isPlaying.value ? (performance.now() - began.current) / 1000 : null;
    const [picture, found] = await Promise.all([
      order("DrawPose", { sitting, time }),
      time === null && ask("AskPoseHandles", { sitting }),
    ]);
    if (found) handles.value = found;
    else requestAnimationFrame(() => framesPlayed.value++);
    return picture;
  }
  function play() {
    began.current = performance.now();
    isPlaying.value = !isPlaying.value;
  }
  const mirror = () => reshape(mirrored(sketch.value, shelf.fields));
  useShortcuts([
    { keys: "Space", label: "Play the pose", act: play },
    { keys: "M", label: "Mirror the pose", act: mirror },
    { keys: "Backspace", label: "Take back a change to the pose", act: stepBack },
  ]);
  const models = [{ value: null, label: "A model" }, ...cast.map(({ name }) => ({ value: name, label: name }))];
  const tools = (
    <>
      <Button
        icon={Undo2}
        label="Take back a change"
        keys="Backspace"
        disabled={!canStepBack.value}
        onClick={stepBack}
      />
      <Button icon={FlipHorizontal2} label="Mirror" keys="M" onClick={mirror} />
      <Select label="Who poses" value={role.value} options={models} onChange={(it) => (role.value = it)} />
      <Button look="outlined" icon={isPlaying.value ? Pause : Play} keys="Space" onClick={play}>
        {isPlaying.value ? "Pause" : "Play"}
      </Button>
    </>
  );
  const inputs = [sketch.value, role.value, close, isPlaying.value, framesPlayed.value];
  return (
    <Panel title="Pose" class="workroom-figure" tools={tools}>
      <Turntable label="The figure in its pose" turn={turn} draw={draw} inputs={inputs}>
        {hasHandles && <Handles handles={handles.value} shelf={shelf} />}
        <div class="pose-sides" role="group" aria-label="Seen from">
          {SIDES.map(({ label, degrees }) => (
            <Button isPressed={turn.value === degrees} onClick={() => (turn.value = degrees)}>
              {label}
            </Button>
          ))}
        </div>
        <small>{hasHandles ? "Drag a dot to pose, or elsewhere to turn" : "Drag to turn"}</small>
      </Turntable>
      <SaveForm shelf={shelf} />
    </Panel>
  );
}
