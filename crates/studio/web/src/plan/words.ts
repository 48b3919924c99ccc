// Places and lengths, as a stage manager gives them.

import type { Plan } from "../protocol";
import type { Point } from "./geometry";

export const FOOT = 0.3048;
/** From the audience's left, and from the front. */
export const ACROSS = ["R", "RC", "C", "LC", "L"];
export const DEEP = ["D", "", "U"];

export function measured(metres: number, plan: Plan): string {
  return `${Number(inOwnUnits(metres, plan))} ${plan.isInFeet ? "ft" : "m"}`;
}

/** Such as `DL · 2.5, −1.0 m`. */
export function whereabouts(at: Point, plan: Plan): string {
  const figures = at.map((metres) => inOwnUnits(metres, plan).replace("-", "−")).join(", ");
  return `${areaOf(at, plan)} · ${figures} ${plan.isInFeet ? "ft" : "m"}`;
}

function areaOf(point: Point, { places }: Plan): string {
  const areas = places.map(({ at, size }) => {
    const share = (axis: 0 | 1) => 0.5 + (point[axis] - at[axis]) / (size[axis] + 0.01);
    const [row, column] = [DEEP[Math.floor(3 * share(1))], ACROSS[Math.floor(5 * share(0))]];
    return row === undefined || column === undefined ? undefined : row + column;
  });
  return areas.find(Boolean) ?? "off";
}

function inOwnUnits(metres: number, { isInFeet }: Plan): string {
  return (Math.round((isInFeet ? metres / FOOT : metres) * 10) / 10 + 0).toFixed(1);
}
