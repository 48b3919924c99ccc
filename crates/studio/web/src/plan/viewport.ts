// What part of the ground is in view, and how large.

import { computed, signal } from "@preact/signals";
import { minus, plus, times, type Point } from "./geometry";
import { plan } from "./plan";

/** Metres round the floor, for doors to swing in and the front row to sit. */
const VERGE = 0.95;
/** The least and the most pixels to a metre. */
const SCALES = [2, 400] as const;

/** In pixels. */
export const paper = signal<Point>([600, 400]);
/** With none, the whole stage is fitted to the paper. */
export const framing = signal<{ middle: Point; scale: number } | undefined>(undefined);

const fitted = computed(() => {
  const places = plan.value?.places ?? [];
  const edges = (axis: 0 | 1) => places.flatMap(({ at, size }) => [-0.5, 0.5].map((it) => at[axis] + it * size[axis]));
  const [low, high] = [Math.min, Math.max].map((end): Point => [end(0, ...edges(0)), end(0, ...edges(1))]);
  const [width, depth] = low && high ? minus(high, low) : [0, 0];
  const scale = Math.min(paper.value[0] / (width + 2 * VERGE), (paper.value[1] - 12) / (depth + 2 * VERGE));
  return { middle: low && high ? times(plus(low, high), 0.5) : ([0, 0] satisfies Point), scale: Math.max(0.1, scale) };
});

export const middle = computed<Point>(() => (framing.value ?? fitted.value).middle);
/** Pixels to a metre. */
export const scale = computed(() => (framing.value ?? fitted.value).scale);
/** The width and depth of the ground that is in view. */
export const span = computed(() => times(paper.value, 1 / scale.value));

/** The point of the stage that is under a pointer on the plan. */
export function pointUnder({ clientX, clientY }: { clientX: number; clientY: number }, sheet: Element): Point {
  const { left, top, width, height } = sheet.getBoundingClientRect();
  return plus(middle.peek(), times([clientX - left - width / 2, top + height / 2 - clientY], 1 / scale.peek()));
}

/** `about` stays where it is on the paper. */
export function zoom(factor: number, about: Point = middle.peek()): void {
  const wanted = Math.min(SCALES[1], Math.max(SCALES[0], scale.peek() * factor));
  framing.value = { middle: plus(about, times(minus(middle.peek(), about), scale.peek() / wanted)), scale: wanted };
}

export function pan(by: Point): void {
  framing.value = { middle: plus(middle.peek(), by), scale: scale.peek() };
}
