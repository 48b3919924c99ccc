// What stays put: the floor with its grid, the walls, the audience and the levels.

import type { Plan, PlanLevel, PlanSide } from "../protocol";
import { box, count, placed, type Point } from "./geometry";
import { scale } from "./viewport";
import { FOOT, measured } from "./words";

const WALL = 0.14;
const SEAT = 0.55;
/** The grid is coarser where its lines would be fewer pixels apart than this. */
const FINEST = 14;

export function Ground({ plan }: { plan: Plan }) {
  return (
    <g class="ground">
      {plan.places.map((place) => (
        <g transform={placed(place.at)}>
          <rect class="floor" {...box(place.size)} />
          <Grid size={place.size} square={squareOf(plan)} />
          {place.sides.map((side, index) => (
            <Side side={side} facing={90 * index} size={index % 2 ? [place.size[1], place.size[0]] : place.size} />
          ))}
        </g>
      ))}
      {plan.levels.map((level) => (
        <Level level={level} plan={plan} />
      ))}
    </g>
  );
}

/** The side of a square of the grid, in metres. */
export function squareOf({ isInFeet }: Plan): number {
  const sides = isInFeet ? [2, 10, 50].map((feet) => feet * FOOT) : [1, 5, 10];
  return sides.find((side) => side * scale.value >= FINEST) ?? Math.max(...sides);
}

function Grid({ size: [width, depth], square }: { size: Point; square: number }) {
  const steps = (side: number) => {
    const each = Math.floor(side / 2 / square);
    return count(2 * each + 1).map((index) => (index - each) * square);
  };
  const down = steps(width).map((x) => `M${x} ${-depth / 2}v${depth}`);
  const across = steps(depth).map((y) => `M${-width / 2} ${y}h${width}`);
  return (
    <>
      <path class="grid" d={[...down, ...across].join("")} />
      <path class="centre-line" d={`M0 ${-depth / 2}v${depth}`} />
    </>
  );
}

/** It is drawn as if it were the front. */
function Side({ side, facing, size: [length, depth] }: { side: PlanSide; facing: number; size: Point }) {
  const seats = Math.floor(length / SEAT);
  const seat = (index: number) =>
    `M${(index - seats / 2 + 0.12) * SEAT} 0.3v0.1q0 .14 .14 .14h0.14q.14 0 .14 -.14v-0.1`;
  return (
    <g transform={`rotate(${-facing}) translate(0 ${depth / 2})`}>
      {side === "wall" && <rect class="wall" x={-length / 2 - WALL} width={length + 2 * WALL} height={WALL} />}
      {side !== "wall" && <path class={`edge ${side}`} d={`M${-length / 2} 0h${length}`} />}
      {side === "audience" && (
        <>
          <path class="house-seats" d={count(seats).map(seat).join("")} />
          <g transform={`translate(0 0.56) rotate(${facing === 180 ? 180 : 0})`}>
            <text class="house-name fixed" y={facing === 180 ? -10 : 10}>
              AUDIENCE
            </text>
          </g>
        </>
      )}
    </g>
  );
}

function Level({ level: { name, at, size, height, treads, flights }, plan }: { level: PlanLevel; plan: Plan }) {
  return (
    <g class="level">
      {flights.map(({ at, facing, size: [width, run] }) => (
        <g transform={placed(at, facing)}>
          <rect {...box([width, run])} />
          <path
            d={count(treads)
              .map((it) => `M${-width / 2} ${run * (it / treads - 0.5)}h${width}`)
              .join("")}
          />
        </g>
      ))}
      <g transform={placed(at)}>
        <rect {...box(size)} />
        <g transform={`translate(${-size[0] / 2} ${size[1] / 2})`}>
          <text class="corner-name fixed" x={5} y={-9}>
            {name} +{measured(height, plan)}
          </text>
        </g>
      </g>
    </g>
  );
}
