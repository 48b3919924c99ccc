import { useSignal } from "@preact/signals";
import { Armchair, ArrowDownToLine, ArrowUpFromLine, Crosshair, Eye, Footprints, Hand } from "lucide-preact";
import { HandHelping, Play, Pointer, type LucideIcon } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Picked, RehearsalAim, RehearsalChoice, RehearsalReport, RehearsalVerb } from "../protocol";
import { ask } from "../server/ask";
import { Button } from "../ui/Button";
import { Menu, MenuItem } from "../ui/Menu";
import { complain, tell } from "../ui/notices";
import { Screen } from "../watch/Screen";
import { showsMark } from "./book";
import { Markers, whereAt } from "./Markers";
import { clock, isPaused, make, show, vantage } from "./rehearsal";

const ICONS: Record<RehearsalVerb, LucideIcon> = {
  go: Footprints,
  look: Eye,
  point: Pointer,
  take: Hand,
  put: ArrowDownToLine,
  give: HandHelping,
  sit: Armchair,
  stand: ArrowUpFromLine,
};
/** In pixels: the menu opens clear of the finger. */
const OFFSET = 14;

interface Offer {
  at: { x: number; y: number };
  floor: [number, number];
  choices: RehearsalChoice[];
}

/** The stage, where a click or a tap offers what the player can do there. */
export function Floor({ report }: { report: RehearsalReport }) {
  const offer = useSignal<Offer | undefined>(undefined);
  /** A tap that closes the menu does not open another. */
  const isDismissing = useRef(false);
  const mark = showsMark.value ? report.cue?.mark : undefined;

  async function pick({ floor, target }: Picked, { x, y }: Offer["at"]) {
    if (isDismissing.current) return;
    const time = clock.time.peek();
    if (!whereAt(report.track, time)) return tell("you are off stage until your entrance");
    const aim: RehearsalAim = target ? { kind: target.kind, index: target.index } : { kind: "floor", at: floor };
    const choices = await ask("AskRehearsalDeeds", { time, aim }).catch(complain);
    if (choices?.length || mark) offer.value = { at: { x: x + OFFSET, y: y + OFFSET }, floor, choices: choices ?? [] };
    else if (choices) tell("that is you: choose a place, a person or a thing");
  }

  function goToMark([x, y]: [number, number, number]) {
    return make({ kind: "act", deed: { verb: "go", aim: { kind: "floor", at: [x, y] }, prop: null } });
  }

  return (
    <div class="rehearsal-floor" onPointerDown={() => (isDismissing.current = offer.value !== undefined)}>
      <Screen
        show={show}
        onPick={pick}
        onCamera={vantage.value.kind === "free" ? (camera) => (vantage.value = { kind: "free", camera }) : undefined}
        overlay={(camera) => <Markers camera={camera} report={report} tapped={offer.value?.floor} />}
      />
      {isPaused.value && (
        <Button look="primary" icon={Play} class="large resume" onClick={() => (isPaused.value = false)}>
          Carry on
        </Button>
      )}
      {offer.value && (
        <Menu label="What to do there" at={offer.value.at} onClose={() => (offer.value = undefined)}>
          {offer.value.choices.map(({ label, deed }) => (
            <MenuItem icon={ICONS[deed.verb]} onClick={() => make({ kind: "act", deed })}>
              {label}
            </MenuItem>
          ))}
          {mark && offer.value.choices.length > 0 && <hr />}
          {mark && (
            <MenuItem icon={Crosshair} onClick={() => goToMark(mark)}>
              Go to my mark
            </MenuItem>
          )}
        </Menu>
      )}
    </div>
  );
}
