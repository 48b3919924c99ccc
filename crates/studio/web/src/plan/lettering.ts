// Finds room for the names of things and of the stage's areas, so that none is written over another.

import type { Plan, PlanPlace, PlanThing } from "../protocol";
import { ahead, extentOf, minus, plus, times, type Point } from "./geometry";
import { isInAWall } from "./parts";
import { ACROSS, DEEP } from "./words";

/** In pixels. */
const LETTER: Point = [5.5, 12];
/** Among more things than this, only one of each name is labelled, besides those that the script speaks of. */
const MANY = 20;

interface Patch {
  at: Point;
  size: Point;
}

export interface Lettering {
  /** For each thing that there is room to name, by its index: how many metres from its middle the name goes. */
  offsets: Map<number, Point>;
  areas: { name: string; at: Point }[];
}

export function letter({ things, places }: Plan, scale: number): Lettering {
  const sizeOf = (name: string) => times([LETTER[0] * name.length + 4, LETTER[1]], 1 / scale);
  const set = things.flatMap((thing, index) => {
    const spell = thing.spells.find((it) => it.kind === "resting");
    const size = thing.symbol === "prop" ? times([9, 9], 1 / scale) : extentOf(thing.size, spell?.facing ?? 0);
    return spell ? [{ thing, index, at: spell.at, facing: spell.facing, size }] : [];
  });
  const taken: Patch[] = [...set.filter(({ thing }) => thing.symbol === "prop"), ...places.flatMap(wallsOf)];
  const solid = set.filter(({ thing }) => thing.symbol !== "rug" && !isInAWall(thing));
  const [offsets, named] = [new Map<number, Point>(), new Set<string>()];

  for (const own of set.toSorted((one, other) => Number(other.thing.isNamed) - Number(one.thing.isNamed))) {
    const { thing, index, at, facing } = own;
    if (!thing.isNamed && (isDressing(thing) || (solid.length > MANY && named.has(thing.name)))) continue;
    const size = sizeOf(thing.name);
    const isClearOf = (patches: Patch[]) => (offset: Point) =>
      patches.every((other) => other === own || !overlap({ at: plus(at, offset), size }, other));
    const free = isInAWall(thing) ? [behind(size, facing)] : spotsFor(size, own.size, thing).filter(isClearOf(taken));
    const offset = free.find(isClearOf(solid)) ?? (thing.isNamed ? free[0] : undefined);
    if (!offset) continue;
    offsets.set(index, offset);
    named.add(thing.name);
    taken.push({ at: plus(at, offset), size });
  }
  const hasRoom = ({ name, at }: Lettering["areas"][number]) =>
    ![...taken, ...solid].some((other) => overlap({ at, size: times(sizeOf(name), 1.3) }, other));
  return { offsets, areas: places.flatMap(areasOf).filter(hasRoom) };
}

/** Whether someone and their name, which may be above or below them, would be over the name of a thing. */
export function covers(person: Lettering["areas"][number], thing: Lettering["areas"][number], scale: number): boolean {
  const [wide, own] = [1.35 * LETTER[0] * person.name.length, LETTER[0] * thing.name.length];
  return overlap(
    { at: person.at, size: times([wide, 4.2 * LETTER[1]], 1 / scale) },
    { at: thing.at, size: times([own, LETTER[1]], 1 / scale) },
  );
}

/** The best first. On a seat a name would be sat on, so that comes last. */
function spotsFor(label: Point, body: Point, { seats }: PlanThing): Point[] {
  const [across, up] = times(plus(body, label), 0.5);
  const aside = Math.max(0, label[0] - body[0]) / 2;
  const above = [0, aside, -aside].flatMap((x): Point[] => [
    [x, -up],
    [x, up],
  ]);
  const around: Point[] = [...above, [across, 0], [-across, 0]];
  const inside: Point[] = label[0] <= body[0] && label[1] <= body[1] ? [[0, 0]] : [];
  return seats ? [...around, ...inside] : [...inside, ...around];
}

/** What is in a wall is named outside the room, clear of the furniture. */
function behind(label: Point, facing: number): Point {
  return ahead([0, 0], facing, -0.2 - extentOf(label, facing)[1] / 2);
}

function wallsOf({ at, size, sides }: PlanPlace): Patch[] {
  return sides.flatMap((side, index) => {
    const [length, depth] = extentOf(size, 90 * index);
    const wall = { at: ahead(at, 90 * index, depth / 2 + 0.1), size: extentOf([length, 0.2], 90 * index) };
    return side === "wall" ? [wall] : [];
  });
}

function areasOf({ at, size: [width, depth] }: PlanPlace): Lettering["areas"] {
  return DEEP.flatMap((row, up) =>
    ACROSS.map((column, across) => ({
      name: row + column,
      at: plus(at, [((across - 2) * width) / 5, ((up - 1) * depth) / 3]),
    })),
  );
}

function isDressing({ symbol }: PlanThing): boolean {
  return symbol === "prop" || symbol === "hanging" || symbol === "rug";
}

function overlap(one: Patch, other: Patch): boolean {
  const [apart, reach] = [minus(one.at, other.at), times(plus(one.size, other.size), 0.48)];
  return Math.abs(apart[0]) < reach[0] && Math.abs(apart[1]) < reach[1];
}
