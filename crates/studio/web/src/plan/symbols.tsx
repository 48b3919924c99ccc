// The signs that a draughtsman has for things. Each is drawn in metres about its middle, with its front down the page.

import type { JSX } from "preact";
import type { PlanSymbol, PlanThing } from "../protocol";
import { box, count, type Point } from "./geometry";

export function Sign({ thing }: { thing: PlanThing }) {
  return SYMBOLS[thing.symbol](thing);
}

const SYMBOLS: Record<PlanSymbol, (thing: PlanThing) => JSX.Element> = {
  // It stands open, away from the room, with the arc that it swings through.
  door: ({ size: [width] }) => {
    const leaf = Math.min(width, 0.85);
    return (
      <>
        <path class="swing" d={`M${-width / 2} 0v${-leaf}A${width} ${leaf} 0 0 1 ${width / 2} 0z`} />
        <Gap width={width} />
        <path class="leaf" d={`M${-width / 2} 0v${-leaf}`} />
      </>
    );
  },
  arch: ({ size: [width] }) => (
    <>
      <Gap width={width} />
      <path class="lintel" d={`M${-width / 2} 0h${width}m0 -0.14h${-width}`} />
    </>
  ),
  window: ({ size: [width] }) => (
    <>
      <rect class="body glass" x={-width / 2} y={-0.14} width={width} height={0.14} />
      <path class="detail" d={`M${-width / 2} -0.07h${width}M0 0v-0.14`} />
    </>
  ),
  hanging: ({ size: [width] }) => <rect class="body" x={-width / 2} y={0.015} width={width} height={0.05} />,
  rug: ({ size }) => (
    <>
      <rect class="body" {...box(size)} />
      <rect class="detail" {...box(size, 0.1)} />
    </>
  ),
  seat: ({ size, seats }) => {
    const [width, depth] = size;
    const back = Math.min(0.2, depth * 0.22);
    const arm = width / seats > 0.6 && depth > 0.6 ? Math.min(0.16, width * 0.16) : 0;
    const cushion = (width - 2 * arm) / seats;
    return (
      <>
        <rect class="body" {...box(size)} rx={0.07} />
        {count(seats).map((index) => (
          <rect
            class="cushion"
            x={arm - width / 2 + index * cushion}
            y={back - depth / 2}
            width={cushion}
            height={depth - back}
            rx={0.05}
          />
        ))}
      </>
    );
  },
  stool: (thing) => (
    <>
      <Outline thing={thing} class="body" corner={0.06} />
      <Outline thing={thing} class="cushion" corner={0.04} inset={0.05} />
    </>
  ),
  bed: ({ size }) => {
    const [across, along] = [Math.min(...size), Math.max(...size)];
    return (
      <g transform={size[0] > size[1] ? "rotate(-90)" : undefined}>
        <rect class="body" {...box([across, along])} rx={0.04} />
        <rect class="cushion" x={0.12 - across / 2} y={0.1 - along / 2} width={across - 0.24} height={0.3} rx={0.08} />
        <path class="detail" d={`M${-across / 2} ${0.5 - along / 2}h${across}m0 0.16h${-across}`} />
      </g>
    );
  },
  table: (thing) => (
    <>
      <Outline thing={thing} class="body" corner={0.03} />
      <Outline thing={thing} class="cushion" corner={0.01} inset={0.05} />
    </>
  ),
  cabinet: ({ size }) => (
    <>
      <rect class="body" {...box(size)} />
      <path class="detail" d={`M${-size[0] / 2} ${size[1] / 2 - 0.05}h${size[0]}M0 ${size[1] / 2}v-0.05`} />
    </>
  ),
  hearth: ({ size, size: [width, depth] }) => (
    <>
      <rect class="body" {...box(size)} />
      <path
        class="fire"
        d={`M${-width * 0.3} ${depth / 2}l${width * 0.1} ${-depth * 0.7}h${width * 0.4}l${width * 0.1} ${depth * 0.7}z`}
      />
    </>
  ),
  lamp: ({ size }) => {
    const reach = Math.max(...size) * 0.35;
    return (
      <>
        <circle class="body" r={Math.max(...size) / 2} />
        <path class="detail" d={`M${-reach} ${-reach}L${reach} ${reach}M${-reach} ${reach}L${reach} ${-reach}`} />
      </>
    );
  },
  plant: ({ size, spread }) => (
    <>
      {spread && <path class="canopy" d={foliage([spread, spread])} />}
      {spread ? <circle class="body" r={size[0] / 3} /> : <path class="body leaves" d={foliage(size)} />}
    </>
  ),
  block: (thing) => <Outline thing={thing} class="body" corner={0.02} />,
  prop: () => (
    <g class="fixed">
      <circle class="reach" r={8} />
      <path class="body" d="M0 -4.5L4.5 0L0 4.5L-4.5 0z" />
    </g>
  ),
};

function Outline({
  thing,
  corner,
  inset = 0,
  ...rest
}: {
  thing: PlanThing;
  class: string;
  corner: number;
  inset?: number;
}) {
  return <rect class={rest.class} {...box(thing.size, inset)} rx={thing.isRound ? thing.size[0] : corner} />;
}

/** The hole in a wall, between its jambs. */
function Gap({ width }: { width: number }) {
  return (
    <>
      <rect class="gap" x={-width / 2} y={-0.16} width={width} height={0.18} />
      <path class="leaf" d={`M${-width / 2} 0.03v-0.2m${width} 0v0.2`} />
    </>
  );
}

/** A scalloped ring. */
function foliage([width, depth]: Point): string {
  const lobes = Math.min(18, Math.max(7, Math.round((width + depth) * 3)));
  const point = (index: number, reach: number) => {
    const angle = (2 * Math.PI * index) / lobes;
    return `${(Math.cos(angle) * width * reach).toFixed(2)} ${(Math.sin(angle) * depth * reach).toFixed(2)}`;
  };
  return `M${point(0, 0.42)}${count(lobes)
    .map((index) => `Q${point(index + 0.5, 0.6)} ${point(index + 1, 0.42)}`)
    .join("")}z`;
}
