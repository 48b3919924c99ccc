// The geometry of a camera, in stage space: +x is stage left, +y upstage and +z up.

import type { Camera } from "../protocol";

export type Vector = [number, number, number];
const ASPECT = 16 / 9;

const plus = (a: Vector, b: Vector, times = 1): Vector => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const scaled = (a: Vector, times: number) => plus([0, 0, 0], a, times);
const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

function axes({ eye, focus, roll }: Camera): { ahead: Vector; right: Vector; up: Vector; distance: number } {
  const line = plus(focus, eye, -1);
  const [distance, level] = [Math.hypot(...line) || 1, Math.hypot(line[0], line[1])];
  const ahead = scaled(line, 1 / distance);
  const flat: Vector = level > 1e-6 ? [line[1] / level, -line[0] / level, 0] : [1, 0, 0];
  const upright: Vector = [flat[1] * ahead[2], -flat[0] * ahead[2], flat[0] * ahead[1] - flat[1] * ahead[0]];
  const [cos, sin] = [Math.cos(roll), Math.sin(roll)];
  return { ahead, right: plus(scaled(flat, cos), upright, sin), up: plus(scaled(upright, cos), flat, -sin), distance };
}

/** Where a point is in the picture, from 0 to 1 rightwards and downwards. One behind the camera is nowhere. */
export function project(camera: Camera, point: Vector): { x: number; y: number } | undefined {
  const [{ ahead, right, up }, seen] = [axes(camera), plus(point, camera.eye, -1)];
  const height = 2 * dot(seen, ahead) * Math.tan(camera.field / 2);
  return height > 1e-3 ? { x: 0.5 + dot(seen, right) / height / ASPECT, y: 0.5 - dot(seen, up) / height } : undefined;
}

/** A level circle as it is in the picture, as the `points` of a polygon. */
export function ring(camera: Camera, [x, y, z]: Vector, radius: number): string {
  const angles = Array.from({ length: 36 }, (_, step) => (step * Math.PI) / 18);
  const points = angles.map((angle) =>
    project(camera, [x + radius * Math.cos(angle), y + radius * Math.sin(angle), z]),
  );
  return points.flatMap((point) => (point ? [`${point.x},${point.y}`] : [])).join(" ");
}

/** Taken round its focus, for a drag of so many picture heights. */
export function orbited(camera: Camera, across: number, down: number): Camera {
  const { ahead, distance } = axes(camera);
  const bearing = Math.atan2(-ahead[1], -ahead[0]) - across * 2.4;
  const lowest = Math.asin(clamp((0.15 - camera.focus[2]) / distance, -1, 1));
  const rise = clamp(Math.asin(-ahead[2]) + down * 2, lowest, 1.5);
  const back: Vector = [Math.cos(bearing) * Math.cos(rise), Math.sin(bearing) * Math.cos(rise), Math.sin(rise)];
  return { ...camera, eye: plus(camera.focus, back, distance), roll: 0 };
}

/** Slid sideways and up, so that what is at its focus follows such a drag. */
export function panned(camera: Camera, across: number, down: number): Camera {
  const { right, up, distance } = axes(camera);
  const height = 2 * distance * Math.tan(camera.field / 2);
  const shift = plus(scaled(right, -across * height), up, down * height);
  shift[2] = Math.max(shift[2], 0.15 - camera.eye[2]);
  return { ...camera, eye: plus(camera.eye, shift), focus: plus(camera.focus, shift) };
}

/** So many times as far from its focus. */
export function dollied(camera: Camera, times: number): Camera {
  const { ahead, distance } = axes(camera);
  return { ...camera, eye: plus(camera.focus, ahead, -clamp(distance * times, 0.5, 150)) };
}
