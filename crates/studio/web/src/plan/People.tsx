// The company, as discs that point the way that they face.

import { useComputed } from "@preact/signals";
import type { Plan } from "../protocol";
import { colourOf } from "../ui/words";
import { clock } from "../watch/playhead";
import { stanceAt } from "./moment";
import { Handled, Moving, PinSign } from "./Moving";
import { partOf } from "./parts";
import { plan as latest } from "./plan";

/** A disc of radius 1 that comes to a point in front. */
const DISC = "M0 1.45L0.69 0.72A1 1 0 1 0 -0.69 0.72z";

export function People({ plan: { people } }: { plan: Plan }) {
  const crowd = people.map((person, index) =>
    person.isOfACrowd ? (
      <Handled key={index} kind="person" index={index} name={person.name} class="extra" isNotable={false}>
        <Moving pose={() => stanceAt(person, clock.time.value)}>
          <path d={DISC} />
        </Moving>
      </Handled>
    ) : null,
  );
  const named = people.map(
    ({ name, isOfACrowd }, index) => !isOfACrowd && <Person key={index} index={index} name={name} />,
  );
  return (
    <>
      <g>{crowd}</g>
      <g>{named}</g>
    </>
  );
}

function Person({ index, name }: { index: number; name: string }) {
  const part = useComputed(() => partOf({ kind: "person", index }));
  const isPinned = useComputed(() => part.value?.isPinned).value;
  const isNamedAbove = useComputed(() => {
    // The name goes behind them, where it hides neither their point nor whoever they are talking to.
    const facing = part.value?.pose?.facing ?? 0;
    return Math.cos((facing * Math.PI) / 180) > -0.5;
  }).value;
  const posture = useComputed(() => {
    const person = latest.value?.people[index];
    return person && stanceAt(person, clock.time.value)?.posture;
  }).value;
  return (
    <g style={{ color: colourOf(index) }}>
      <Handled kind="person" index={index} name={name} class={`person ${posture}`} isNotable>
        <Moving pose={() => part.value?.pose}>
          {posture === "lying" && <rect class="length" x={-0.17} y={-0.8} width={0.34} height={1.65} rx={0.17} />}
          <g class="disc">
            <circle class="halo" r={1.55} />
            <path d={DISC} />
            {posture === "low" && <circle class="seated" r={0.42} />}
          </g>
        </Moving>
      </Handled>
      <Moving pose={() => part.value?.pose} isUpright>
        <text class={`person-name ${isNamedAbove ? "above" : "below"}`}>{name}</text>
        <g class="fixed">{isPinned && <PinSign />}</g>
      </Moving>
    </g>
  );
}
