// The furniture, the fixtures and the props, with their names.

import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Plan, PlanThing } from "../protocol";
import { clock } from "../watch/playhead";
import { ahead, placed, plus, type Point, type Pose } from "./geometry";
import { covers, letter } from "./lettering";
import { spellAt } from "./moment";
import { Handled, Moving, PinSign } from "./Moving";
import { partOf } from "./parts";
import { Sign } from "./symbols";
import { scale } from "./viewport";

/** `which` is drawn as one layer. */
export function Things({ plan, which }: { plan: Plan; which: (thing: PlanThing) => boolean }) {
  const things = plan.things.map((thing, index) =>
    which(thing) ? (
      <Handled
        key={index}
        kind="thing"
        index={index}
        name={thing.name}
        class={`thing ${thing.symbol} ${thing.isNamed ? "named" : ""}`}
        isNotable={thing.isNamed || thing.seats > 0}
      >
        <Moving pose={() => poseOf(thing, index)}>
          <Sign thing={thing} />
        </Moving>
      </Handled>
    ) : null,
  );
  return <g>{things}</g>;
}

/** The names are placed afresh only when the plan has been zoomed by a good step. */
const roughScale = computed(() => 1.15 ** Math.floor(Math.log(scale.value) / Math.log(1.15)));

export function Names({ plan }: { plan: Plan }) {
  const { offsets, areas } = useMemo(() => letter(plan, roughScale.value), [plan, roughScale.value]);
  const named = plan.people.flatMap((it, index) => (it.isOfACrowd ? [] : [[it.name, index] as const]));
  const names = plan.things.map((thing, index) => {
    const label = offsets.get(index);
    const pose = () => partOf({ kind: "thing", index })?.pose;
    function nameInView(offset: Point) {
      const own = pose();
      const at = own && plus(own.at, offset);
      const isCovered = (name: string, person: number) => {
        const stands = partOf({ kind: "person", index: person })?.pose;
        return at && stands && covers({ name, at: stands.at }, { name: thing.name, at }, roughScale.value);
      };
      return at && !named.some(([name, person]) => isCovered(name, person)) ? { at, facing: 0 } : undefined;
    }
    return (
      <g key={index}>
        {label && (
          <Moving pose={() => nameInView(label)} isUpright>
            <text class={`thing-name fixed ${thing.symbol} ${thing.isNamed ? "named" : ""}`}>{thing.name}</text>
          </Moving>
        )}
        {thing.isPinned && (
          <Moving pose={pose} isUpright>
            <g class="fixed">
              <g transform={thing.symbol === "prop" ? undefined : "translate(0 -6)"}>
                <PinSign />
              </g>
            </g>
          </Moving>
        )}
      </g>
    );
  });
  return (
    <g class="names">
      {areas.map(({ name, at }) => (
        <g transform={placed(at)} aria-hidden>
          <text class="area fixed">{name}</text>
        </g>
      ))}
      {names}
    </g>
  );
}

/** A prop goes about in the hand of whoever holds it. */
function poseOf(thing: PlanThing, index: number): Pose | undefined {
  const spell = thing.symbol === "prop" ? spellAt(thing, clock.time.value) : undefined;
  if (spell?.kind !== "held") return partOf({ kind: "thing", index })?.pose;
  const holder = partOf({ kind: "person", index: spell.by })?.pose;
  return holder && { at: ahead(holder.at, holder.facing - 50, 0.36), facing: 0 };
}
