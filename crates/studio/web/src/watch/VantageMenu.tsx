import type { Signal } from "@preact/signals";
import { Armchair, Clapperboard, Orbit } from "lucide-preact";
import type { FrameLabel, Vantage } from "../protocol";
import { MenuButton, MenuItem } from "../ui/Menu";
import { tell } from "../ui/notices";
import { useShortcuts } from "../ui/shortcuts";

const KINDS = {
  cut: { icon: Clapperboard, name: "Director's cut" },
  house: { icon: Armchair, name: "In the house" },
  free: { icon: Orbit, name: "Free camera" },
};
const SEATS = [
  { name: "Middle of the stalls", across: 0, up: 0 },
  { name: "Left of the stalls", across: -1, up: 0 },
  { name: "Right of the stalls", across: 1, up: 0 },
  { name: "Circle", across: 0, up: 0.5 },
  { name: "Gallery", across: 0, up: 1 },
];

/** A free camera starts from wherever the last frame was seen from. */
let latest: FrameLabel | undefined;
addEventListener("frame", (event) => (latest = (event as CustomEvent<FrameLabel>).detail));

export function VantageMenu({ vantage }: { vantage: Signal<Vantage> }) {
  const now = vantage.value;
  const cut = () => (vantage.value = { kind: "cut" });
  const sit = ({ across, up } = { across: 0, up: 0 }) => (vantage.value = { kind: "house", across, up });
  function free() {
    if (latest) vantage.value = { kind: "free", camera: latest.camera };
    tell("Drag to go round, hold Shift to slide, and scroll or pinch to come closer");
  }
  useShortcuts([
    { keys: "1", label: KINDS.cut.name, act: cut },
    { keys: "2", label: "A seat in the house", act: sit },
    { keys: "3", label: KINDS.free.name, act: free },
  ]);
  const tick = (is: boolean) => (is ? "✓" : "");
  const { icon, name } = KINDS[now.kind];
  return (
    <MenuButton icon={icon} label="Where it is seen from" class="vantage" face={<span>{name}</span>}>
      <MenuItem icon={Clapperboard} detail={tick(now.kind === "cut")} onClick={cut}>
        {KINDS.cut.name}
      </MenuItem>
      <MenuItem icon={Orbit} detail={tick(now.kind === "free")} onClick={free}>
        {KINDS.free.name}
      </MenuItem>
      <hr />
      <h3>A seat in the house</h3>
      {SEATS.map((seat) => (
        <MenuItem
          icon={Armchair}
          detail={tick(now.kind === "house" && now.across === seat.across && now.up === seat.up)}
          onClick={() => sit(seat)}
        >
          {seat.name}
        </MenuItem>
      ))}
    </MenuButton>
  );
}
