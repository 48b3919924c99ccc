// How things stand on the plan at any moment.

import type { PlanPerson, PlanPosture, PlanShot, PlanSpell, PlanThing, PlanView } from "../protocol";
import { between, type Pose } from "./geometry";

/** There is none while they are off stage. */
export function stanceAt({ track }: PlanPerson, time: number): (Pose & { posture: PlanPosture }) | undefined {
  const index = latest(track, time, ([start]) => start);
  const [now, next] = [track[index], track[index + 1]];
  if (!now || now[3] === "off") return undefined;
  const [start, at, facing, posture] = now;
  if (!next || next[3] === "off" || next[0] <= start) return { at, facing, posture };
  return { ...between({ at, facing }, { at: next[1], facing: next[2] }, (time - start) / (next[0] - start)), posture };
}

export function isPinnedAt({ pinned }: PlanPerson, time: number): boolean {
  return pinned.some(([start, end]) => start <= time && time < end);
}

export function spellAt({ spells }: PlanThing, time: number): PlanSpell | undefined {
  return spells[latest(spells, time, (spell) => spell.start)];
}

export function shotAt(shots: PlanShot[], time: number): number {
  return latest(shots, time, (shot) => shot.start);
}

export function viewAt({ views }: PlanShot, time: number): PlanView | undefined {
  const index = latest(views, time, (view) => view.start);
  const [now, next] = [views[index], views[index + 1]];
  if (!now || !next) return now;
  return { ...now, ...between(now, next, Math.max(0, time - now.start) / (next.start - now.start)) };
}

/** The place of the last of `items` to have started, or else of the first. */
function latest<T>(items: T[], time: number, startOf: (item: T) => number): number {
  let [low, high] = [0, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && startOf(item) <= time) low = middle;
    else high = middle;
  }
  return low;
}
