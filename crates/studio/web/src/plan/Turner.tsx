// The handle that turns whoever or whatever is chosen.

import { computed } from "@preact/signals";
import { grasp } from "./dragging";
import { facingAlong, minus } from "./geometry";
import { Moving } from "./Moving";
import { chosenPart } from "./parts";
import { plan } from "./plan";

/** Degrees, so that furniture can be set square. */
const NOTCH = 5;

const part = computed(chosenPart);
/** How many metres in front of its middle the handle starts. There is none for what cannot be turned. */
const front = computed(() => {
  if (!part.value?.turnedTo || part.value.hindrance) return undefined;
  return part.value.kind === "thing" ? (plan.value?.things[part.value.index]?.size[1] ?? 0) / 2 : 0.3;
});

export function Turner() {
  if (front.value === undefined) return null;
  function press(event: PointerEvent) {
    const { pose, turnedTo } = part.value ?? {};
    if (!pose || !turnedTo) return;
    grasp(event, { to: (point) => turnedTo(Math.round(facingAlong(minus(point, pose.at)) / NOTCH) * NOTCH) });
  }
  return (
    <Moving pose={() => part.value?.pose}>
      <g class="turner" transform={`translate(0 ${front.value})`}>
        <g class="fixed">
          <path class="stem" d="M0 2v15" />
          <g role="button" aria-label="Turn" onPointerDown={press}>
            <title>Drag to turn</title>
            <circle class="reach" cy={24} r={13} />
            <circle class="knob" cy={24} r={7} />
            <path class="stem" d="M-3 25.5a3.4 3.4 0 1 1 3 1.9m-3.6 .4v-2.8h2.6" />
          </g>
        </g>
      </g>
    </Moving>
  );
}
