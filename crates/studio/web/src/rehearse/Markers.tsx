import { signal } from "@preact/signals";
import type { Camera, RehearsalFix, RehearsalReport } from "../protocol";
import { project, ring, type Vector } from "../watch/lens";
import { showsMark } from "./book";

/** That of the frame on show, which is behind the clock on a slow machine. */
const shownTime = signal(0);
addEventListener("frame", (event) => (shownTime.value = (event as CustomEvent<{ time: number }>).detail.time));

interface MarkersProps {
  camera: Camera;
  report: RehearsalReport;
  /** The point of the floor that a menu is open for. */
  tapped: [number, number] | undefined;
}

/** What is drawn over the picture: which actor is the player, and where they should be. */
export function Markers({ camera, report: { track, cue }, tapped }: MarkersProps) {
  const [feet, head] = whereAt(track, shownTime.value) ?? [];
  const label = head && project(camera, [head[0], head[1], head[2] + 0.24]);
  const mark = showsMark.value && feet && cue?.mark;
  const isOnMark = mark && Math.hypot(mark[0] - feet[0], mark[1] - feet[1]) <= cue.tolerance;
  return (
    <>
      <svg class="floor-marks" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
        {mark && <polygon class={isOnMark ? "mark reached" : "mark"} points={ring(camera, mark, 0.42)} />}
        {tapped && <polygon class="tapped" points={ring(camera, [...tapped, 0], 0.2)} />}
      </svg>
      {label ? (
        <span class="you" style={{ left: `${label.x * 100}%`, top: `${label.y * 100}%` }}>
          You
        </span>
      ) : (
        <span class="you off">You are off stage</span>
      )}
    </>
  );
}

/** Where the player's feet and head are, if they are on stage. */
export function whereAt(track: RehearsalFix[], time: number): [Vector, Vector] | undefined {
  const index = track.findLastIndex((fix) => fix.time <= time);
  const [last, next] = [track[Math.max(0, index)], track[index + 1]];
  if (!last?.at || !next?.at || last === next) return last?.at ?? undefined;
  const share = (time - last.time) / (next.time - last.time);
  const between = (from: Vector, to: Vector) => from.map((it, axis) => it + ((to[axis] ?? it) - it) * share) as Vector;
  return [between(last.at[0], next.at[0]), between(last.at[1], next.at[1])];
}
