import { useComputed } from "@preact/signals";
import { Pin } from "lucide-preact";
import { useRef } from "preact/hooks";
import { selection } from "../correct/selection";
import type { BarEdge, TimelineBar } from "../protocol";
import { capitalised, clockTime } from "../ui/words";
import { clock, isPlaying, seek } from "../watch/playhead";
import { abandon, canBeRetimed, propose, retime, shift } from "./corrections";
import { inPixels } from "./pixels";
import { tracks } from "./rows";
import { scale, scroller } from "./viewport";

/** In pixels: a pointer that moves less is clicking. */
export const WOBBLE = 4;
/** In pixels: a narrower bar has no room for a word. */
const LEGIBLE = 34;

export function Bar({ bar, isSelected }: { bar: TimelineBar; isSelected: boolean }) {
  const grip = useRef<{ x: number; edge: BarEdge; hasMoved: boolean } | undefined>(undefined);
  const own = useComputed(() =>
    shift.value?.bar.key === bar.key && shift.value.revision === tracks.value?.revision ? shift.value : undefined,
  ).value;
  const isMovable = canBeRetimed(bar);
  const [start, end] = [bar.start + (own?.edge === "start" ? own.by : 0), bar.end + (own?.by ?? 0)];

  function press(event: PointerEvent) {
    event.stopPropagation();
    grip.current = undefined;
    // A finger scrolls the tracks, unless it is on what has been chosen.
    if (!isMovable || event.button !== 0 || (event.pointerType === "touch" && !isSelected)) return;
    const isOnEnd = event.target instanceof Element && event.target.matches(".bar-end");
    grip.current = { x: event.clientX, edge: isOnEnd ? "end" : "start", hasMoved: false };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent) {
    const held = grip.current;
    if (!held || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    if (!held.hasMoved && Math.abs(event.clientX - held.x) < WOBBLE) return;
    if (!held.hasMoved) selection.value = bar.of;
    // Escape has put it back.
    else if (!shift.peek()) return;
    held.hasMoved = true;
    propose(bar, held.edge, (event.clientX - held.x) / scale.peek());
  }

  function release() {
    if (!grip.current?.hasMoved) return;
    scroller.peek()?.focus({ preventScroll: true });
    void retime();
  }

  function choose() {
    if (grip.current?.hasMoved) return void (grip.current = undefined);
    selection.value = bar.of;
    const now = clock.time.peek();
    if (!isPlaying.peek() && (now < bar.start || now >= bar.end)) seek(bar.start + 0.05);
  }

  return (
    <button
      type="button"
      class={`bar ${bar.look} ${isMovable ? "movable" : ""} ${own ? "moving" : ""}`}
      aria-pressed={isSelected}
      aria-label={`${capitalised(bar.label)}${bar.isPinned ? ", pinned" : ""}`}
      title={`${capitalised(bar.label)}\n${clockTime(bar.start, true)} to ${clockTime(bar.end, true)}`}
      style={inPixels({
        left: start * scale.value,
        width: bar.look === "moment" ? undefined : (end - start) * scale.value,
      })}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={abandon}
      onClick={choose}
    >
      <span>
        {bar.isPinned && <Pin size={11} aria-hidden />}
        {(bar.look === "moment" || (end - start) * scale.value > LEGIBLE) && bar.label}
      </span>
      {isMovable && bar.isWalk && <i class="bar-end" title="Drag to change how long the walk takes" />}
      {own && (
        <output>
          {own.edge === "end" ? (end - start).toFixed(1) : `${own.by < 0 ? "−" : "+"}${Math.abs(own.by).toFixed(1)}`} s
        </output>
      )}
    </button>
  );
}
