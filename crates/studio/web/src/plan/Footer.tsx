// Under the plan: what is chosen and where it is, and what can be done about its pin.

import { computed } from "@preact/signals";
import { PinOff, Spline, Trash2, Undo2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Plan } from "../protocol";
import { Button } from "../ui/Button";
import { squareOf } from "./Ground";
import { unpin } from "./nudging";
import { chosenPart, markAt, noPins } from "./parts";
import { drop, inHand, pending, plan as latest } from "./plan";
import { drawing } from "./Regions";
import { scale } from "./viewport";
import { measured, whereabouts } from "./words";

const part = computed(chosenPart);
/** These change less often than the part does, which is with each frame. */
const identity = computed(
  () => part.value && `${part.value.kind} ${part.value.index} ${part.value.name} ${part.value.isPinned}`,
);
const place = computed(() => (part.value?.pose && latest.value ? whereabouts(part.value.pose.at, latest.value) : ""));

export function Footer({ plan }: { plan: Plan }) {
  const hint = drawing.value
    ? "Drag across the floor to draw a region."
    : (noPins() ?? "Drag people, furniture, paths or the camera.");
  return (
    <footer class="plan-footer">
      {drawing.value === "naming" ? (
        <NewRegion />
      ) : identity.value && !drawing.value ? (
        <Chosen key={identity.value} plan={plan} />
      ) : (
        <>
          <span class="faint plan-words" title={hint}>
            {hint}
          </span>
          <ScaleBar plan={plan} />
        </>
      )}
    </footer>
  );
}

function Chosen({ plan }: { plan: Plan }) {
  const own = part.peek();
  if (!own) return null;
  const { kind, index, name, isPinned } = own;
  const mark = kind === "region" && isPinned ? markAt(index) : undefined;
  const walk =
    kind === "step" ? plan.people.flatMap(({ walks }) => walks).find(({ step }) => step === index) : undefined;
  function rename(input: HTMLInputElement) {
    if (!mark || input.value.trim() === name) return;
    drop({ kind: "region", index, name: input.value, at: mark.at, size: mark.size });
  }
  return (
    <>
      {mark ? (
        <input class="input" aria-label="Name" defaultValue={name} onChange={(event) => rename(event.currentTarget)} />
      ) : (
        <strong>{name}</strong>
      )}
      <span class="faint plan-words">{place}</span>
      {!!walk?.via.length && (
        <Button icon={Spline} onClick={() => drop({ kind: "step", index, via: [], at: null })}>
          Straighten
        </Button>
      )}
      {isPinned && (
        <Button icon={mark ? Trash2 : kind === "thing" ? Undo2 : PinOff} keys="Delete" onClick={() => unpin(own)}>
          {mark ? "Remove" : kind === "thing" ? "Put back" : "Unpin"}
        </Button>
      )}
    </>
  );
}

function NewRegion() {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  function finish(event: SubmitEvent) {
    event.preventDefault();
    const region = pending("region", null);
    if (region && input.current) drop({ ...region, name: input.current.value });
    drawing.value = undefined;
  }
  return (
    <form onSubmit={finish} onKeyDown={({ key }) => key === "Escape" && stopDrawing()}>
      <input
        ref={input}
        class="input"
        aria-label="Name of the region"
        placeholder="A name, such as “cold corner”"
        required
      />
      <Button onClick={stopDrawing}>Cancel</Button>
      <Button type="submit" look="primary">
        Add region
      </Button>
    </form>
  );
}

export function stopDrawing(): void {
  inHand.value = drawing.value = undefined;
}

function ScaleBar({ plan }: { plan: Plan }) {
  const square = squareOf(plan);
  return (
    <span class="plan-scale faint">
      <i style={{ width: `${square * scale.value}px` }} />
      {measured(square, plan)}
    </span>
  );
}
