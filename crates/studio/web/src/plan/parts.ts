// What can be chosen on the plan: where each is, and what can be done with it. Each reads the signals that it depends on.

import { selection, type Selection } from "../correct/selection";
import type { PlanChange, PlanMark, PlanPart, PlanThing } from "../protocol";
import { clock } from "../watch/playhead";
import type { Point, Pose } from "./geometry";
import { isPinnedAt, shotAt, spellAt, stanceAt, viewAt } from "./moment";
import { pending, plan, shots } from "./plan";

export interface Part {
  kind: PlanPart;
  index: number;
  name: string;
  /** There is none while it is out of sight. */
  pose: Pose | undefined;
  isPinned: boolean;
  /** Why it cannot be moved. */
  hindrance: string | undefined;
  movedTo: (at: Point) => PlanChange;
  turnedTo?: ((facing: number) => PlanChange) | undefined;
}

export function chosenPart(): Part | undefined {
  return selection.value && partOf(selection.value);
}

export function partOf({ kind, index }: Selection): Part | undefined {
  if (kind === "person") return person(index);
  if (kind === "thing") return thing(index);
  if (kind === "step") return walk(index);
  if (kind === "region") return mark(index);
  return kind === "shot" ? camera(index) : undefined;
}

function person(index: number): Part | undefined {
  const own = plan.value?.people[index];
  if (!own) return undefined;
  const [stance, change] = [stanceAt(own, clock.time.value), pending("person", index)];
  const unchanged = { kind: "person", index, at: null, facing: null, ...change } as const;
  return {
    kind: "person",
    index,
    name: own.name,
    pose: stance && { at: change?.at ?? stance.at, facing: change?.facing ?? stance.facing },
    isPinned: isPinnedAt(own, clock.time.value),
    hindrance: own.isOfACrowd ? "One of a crowd cannot be pinned. Draw a region, and send the group there." : noPins(),
    movedTo: (at) => ({ ...unchanged, at }),
    turnedTo: (facing) => ({ ...unchanged, facing }),
  };
}

function thing(index: number): Part | undefined {
  const own = plan.value?.things[index];
  if (!own) return undefined;
  // Most things never move, and need not be looked at again for each frame.
  const spell = own.spells.length > 1 ? spellAt(own, clock.time.value) : own.spells[0];
  const change = pending("thing", index);
  const set = spell?.kind === "resting" ? spell : undefined;
  const pose = set && { at: change?.at ?? set.at, facing: change?.facing ?? set.facing };
  const handled = `The ${own.name} has been handled by now. Go back to before that to set it somewhere else.`;
  return {
    kind: "thing",
    index,
    name: own.name,
    pose,
    isPinned: own.isPinned,
    hindrance: noSetFile() ?? (set && spell === own.spells[0] ? undefined : handled),
    movedTo: (at) => ({ kind: "thing", index, at, facing: change?.facing ?? null }),
    turnedTo: pose && !isInAWall(own) ? (facing) => ({ kind: "thing", index, at: pose.at, facing }) : undefined,
  };
}

function walk(index: number): Part | undefined {
  const walker = plan.value?.people.find(({ walks }) => walks.some(({ step }) => step === index));
  const own = walker?.walks.find(({ step }) => step === index);
  const at = pending("step", index)?.at ?? own?.path.at(-1);
  if (!walker || !own || !at) return undefined;
  return {
    kind: "step",
    index,
    name: `${walker.name}’s path`,
    pose: { at, facing: 0 },
    isPinned: own.isPinned,
    hindrance: noPins(),
    movedTo: (end) => ({ kind: "step", index, at: end, via: null }),
  };
}

function mark(index: number): Part | undefined {
  const own = markAt(index);
  if (!own) return undefined;
  const { name, size } = own;
  return {
    kind: "region",
    index,
    name,
    pose: { at: own.at, facing: 0 },
    isPinned: own.isPinned,
    hindrance: noSetFile(),
    movedTo: (at) => ({ kind: "region", index, name, at, size }),
  };
}

export function markAt(index: number): PlanMark | undefined {
  const own = plan.value?.marks.find((it) => it.index === index);
  return own && { ...own, ...pending("region", index), index };
}

function camera(index: number): Part | undefined {
  const own = shots.value[index];
  const view = own && viewAt(own, clock.time.value);
  if (!own || !view) return undefined;
  const isOn = shotAt(shots.value, clock.time.value) === index;
  return {
    kind: "shot",
    index,
    name: `Camera, ${own.name}`,
    pose: isOn ? { at: pending("shot", index)?.at ?? view.at, facing: view.facing } : undefined,
    isPinned: own.isPinned,
    hindrance: noPins(),
    movedTo: (at) => ({ kind: "shot", index, at }),
  };
}

export function isInAWall({ symbol }: PlanThing): boolean {
  return ["door", "arch", "window", "hanging"].includes(symbol);
}

export function noSetFile(): string | undefined {
  return plan.value?.canMoveThings ? undefined : "A saved performance cannot be changed. Open its script instead.";
}

export function noPins(): string | undefined {
  const why =
    "A drama is improvised, so only its set can be moved. Export the story as Fountain to pin people and shots.";
  return plan.value?.canPin ? undefined : (noSetFile() ?? why);
}
