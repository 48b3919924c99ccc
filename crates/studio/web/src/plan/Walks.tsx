// The paths of the walks that are being made or soon will be, with handles to bend them by.

import { computed } from "@preact/signals";
import { selection } from "../correct/selection";
import type { Plan, PlanChange, PlanWalk } from "../protocol";
import { colourOf } from "../ui/words";
import { clock } from "../watch/playhead";
import { grasp, type Grip } from "./dragging";
import { distance, facingAlong, minus, placed, progressAlong, through, type Point } from "./geometry";
import { useIsChosen } from "./Moving";
import { noPins } from "./parts";
import { drop, pending, plan as latest } from "./plan";
import { pointUnder } from "./viewport";

/** A walk is shown this many seconds before it starts. */
const WARNING = 6;

/** The steps whose paths are shown. It is text so that it is seen to be the same from frame to frame. */
const shown = computed(() => {
  const [time, chosen] = [clock.time.value, selection.value];
  const people = latest.value?.people ?? [];
  const next = people.map(({ walks }) => walks.find((walk) => walk.start > time));
  const soonest = Math.min(...next.map((walk) => walk?.start ?? Infinity));
  const isShown = (walk: PlanWalk, who: number) =>
    (walk.start <= time && time < walk.end) ||
    (chosen?.kind === "step" && chosen.index === walk.step) ||
    (walk === next[who] &&
      (walk.start <= Math.max(soonest, time + WARNING) || (chosen?.kind === "person" && chosen.index === who)));
  const walks = people.flatMap((person, who) => person.walks.filter((walk) => isShown(walk, who)));
  return walks.map(({ step, start }) => `${step}:${start <= time ? "now" : "next"}`).join(" ");
});

export function Walks({ plan }: { plan: Plan }) {
  const tenses = new Map(shown.value.split(" ").map((it) => [parseInt(it), it.split(":")[1]]));
  const paths = plan.people.flatMap(({ name, walks }, who) =>
    walks
      .filter(({ step }) => tenses.has(step))
      .map((walk) => (
        <g key={walk.step} class={`walk ${tenses.get(walk.step)}`} style={{ color: colourOf(who) }}>
          <Walk walk={walk} name={name} />
        </g>
      )),
  );
  return <g>{paths}</g>;
}

function Walk({ walk, name }: { walk: PlanWalk; name: string }) {
  const index = walk.step;
  const [isChosen, change] = [useIsChosen({ kind: "step", index }), pending("step", index)];
  const [start, last] = [walk.path[0], walk.path.at(-1)];
  if (!start || !last) return null;
  const [via, end] = [change?.via ?? walk.via, change?.at ?? last];
  const path = change ? [start, ...via, end] : walk.path;
  const heading = facingAlong(minus(end, path.findLast((point) => distance(point, end) > 0.2) ?? start));

  const bent = (points: Point[]): PlanChange => ({ kind: "step", index, via: points, at: null });
  const hold = (event: PointerEvent, to: Grip["to"]) =>
    grasp(event, { selects: { kind: "step", index }, hindrance: noPins(), to });
  function addBend(event: PointerEvent) {
    const sheet = event.target instanceof Element && event.target.closest("svg");
    const here = sheet ? progressAlong(path, pointUnder(event, sheet)) : 0;
    const place = via.filter((point) => progressAlong(path, point) < here).length;
    hold(event, (point) => bent(via.toSpliced(place, 0, point)));
  }
  return (
    <g class={isChosen ? "chosen" : undefined}>
      <path class="line" d={through(path)} />
      <path class="reach" d={through(path)} role="button" aria-label={`${name}’s path`} onPointerDown={addBend}>
        <title>Drag to bend {name}’s path</title>
      </path>
      {via.map((point, place) => (
        <g
          class="bend"
          transform={placed(point)}
          role="button"
          aria-label={`Bend in ${name}’s path`}
          onPointerDown={(event) => hold(event, (to) => bent(via.with(place, to)))}
          onDblClick={() => drop(bent(via.toSpliced(place, 1)))}
        >
          <title>Drag to move this bend, or double-click to remove it</title>
          <circle class="fixed reach" r={12} />
          <circle class="fixed knob" r={4.5} />
        </g>
      ))}
      <g
        class="end"
        transform={placed(end, heading)}
        role="button"
        aria-label={`End of ${name}’s path`}
        onPointerDown={(event) => hold(event, (at) => ({ kind: "step", index, via: null, at }))}
      >
        <title>Drag to change where {name} goes</title>
        <circle class="fixed reach" r={12} />
        <path class="fixed arrow" d="M0 4L5.5 -8L0 -5L-5.5 -8z" />
      </g>
    </g>
  );
}
