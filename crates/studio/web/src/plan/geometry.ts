// Stage space, in metres with y upstage, and how it is drawn. A facing of 0 is to the audience, and 90 stage left.

export type Point = [number, number];

export interface Pose {
  at: Point;
  facing: number;
}

export const plus = ([x, y]: Point, [across, up]: Point): Point => [x + across, y + up];
export const minus = ([x, y]: Point, [across, up]: Point): Point => [x - across, y - up];
export const times = ([x, y]: Point, by: number): Point => [x * by, y * by];
export const distance = (one: Point, other: Point): number => Math.hypot(...minus(one, other));

export function facingAlong([x, y]: Point): number {
  return ((Math.atan2(x, -y) * 180) / Math.PI + 360) % 360;
}

export function between(from: Pose, to: Pose, share: number): Pose {
  const turn = ((to.facing - from.facing + 540) % 360) - 180;
  return { at: plus(from.at, times(minus(to.at, from.at), share)), facing: from.facing + turn * share };
}

/** The nearest point of a rectangle. */
export function within([x, y]: Point, middle: Point, [width, depth]: Point): Point {
  const clamp = (it: number, centre: number, side: number) =>
    Math.min(centre + Math.max(0, side) / 2, Math.max(centre - Math.max(0, side) / 2, it));
  return [clamp(x, middle[0], width), clamp(y, middle[1], depth)];
}

/** The width and depth of the square-on rectangle that holds a turned one. */
export function extentOf([width, depth]: Point, facing: number): Point {
  const radians = (facing * Math.PI) / 180;
  const [cos, sin] = [Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians))];
  return [width * cos + depth * sin, width * sin + depth * cos];
}

/** How many metres along a path it comes nearest to a point. */
export function progressAlong(path: Point[], point: Point): number {
  let [gone, best, least] = [0, 0, Infinity];
  path.slice(1).forEach((to, index) => {
    const from = path[index] ?? to;
    const [leg, offset, length] = [minus(to, from), minus(point, from), distance(from, to)];
    const share = length && Math.min(1, Math.max(0, (leg[0] * offset[0] + leg[1] * offset[1]) / length ** 2));
    const away = distance(offset, times(leg, share));
    if (away < least) [least, best] = [away, gone + length * share];
    gone += length;
  });
  return best;
}

/** The transform for something that is drawn about its middle, with its front down the page. */
export function placed([x, y]: Point, facing = 0): string {
  return `translate(${x.toFixed(3)} ${(-y).toFixed(3)})${facing ? ` rotate(${(-facing).toFixed(1)})` : ""}`;
}

export function through(path: Point[]): string {
  return path.map(([x, y], index) => `${index ? "L" : "M"}${x} ${-y}`).join("");
}

/** The attributes of a `rect` about its middle. */
export function box([width, depth]: Point, inset = 0) {
  const [across, down] = [Math.max(0.01, width - 2 * inset), Math.max(0.01, depth - 2 * inset)];
  return { x: -across / 2, y: -down / 2, width: across, height: down };
}

export function count(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** The point that is so many metres from another, the way that one faces. */
export function ahead(from: Point, facing: number, metres: number): Point {
  const radians = (facing * Math.PI) / 180;
  return plus(from, [metres * Math.sin(radians), -metres * Math.cos(radians)]);
}
