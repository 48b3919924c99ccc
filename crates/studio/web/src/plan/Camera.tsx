// The camera of the shot that is playing, and what it takes in.

import { computed } from "@preact/signals";
import { clock } from "../watch/playhead";
import { ahead, distance, facingAlong, minus, placed, within } from "./geometry";
import { shotAt, viewAt } from "./moment";
import { Handled, Moving, PinSign } from "./Moving";
import { pending, shots } from "./plan";
import { middle, scale, span } from "./viewport";

/** The field of view is drawn this many times as far as the subject. */
const THROW = 1.3;
/** A camera that is out of view is shown this many pixels from the edge. */
const MARGIN = 18;

const current = computed(() => shotAt(shots.value, clock.time.value));
const exact = computed(() => {
  const shot = shots.value[current.value];
  return shot && viewAt(shot, clock.time.value);
});

/** While it is dragged it keeps its subject. */
const view = computed(() => {
  const [own, at] = [exact.value, pending("shot", current.value)?.at];
  if (!own || !at) return own;
  const subject = ahead(own.at, own.facing, own.reach);
  return { ...own, at, facing: facingAlong(minus(subject, at)), reach: distance(subject, at) };
});

const mark = computed(() => {
  if (!view.value) return undefined;
  const { at, facing } = view.value;
  const margin = (2 * MARGIN) / scale.value;
  const inView = (point: typeof at) => within(point, middle.value, minus(span.value, [margin, margin]));
  // It comes in along its own line of sight, so that it still lies in its field of view.
  const way = Array.from({ length: 40 }, (_, step) => ahead(at, facing, ((view.value?.reach ?? 0) * step) / 40));
  const shown = way.find((point) => distance(point, inView(point)) === 0) ?? inView(at);
  return { at: shown, facing, isFurtherOff: distance(shown, at) > 0 };
});
const isFurtherOff = computed(() => mark.value?.isFurtherOff);

export function FieldOfView() {
  if (!view.value) return null;
  const { at, facing, reach, width } = view.value;
  const [far, half] = [Math.max(0.3, reach) * THROW, (width / 2) * THROW];
  return (
    <g class="field-of-view" transform={placed(at, facing)}>
      <linearGradient id="plan-beam" x2={0} y2={1}>
        <stop offset={0.55} />
        <stop offset={1} stop-opacity={0} />
      </linearGradient>
      <path d={`M${-half} ${far}L0 0L${half} ${far}`} />
    </g>
  );
}

export function Camera() {
  const [index, shot] = [current.value, shots.value[current.value]];
  if (!shot) return null;
  const look = `camera ${isFurtherOff.value ? "further-off" : ""}`;
  return (
    <g>
      <Handled key={index} kind="shot" index={index} name="Camera" class={look} isNotable>
        <Moving pose={() => mark.value}>
          <g class="fixed">
            <circle class="halo" r={16} />
            <path
              class="body"
              d="M-5 -10h10q1.5 0 1.5 1.5v10q0 1.5 -1.5 1.5h-3l4 6.5h-12l4 -6.5h-3q-1.5 0 -1.5 -1.5v-10q0 -1.5 1.5 -1.5z"
            />
          </g>
        </Moving>
      </Handled>
      <Moving pose={() => mark.value} isUpright>
        <g class="fixed">{shot.isPinned && <PinSign />}</g>
      </Moving>
    </g>
  );
}
