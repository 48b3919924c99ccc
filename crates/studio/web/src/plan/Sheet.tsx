// The paper that the plan is drawn on, which is zoomed, slid about, pointed at and drawn on.

import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { selection } from "../correct/selection";
import { pointAt } from "../prompt/pointing";
import type { Plan } from "../protocol";
import { grasp, SLOP } from "./dragging";
import { distance, minus, plus, times, type Point } from "./geometry";
import { finishNudging, obeyKey } from "./nudging";
import { drawing, regionBetween } from "./Regions";
import { middle, pan, paper, pointUnder, scale, span, zoom } from "./viewport";

export function Sheet({ plan, children }: { plan: Plan; children: ComponentChildren }) {
  const sheet = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => (sheet.current ? keepInView(sheet.current) : undefined), []);
  const fingers = useRef(new Map<number, Point>()).current;
  /** Where a press on the bare floor began, for as long as it could be a click. */
  const click = useRef<Point | undefined>(undefined);

  function draw(event: PointerEvent) {
    if (drawing.value !== "ready" || !sheet.current) return;
    const first = pointUnder(event, sheet.current);
    grasp(event, { to: (point) => regionBetween(first, point, plan), onDrop: () => (drawing.value = "naming") });
  }
  function press(event: PointerEvent) {
    if (event.button === 2) return;
    finishNudging();
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    click.current = fingers.size === 1 && event.isPrimary ? [event.clientX, event.clientY] : undefined;
    sheet.current?.setPointerCapture(event.pointerId);
  }
  function slide({ pointerId, clientX, clientY }: PointerEvent) {
    const now: Point = [clientX, clientY];
    const before = fingers.get(pointerId);
    if (!before || !sheet.current || (click.current && distance(now, click.current) < SLOP)) return;
    click.current = undefined;
    fingers.set(pointerId, now);
    const [across, down] = times(minus(now, before), 1 / fingers.size / scale.value);
    pan([-across, down]);
    const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return;
    const [x, y] = times(plus(now, other), 0.5);
    zoom(
      distance(now, other) / Math.max(1, distance(before, other)),
      pointUnder({ clientX: x, clientY: y }, sheet.current),
    );
  }
  function lift(event: PointerEvent) {
    if (!fingers.delete(event.pointerId) || !click.current || !sheet.current || event.type !== "pointerup") return;
    selection.value = undefined;
    pointAt({ floor: pointUnder(event, sheet.current), target: null });
  }
  return (
    <svg
      ref={sheet}
      class={`plan ${drawing.value === "ready" ? "drawing" : ""}`}
      role="application"
      aria-label="Plan of the scene"
      tabindex={0}
      onPointerDownCapture={draw}
      onPointerDown={press}
      onPointerMove={slide}
      onPointerUp={lift}
      onPointerCancel={lift}
      onKeyDown={obeyKey}
      onWheel={(event) => {
        event.preventDefault();
        // A pinch on a trackpad comes as a wheel with Ctrl held, in far smaller steps.
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
        zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), pointUnder(event, event.currentTarget));
      }}
    >
      {children}
    </svg>
  );
}

/** Has the sheet show what the viewport does, and gives the way to stop. */
function keepInView(sheet: SVGSVGElement): () => void {
  const measure = () => (paper.value = [sheet.clientWidth || 1, sheet.clientHeight || 1]);
  const observer = new ResizeObserver(measure);
  observer.observe(sheet);
  measure();
  const stop = effect(() => {
    const [[x, y], [width, depth]] = [middle.value, span.value];
    sheet.setAttribute("viewBox", `${x - width / 2} ${-y - depth / 2} ${width} ${depth}`);
    sheet.style.setProperty("--pixel", `${1 / scale.value}`);
  });
  return () => (observer.disconnect(), stop());
}
