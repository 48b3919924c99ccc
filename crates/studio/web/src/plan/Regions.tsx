// Marks, and the named stretches of ground that sentences can send people to.

import { signal } from "@preact/signals";
import type { Plan, PlanMark } from "../protocol";
import { grasp } from "./dragging";
import { box, minus, placed, plus, times, within, type Point } from "./geometry";
import { Handled, useIsChosen } from "./Moving";
import { markAt, noSetFile } from "./parts";
import { pending, type Change } from "./plan";

/** The set file has no smaller side than this, in metres or to the nearest foot. */
const LEAST_SIDE = 0.65;
const CORNERS: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** A new region is drawn, and then named. */
export const drawing = signal<"ready" | "naming" | undefined>(undefined);

export function Regions({ plan }: { plan: Plan }) {
  // A small one must not be lost under a large one.
  const area = ({ size }: PlanMark) => (size ? size[0] * size[1] : 0);
  const marks = plan.marks.toSorted((one, other) => area(other) - area(one));
  return (
    <g>
      {marks.map(({ index }) => (
        <Mark key={index} index={index} />
      ))}
    </g>
  );
}

function Mark({ index }: { index: number }) {
  const mark = markAt(index);
  if (!mark) return null;
  const { name, at, size, isPinned } = mark;
  return (
    <Handled kind="region" index={index} name={name} class={`region ${isPinned ? "own" : ""}`} isNotable={isPinned}>
      <g transform={placed(at)}>
        {size ? (
          <Patch name={name} size={size} />
        ) : (
          <g class="fixed">
            <circle class="reach" r={10} />
            <path class="cross" d="M-4 -4L4 4M-4 4L4 -4" />
            <text y={13}>{name}</text>
          </g>
        )}
      </g>
    </Handled>
  );
}

function Patch({ name, size }: { name: string; size: Point }) {
  return (
    <>
      <rect class="patch" {...box(size)} />
      <g transform={placed([-size[0] / 2, size[1] / 2])}>
        <text class="corner-name fixed" x={6} y={11}>
          {name}
        </text>
      </g>
    </>
  );
}

/** What goes over all the rest: the corners of the chosen region, and one that is being drawn. */
export function RegionHandles({ plan }: { plan: Plan }) {
  const fresh = pending("region", null);
  return (
    <g>
      {plan.marks.map(({ index }) => (
        <Corners key={index} index={index} plan={plan} />
      ))}
      {fresh?.size && (
        <g class="region own" transform={placed(fresh.at)}>
          <Patch name={fresh.name} size={fresh.size} />
        </g>
      )}
    </g>
  );
}

function Corners({ index, plan }: { index: number; plan: Plan }) {
  const mark = useIsChosen({ kind: "region", index }) && !noSetFile() ? markAt(index) : undefined;
  if (!mark?.size) return null;
  const { name, at, size } = mark;
  const corners = CORNERS.map(([across, up]) => {
    const reach: Point = [(across * size[0]) / 2, (up * size[1]) / 2];
    const to = (point: Point) => ({ ...regionBetween(minus(at, reach), point, plan), index, name });
    return (
      <g
        class={`corner ${across === up ? "rising" : "falling"}`}
        transform={placed(plus(at, reach))}
        role="button"
        aria-label={`Corner of ${name}`}
        onPointerDown={(event) => grasp(event, { to })}
      >
        <circle class="fixed reach" r={12} />
        <rect class="fixed knob" {...box([8, 8])} rx={1.5} />
      </g>
    );
  });
  return <g>{corners}</g>;
}

/** A new one with these corners. If the first is on the floor it all is, or the stage would grow to hold it. */
export function regionBetween(first: Point, second: Point, { places }: Plan): Change<"region"> {
  const floor = places.find(({ at, size }) =>
    minus(first, at).every((it, axis) => Math.abs(it) < (size[axis] ?? 0) / 2 + 1),
  );
  const inside = (point: Point, margin: Point) =>
    floor ? within(point, floor.at, minus(floor.size, plus(margin, [0.1, 0.1]))) : point;
  const [one, other] = [inside(first, [0, 0]), inside(second, [0, 0])];
  const [width, depth] = minus(other, one);
  const size: Point = [Math.max(LEAST_SIDE, Math.abs(width)), Math.max(LEAST_SIDE, Math.abs(depth))];
  return { kind: "region", index: null, name: "", at: inside(times(plus(one, other), 0.5), size), size };
}
