// Finds room for the names of things, so that none is written over another.

import type { Plan, PlanThing } from "../protocol";
import { ahead, extentOf, minus, plus, times, type Point } from "./geometry";
import { isInAWall } from "./parts";

/** In pixels. */
const LETTER: Point = [5.5, 12];
/** Among more things than this, only one of each name is labelled, besides those that the script speaks of. */
const MANY = 40;

interface Patch {
  at: Point;
  size: Point;
}

/** For each thing that there is room to name, by its index: how many metres from its middle the name goes. */
export function letter({ things }: Plan, scale: number): Map<number, Point> {
  const set = things.flatMap((thing, index) => {
    const spell = thing.spells.find((it) => it.kind === "resting");
    const size = thing.symbol === "prop" ? times([9, 9], 1 / scale) : extentOf(thing.size, spell?.facing ?? 0);
    return spell ? [{ thing, index, at: spell.at, facing: spell.facing, size }] : [];
  });
  const taken: Patch[] = set.filter(({ thing }) => thing.symbol === "prop");
  const solid = set.filter(({ thing }) => thing.symbol !== "rug" && !isInAWall(thing));
  const [labels, named] = [new Map<number, Point>(), new Set<string>()];

  for (const own of set.toSorted((one, other) => Number(other.thing.isNamed) - Number(one.thing.isNamed))) {
    const { thing, index, at, facing } = own;
    if (!thing.isNamed && (isDressing(thing) || (things.length > MANY && named.has(thing.name)))) continue;
    const size = times([LETTER[0] * thing.name.length + 4, LETTER[1]], 1 / scale);
    const [across, up] = times(plus(own.size, size), 0.5);
    const around: Point[] = [
      [0, -up],
      [0, up],
      [across, 0],
      [-across, 0],
    ];
    const isRoomy = size[0] <= own.size[0] && size[1] <= own.size[1];
    // What is in a wall is named outside the room, clear of the furniture.
    const behind = ahead([0, 0], facing, -(thing.symbol === "door" ? 0.3 : 0.18) - extentOf(size, facing)[1] / 2);
    const offsets: Point[] = isInAWall(thing) ? [behind] : isRoomy ? [[0, 0], ...around] : around;

    const isClearOf = (patches: Patch[]) => (offset: Point) =>
      patches.every((other) => other === own || !overlap({ at: plus(at, offset), size }, other));
    const free = offsets.filter(isClearOf(taken));
    const offset = free.find(isClearOf(solid)) ?? (thing.isNamed ? free[0] : undefined);
    if (!offset) continue;
    labels.set(index, offset);
    named.add(thing.name);
    taken.push({ at: plus(at, offset), size });
  }
  return labels;
}

function isDressing({ symbol }: PlanThing): boolean {
  return symbol === "prop" || symbol === "hanging" || symbol === "rug";
}

function overlap(one: Patch, other: Patch): boolean {
  const [apart, reach] = [minus(one.at, other.at), times(plus(one.size, other.size), 0.48)];
  return Math.abs(apart[0]) < reach[0] && Math.abs(apart[1]) < reach[1];
}
