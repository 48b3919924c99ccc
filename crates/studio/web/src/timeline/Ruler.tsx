// Time along the top of the tracks: its figures, the playhead, and the stretch that is looped.

import { X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { selection } from "../correct/selection";
import { clockTime } from "../ui/words";
import { clock, loop, seek } from "../watch/playhead";
import { WOBBLE } from "./Bar";
import { inPixels } from "./pixels";
import { tracks } from "./rows";
import { drawn, isHeld, NAMES, scale, timeAt } from "./viewport";

/** Seconds from one figure to the next, of which the least is taken that leaves `ROOM` pixels. */
const INTERVALS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
const ROOM = 64;
const SHORTEST_LOOP = 0.25;

export function Ruler() {
  const interval = INTERVALS.find((seconds) => seconds * scale.value >= ROOM) ?? 1800;
  const first = Math.max(0, Math.ceil(drawn.value.from / interval));
  const last = Math.floor(Math.min(drawn.value.to, tracks.value?.length ?? 0) / interval);
  const times = Array.from({ length: Math.max(0, last + 1 - first) }, (_, index) => (first + index) * interval);
  return (
    <div class="ruler">
      <div class="track-name">
        <Now />
      </div>
      <div class="ruler-times" title="Drag to scrub. With Shift, drag a stretch to loop." {...useSweep("scrub")}>
        {times.map((time) => (
          <span key={time} style={inPixels({ left: time * scale.value })}>
            {clockTime(time, interval < 1)}
          </span>
        ))}
        <Marker />
        <StopLooping />
      </div>
    </div>
  );
}

function Now() {
  return <time>{clockTime(clock.time.value, true)}</time>;
}

function Marker() {
  return <i style={inPixels({ translate: Math.min(clock.time.value, tracks.value?.length ?? 0) * scale.value })} />;
}

export function Playhead() {
  const time = Math.min(clock.time.value, tracks.value?.length ?? 0);
  return <div class="tracks-playhead" style={inPixels({ translate: NAMES + time * scale.value })} />;
}

export function LoopBand() {
  if (!Array.isArray(loop.value)) return null;
  const [from, to] = loop.value;
  return (
    <div class="tracks-loop" style={inPixels({ left: NAMES + from * scale.value, width: (to - from) * scale.value })} />
  );
}

function StopLooping() {
  if (!Array.isArray(loop.value)) return null;
  return (
    <button
      type="button"
      aria-label="Stop looping"
      title="Stop looping"
      style={inPixels({ left: loop.value[1] * scale.value })}
      onPointerDown={(event) => event.stopPropagation()}
      onClick={() => (loop.value = undefined)}
    >
      <X size={12} aria-hidden />
    </button>
  );
}

/** Handlers for a strip where a click goes to a moment, and a drag scrubs or marks a stretch to loop. */
export function useSweep(usual: "scrub" | "loop") {
  const sweep = useRef<{ x: number; from: number; isLooping: boolean; hasMoved: boolean } | undefined>(undefined);
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      const isLooping = usual === "loop" || event.shiftKey;
      sweep.current = { x: event.clientX, from: timeAt(event.clientX), isLooping, hasMoved: false };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      isHeld.value = true;
      if (!isLooping) seek(sweep.current.from);
    },
    onPointerMove({ clientX, pointerType }: PointerEvent) {
      // A finger on the tracks is scrolling them.
      if (pointerType === "touch" && usual === "loop") return;
      const [own, time] = [sweep.current, timeAt(clientX)];
      if (!own || (!own.hasMoved && Math.abs(clientX - own.x) < WOBBLE)) return;
      own.hasMoved = true;
      if (!own.isLooping) seek(time);
      else if (Math.abs(time - own.from) > SHORTEST_LOOP)
        loop.value = time < own.from ? [time, own.from] : [own.from, time];
    },
    onPointerUp() {
      const own = sweep.current;
      if (!own?.isLooping) return;
      seek(own.hasMoved && Array.isArray(loop.value) ? loop.value[0] : own.from);
      if (!own.hasMoved) selection.value = undefined;
    },
    onLostPointerCapture: () => ([sweep.current, isHeld.value] = [undefined, false]),
  };
}
