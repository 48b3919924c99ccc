// Turns a press on the plan into a click or a drag.

import { selection, type Selection } from "../correct/selection";
import { pointAt } from "../prompt/pointing";
import type { Clicked, PlanChange } from "../protocol";
import { tell } from "../ui/notices";
import { clock } from "../watch/playhead";
import { distance, minus, plus, type Point } from "./geometry";
import { finishNudging } from "./nudging";
import { drop, inHand } from "./plan";
import { pointUnder } from "./viewport";

/** A press that wanders by fewer pixels than this is a click. */
export const SLOP = 4;

export interface Grip {
  selects?: Selection;
  /** What "that" then stands for in the prompt. */
  target?: Clicked;
  /** Its own place, which keeps its distance from the pointer. By default it goes under the pointer. */
  at?: Point | undefined;
  /** Why it cannot be dragged. */
  hindrance?: string | undefined;
  to: (point: Point) => PlanChange;
  /** By default the change is saved. */
  onDrop?: () => void;
}

export function grasp(press: PointerEvent, grip: Grip): void {
  const sheet = press.target instanceof Element && press.target.closest("svg.plan");
  if (!sheet || press.button !== 0 || !press.isPrimary) return;
  press.stopPropagation();
  finishNudging();
  const start = pointUnder(press, sheet);
  const offset: Point = grip.at ? minus(grip.at, start) : [0, 0];
  if (grip.selects) selection.value = grip.selects;

  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let isDragging = false;
  function move(event: PointerEvent) {
    if (event.pointerId !== press.pointerId || !sheet) return;
    if (!isDragging && distance([event.clientX, event.clientY], [press.clientX, press.clientY]) < SLOP) return;
    if (grip.hindrance) return (listening.abort(), tell(grip.hindrance));
    isDragging = true;
    clock.pause();
    inHand.value = grip.to(plus(pointUnder(event, sheet), offset));
  }
  function release({ pointerId }: PointerEvent) {
    if (pointerId !== press.pointerId) return;
    listening.abort();
    if (!isDragging) pointAt({ floor: grip.target ? plus(start, offset) : start, target: grip.target ?? null });
    else if (grip.onDrop) grip.onDrop();
    else if (inHand.value) drop(inHand.value);
  }
  function cancel() {
    listening.abort();
    inHand.value = undefined;
  }
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", cancel, options);
  // A second finger means a pinch.
  addEventListener("pointerdown", cancel, options);
  addEventListener("keydown", (event) => event.key === "Escape" && (event.stopPropagation(), cancel()), options);
}
