// Changes to a sketch. None alters the one that it is given.

import type { PoseArm, PoseField, PoseHandle, PoseShelf, PoseSketch } from "../protocol";

export type Triple = [number, number, number];
export type Side = 0 | 1;

export function numbersOf(sketch: PoseSketch, field: PoseField): number[] {
  return sketch.numbers[field.key] ?? field.dials.map(() => 0);
}

/** A field that is all noughts is no part of the pose. */
export function withNumbers(sketch: PoseSketch, key: string, wanted: number[]): PoseSketch {
  const { [key]: old, ...numbers } = sketch.numbers;
  if (wanted.some((it) => it !== 0)) numbers[key] = wanted;
  // An actor's gaze would pull a turned head back to whoever they were looking at.
  if (key === "head" && !old && numbers[key]) numbers["away"] ??= [1];
  return { ...sketch, numbers };
}

export function withArm(sketch: PoseSketch, side: Side, arm: PoseArm | null): PoseSketch {
  return { ...sketch, arms: side === 0 ? [arm, sketch.arms[1]] : [sketch.arms[0], arm] };
}

/** How far a palm may be from its landmark: in arms' lengths, or from the face in radii of the head. */
export function reachOf(arm: PoseArm): number {
  return arm.from === "face" ? 4 : arm.from === "plumb" || arm.from === "shoulder" ? 1.1 : 1.8;
}

export function mirrored(sketch: PoseSketch, fields: PoseField[]): PoseSketch {
  const opposite: Record<string, string> = { foot: "other-foot", "other-foot": "foot" };
  const entries = fields.flatMap(({ key, dials }) => {
    const flipped = sketch.numbers[key]?.map((it, index) => (dials[index]?.isSided ? 0 - it : it));
    return flipped ? [[opposite[key] ?? key, flipped]] : [];
  });
  return { ...sketch, numbers: Object.fromEntries(entries), arms: [sketch.arms[1], sketch.arms[0]] };
}

/** With a handle moved across a picture by so many pixels. */
export function dragged(
  sketch: PoseSketch,
  handle: PoseHandle,
  by: [number, number],
  picture: DOMRect,
  shelf: PoseShelf,
): PoseSketch {
  const axes = handle.axes.map(([x, y]): [number, number] => [x * picture.width, y * picture.height]);
  const change = leastChange(axes, by);
  const moved = (numbers: number[]) => numbers.map((it, index) => it + (change[index] ?? 0));
  const field = shelf.fields.find((it) => it.key === handle.key);
  if (field) {
    const within = (it: number, index: number) => {
      const { least, most } = field.dials[index] ?? { least: it, most: it };
      return rounded(Math.min(most, Math.max(least, it)), stepOf(least, most));
    };
    return withNumbers(sketch, field.key, moved(numbersOf(sketch, field)).map(within));
  }
  const side = handle.key === "hand" ? 0 : 1;
  const arm = sketch.arms[side] ?? shelf.hanging;
  if (!arm) return sketch;
  const at = moved(arm.at);
  const shortening = Math.min(1, reachOf(arm) / Math.hypot(...at));
  return withArm(sketch, side, { ...arm, at: asTriple(at.map((it) => rounded(it * shortening, 0.01))) });
}

/** Angles go by whole degrees, and all else by hundredths. */
export function stepOf(least: number, most: number): number {
  return most - least > 10 ? 1 : 0.01;
}

export function asTriple([x = 0, y = 0, z = 0]: number[]): Triple {
  return [x, y, z];
}

/** The smallest change along each of `axes` that adds up to a move. It is damped, since an axis may be seen end on. */
function leastChange(axes: [number, number][], [right, down]: [number, number]): number[] {
  const sum = (term: (axis: [number, number]) => number) => axes.reduce((total, axis) => total + term(axis), 0);
  const damping = 0.005 * sum(([x, y]) => x * x + y * y) + 1e-9;
  const [xx, xy, yy] = [sum(([x]) => x * x) + damping, sum(([x, y]) => x * y), sum(([, y]) => y * y) + damping];
  const determinant = xx * yy - xy * xy;
  const pull = { x: (yy * right - xy * down) / determinant, y: (xx * down - xy * right) / determinant };
  return axes.map(([x, y]) => x * pull.x + y * pull.y);
}

function rounded(number: number, step: number): number {
  return Number(number.toFixed(step < 1 ? 2 : 0));
}
