// The changes that are made from the timeline and the inspector.

import { signal } from "@preact/signals";
import { announce, saved } from "../documents/shelf";
import type { BarEdge, TimelineBar } from "../protocol";
import { ask } from "../server/ask";
import { complain } from "../ui/notices";
import { clockTime } from "../ui/words";
import { isPlaying, scene, seek } from "../watch/playhead";
import { selectWhenStaged, tracks } from "./rows";

/** One end of a bar, on its way to another time. */
export interface Shift {
  bar: TimelineBar;
  edge: BarEdge;
  /** In seconds, and below zero for earlier. */
  by: number;
  /** That of the tracks that it was made on. It is shown until they are replaced. */
  revision: number;
  isSent?: boolean;
}

/** Milliseconds after an arrow key in which another adds to it. */
const BETWEEN_KEYS = 450;
const SHORTEST_WALK = 0.5;

export const shift = signal<Shift | undefined>(undefined);
let nudging: number | undefined;

export function canBeRetimed(bar: TimelineBar): boolean {
  return tracks.value?.canBePinned === true && (bar.of.kind === "step" || bar.of.kind === "line");
}

/** Shows a bar moved, without saving that yet. */
export function propose(bar: TimelineBar, edge: BarEdge, by: number): void {
  const revision = tracks.peek()?.revision ?? 0;
  if (shift.peek()?.isSent && shift.peek()?.revision === revision) return;
  const least = edge === "start" ? -bar.start : Math.min(0, bar.start + SHORTEST_WALK - bar.end);
  shift.value = { bar, edge, by: Math.max(least, Math.round(by * 10) / 10), revision };
}

export function nudge(bar: TimelineBar, edge: BarEdge, by: number): void {
  const last = shift.peek();
  propose(bar, edge, by + (last?.bar === bar && last.edge === edge ? last.by : 0));
  clearTimeout(nudging);
  nudging = setTimeout(retime, BETWEEN_KEYS);
}

export function abandon(): void {
  if (!shift.peek()?.isSent) shift.value = undefined;
}

/** Saves what has been proposed. */
export async function retime(): Promise<void> {
  const proposed = shift.peek();
  if (!proposed || proposed.isSent || proposed.by === 0) return abandon();
  const { bar, edge, by, revision } = (shift.value = { ...proposed, isSent: true });
  await saved();
  const request = { scene: scene.peek(), revision, of: bar.of, edge, time: bar[edge] + by };
  const done = await ask("Retime", request).catch(complain);
  if (!done) return void (shift.value = undefined);
  selectWhenStaged(done.correction.revision, done.of.kind, (it) => it.of.index === done.of.index);
  announce(done.correction, done.remark);
}

export async function swapShot(shot: TimelineBar, revision: number, words: string): Promise<void> {
  await saved();
  const done = await ask("SwapShot", { scene: scene.peek(), revision, shot: shot.of.index, words }).catch(complain);
  if (!done) return;
  const [from, to] = [Math.max(shot.start, done.start), Math.min(shot.end, done.end)];
  const time = from < to ? (from + to) / 2 : (done.start + done.end) / 2;
  selectWhenStaged(done.correction.revision, "shot", (it) => it.start <= time && time < it.end);
  if (!isPlaying.peek()) seek(time);
  const differs = Math.abs(done.start - shot.start) + Math.abs(done.end - shot.end) > 2;
  const extent = `it runs from ${clockTime(done.start)} to ${clockTime(done.end)}, with the words that it is pinned to`;
  announce(done.correction, differs ? extent : null);
}
