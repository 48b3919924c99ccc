import { useRef } from "preact/hooks";
import type { PoseHandle, PoseShelf, PoseSketch } from "../protocol";
import { reshape, sketch } from "./bench";
import { armShown, page } from "./Dials";
import { dragged } from "./shaping";

/** A drag is measured from where it began, so that it does not depend on how soon the picture follows. */
interface Grab {
  sketch: PoseSketch;
  handle: PoseHandle;
  x: number;
  y: number;
}

/** In pixels, for each press of an arrow key. */
const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-8, 0],
  ArrowRight: [8, 0],
  ArrowUp: [0, -8],
  ArrowDown: [0, 8],
};

export function Handles({ handles, shelf }: { handles: PoseHandle[]; shelf: PoseShelf }) {
  const picture = useRef<HTMLDivElement>(null);
  const grab = useRef<Grab | undefined>(undefined);
  const sideOf = ({ key }: PoseHandle) => (key === "hand" ? 0 : key === "other" ? 1 : undefined);
  function isSet(handle: PoseHandle) {
    const side = sideOf(handle);
    return Boolean(side === undefined ? sketch.value.numbers[handle.key] : sketch.value.arms[side]);
  }
  function showDials(handle: PoseHandle) {
    armShown.value = sideOf(handle) ?? armShown.value;
    page.value =
      sideOf(handle) !== undefined
        ? "arms"
        : shelf.fields.find((it) => it.key === handle.key)?.part === "legs"
          ? "legs"
          : "body";
  }
  function move(from: PoseSketch, handle: PoseHandle, by: [number, number]) {
    if (picture.current) reshape(dragged(from, handle, by, picture.current.getBoundingClientRect(), shelf));
  }
  function take(handle: PoseHandle, event: PointerEvent & { currentTarget: HTMLElement }) {
    event.currentTarget.setPointerCapture(event.pointerId);
    grab.current = { sketch: sketch.value, handle, x: event.clientX, y: event.clientY };
    showDials(handle);
  }
  function drag({ clientX, clientY }: PointerEvent) {
    const held = grab.current;
    if (held) move(held.sketch, held.handle, [clientX - held.x, clientY - held.y]);
  }
  function nudge(handle: PoseHandle, event: KeyboardEvent) {
    const by = NUDGES[event.key];
    if (!by) return;
    event.preventDefault();
    showDials(handle);
    move(sketch.value, handle, by);
  }
  return (
    <div ref={picture} class="pose-handles">
      {handles.map((it) => (
        <button
          key={it.key}
          type="button"
          class={isSet(it) ? "is-set" : ""}
          aria-label={`Move ${it.label.toLowerCase()}`}
          title={it.label}
          style={{ left: `${100 * it.at[0]}%`, top: `${100 * it.at[1]}%` }}
          onPointerDown={(event) => take(it, event)}
          onPointerMove={drag}
          onLostPointerCapture={() => (grab.current = undefined)}
          onKeyDown={(event) => nudge(it, event)}
        />
      ))}
    </div>
  );
}
