import { useSignalEffect } from "@preact/signals";
import { Video } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isSame, selection } from "../correct/selection";
import { capitalised } from "../ui/words";
import { Bar } from "./Bar";
import { abandon, canBeRetimed, nudge } from "./corrections";
import { inPixels } from "./pixels";
import { areShotsBehind, cameraRow, rows, selectedBar, shots, tracks, type Row } from "./rows";
import { LoopBand, Playhead, Ruler, useSweep } from "./Ruler";
import {
  drawn,
  followPlayhead,
  MARGIN,
  NAMES,
  isInView,
  reveal,
  scale,
  scrolled,
  scroller,
  timeAt,
  width,
  zoom,
} from "./viewport";

/** In pixels: a step that would be narrower is not drawn. */
const THINNEST = 1.5;

export function Tracks() {
  const own = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = own.current;
    if (!element) return;
    const measure = () => (width.value = element.clientWidth - NAMES);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    [scroller.value, scrolled.value] = [element, 0];
    measure();
    return () => (observer.disconnect(), (scroller.value = undefined));
  }, []);
  useSignalEffect(followPlayhead);
  useEffect(revealSelection, [selection.value]);
  const style = inPixels({ "--names": NAMES, width: NAMES + (tracks.value?.length ?? 0) * scale.value + MARGIN });
  return (
    <div
      ref={own}
      class="tracks"
      role="group"
      aria-label="Tracks"
      tabIndex={-1}
      onScroll={(event) => (scrolled.value = event.currentTarget.scrollLeft)}
      onWheel={turnWheel}
      onKeyDown={pressKey}
    >
      <div style={style}>
        <Ruler />
        <Track row={cameraRow.value} isCamera />
        {rows.value.map((row) => (
          <Track key={row.name} row={row} />
        ))}
        <LoopBand />
        <Playhead />
      </div>
    </div>
  );
}

function Track({ row, isCamera = false }: { row: Row; isCamera?: boolean }) {
  const [{ from, to }, pixels, sweep] = [drawn.value, scale.value, useSweep("loop")];
  const person = row.person === null ? undefined : ({ kind: "person", index: row.person } as const);
  const name = capitalised(row.name);
  return (
    <div
      class={`track ${isCamera ? "shots" : person ? "" : "company"}`}
      role="group"
      aria-label={name}
      aria-busy={isCamera && areShotsBehind.value}
      style={{ "--own": row.colour }}
    >
      <div class="track-name" title={name}>
        {isCamera ? <Video size={13} aria-hidden /> : <i />}
        {person ? (
          <button
            type="button"
            aria-pressed={isSame(person, selection.value)}
            onClick={() => (selection.value = person)}
          >
            {name}
          </button>
        ) : (
          <span>{name}</span>
        )}
      </div>
      <div class="track-lanes" {...sweep}>
        {row.offStage.map(([start, end]) => (
          <div
            class="track-absence"
            title="Off stage"
            style={inPixels({ left: start * pixels, width: (end - start) * pixels })}
          />
        ))}
        {row.lanes.map((lane) => (
          <div class="track-lane">
            {isCamera && !shots.value && <span class="track-note">Choosing the shots…</span>}
            {lane
              .filter(({ start, end }) => start < to && end > from)
              .filter((bar) => bar.of.kind !== "step" || bar.isPinned || (bar.end - bar.start) * pixels > THINNEST)
              .map((bar) => (
                <Bar key={bar.key} bar={bar} isSelected={isSame(bar.of, selection.value)} />
              ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** It may have been chosen on the stage, on the plan or in the inspector. */
function revealSelection(): void {
  const [bar, own] = [selectedBar.peek(), scroller.peek()];
  if (bar && !isInView(bar.start, bar.end)) reveal(bar.start);
  const name = own?.querySelector("[aria-pressed=true]")?.closest(".track")?.querySelector(".track-name");
  name?.scrollIntoView({ block: "nearest" });
}

/** A pinch on a touchpad comes as the wheel with Ctrl. */
function turnWheel(event: WheelEvent): void {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 300), timeAt(event.clientX));
}

function pressKey(event: KeyboardEvent): void {
  const [bar, way] = [selectedBar.peek(), { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
  if (event.key === "Escape") return (abandon(), void (selection.value = undefined));
  if (!bar || !way || !canBeRetimed(bar)) return;
  event.preventDefault();
  // The bar may be another element once it has moved.
  scroller.peek()?.focus({ preventScroll: true });
  nudge(bar, event.altKey && bar.isWalk ? "end" : "start", way * (event.shiftKey ? 1 : 0.2));
}
