// Which stretch of the scene the timeline is showing, and how large.

import { computed, effect, signal } from "@preact/signals";
import { clock, isPlaying, scene } from "../watch/playhead";
import { tracks } from "./rows";

/** In pixels: the column of names, and the room that is left after the end of the scene. */
export const [NAMES, MARGIN] = [132, 28];
/** In pixels a second: the closest view, and the least at which a scene is first shown. */
const [CLOSEST, LEGIBLE] = [320, 28];
/** What is drawn changes only after this many pixels of scrolling. */
const STRIDE = 256;

export const scroller = signal<HTMLElement | undefined>(undefined);
/** While the ruler is being dragged along, it must not move under the pointer. */
export const isHeld = signal(false);
export const scrolled = signal(0);
/** That of the lanes that are in view. */
export const width = signal(0);
const chosen = signal<number | "whole" | undefined>(undefined);
effect(() => void (scene.value, (chosen.value = undefined)));

const whole = computed(() => Math.max(1, width.value - MARGIN) / Math.max(1, tracks.value?.length ?? 1));
/** In pixels a second. */
export const scale = computed(() =>
  chosen.value === "whole" ? whole.value : Math.max(whole.value, chosen.value ?? LEGIBLE),
);

const strides = computed(() => Math.floor(scrolled.value / STRIDE));
/** The seconds that are in view, and a little more each way. */
export const drawn = computed(() => ({
  from: ((strides.value - 1) * STRIDE) / scale.value,
  to: ((strides.value + 2) * STRIDE + width.value) / scale.value,
}));

/** The time that is under a point of the window. */
export function timeAt(clientX: number): number {
  const own = scroller.peek();
  const time = own ? (clientX - own.getBoundingClientRect().left - NAMES + own.scrollLeft) / scale.peek() : 0;
  return Math.min(Math.max(0, time), tracks.peek()?.length ?? 0);
}

/** The moment `about` stays where it is. */
export function zoom(times: number, about = clock.time.peek()): void {
  const offset = Math.min(Math.max(0, about * scale.peek() - scrolled.peek()), width.peek());
  chosen.value = Math.min(CLOSEST, scale.peek() * times);
  scrollTo(about * scale.peek() - offset);
}

export function showWhole(): void {
  chosen.value = "whole";
  scrollTo(0);
}

export function isInView(start: number, end = start): boolean {
  return end * scale.peek() >= scrolled.peek() && start * scale.peek() <= scrolled.peek() + width.peek() - MARGIN / 2;
}

export function reveal(time: number): void {
  scrollTo(time * scale.peek() - width.peek() / 8);
}

let lastTime = 0;

/** For an effect. It turns the page as the playhead leaves it, but lets the user look elsewhere while the scene plays. */
export function followPlayhead(): void {
  const [time, before] = [clock.time.value, lastTime];
  lastTime = time;
  const isLeftBehind = isPlaying.peek() && Math.abs(time - before) < 1 && !isInView(before);
  if (!isHeld.value && !isLeftBehind && !isInView(time)) reveal(time);
}

function scrollTo(left: number): void {
  scrolled.value = Math.max(0, left);
  // The lanes must have their new width first.
  requestAnimationFrame(() => {
    scroller.peek()?.scrollTo({ left });
    scrolled.value = scroller.peek()?.scrollLeft ?? 0;
  });
}
