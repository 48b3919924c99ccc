// What the keys do to whatever is chosen, while the plan has the focus.

import { selection } from "../correct/selection";
import type { PlanChange } from "../protocol";
import { tell } from "../ui/notices";
import { clock } from "../watch/playhead";
import { plus, times, type Point } from "./geometry";
import { chosenPart, type Part } from "./parts";
import { drop, inHand } from "./plan";

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURNS: Record<string, number> = { r: -15, R: 15 };
/** A run of presses with no gap of this many milliseconds is saved, and undone, as one. */
const LULL = 450;

let timer: number | undefined;

export function obeyKey(event: KeyboardEvent): void {
  const part = chosenPart();
  if (!part || event.ctrlKey || event.metaKey || event.altKey) return;
  const [arrow, turn, { pose, turnedTo }] = [ARROWS[event.key], TURNS[event.key], part];
  if (arrow && pose) nudge(part, part.movedTo(plus(pose.at, times(arrow, event.shiftKey ? 0.5 : 0.1))));
  else if (turn && pose && turnedTo) nudge(part, turnedTo(pose.facing + turn));
  else if (event.key === "Delete" || event.key === "Backspace") unpin(part);
  else if (event.key === "Escape") letGo();
  else return;
  event.preventDefault();
}

export function unpin({ kind, index, isPinned }: Part): void {
  finishNudging();
  if (isPinned) drop({ kind: "unpin", of: kind, index });
}

export function finishNudging(): void {
  if (timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  if (inHand.value) drop(inHand.value);
}

function nudge({ hindrance }: Part, change: PlanChange): void {
  if (hindrance) return tell(hindrance);
  clock.pause();
  inHand.value = change;
  clearTimeout(timer);
  timer = setTimeout(finishNudging, LULL);
}

function letGo(): void {
  if (inHand.value) inHand.value = undefined;
  else selection.value = undefined;
}
