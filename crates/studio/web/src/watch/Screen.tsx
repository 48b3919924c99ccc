import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Camera, Picked } from "../protocol";
import { ask } from "../server/ask";
import { complain } from "../ui/notices";
import { dollied, orbited, panned } from "./lens";
import { Projector, type Show } from "./projector";
import "./watch.css";

interface ScreenProps {
  show: Show;
  /** For a click or a tap, with where in the window it was. */
  onPick?: (picked: Picked, at: { x: number; y: number }) => void;
  /** For a drag, a pinch or the wheel. Without it the camera cannot be moved. */
  onCamera?: (camera: Camera) => void;
  /** What is laid over the picture, in a box of just its size. */
  overlay?: (camera: Camera) => ComponentChildren;
}

/** In pixels: a pointer that moves less is clicking. */
const WOBBLE = 6;

/** The picture, as large as will fit. */
export function Screen({ show, onPick, onCamera, overlay }: ScreenProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const projector = useSignal<Projector | undefined>(undefined);
  const hand = useRef({ pointers: new Map<number, PointerEvent>(), travel: 0 }).current;

  useEffect(() => {
    const own = canvas.current;
    if (!own) return;
    const made = (projector.value = new Projector(own, show));
    const observer = new ResizeObserver(() => (made.width.value = Math.round(own.clientWidth * devicePixelRatio)));
    observer.observe(own);
    const stop = made.start();
    return () => (observer.disconnect(), stop());
  }, [show]);

  function move(change: (camera: Camera) => Camera) {
    const vantage = show.vantage.peek();
    const camera = vantage.kind === "free" ? vantage.camera : projector.peek()?.shown.peek()?.label.camera;
    if (camera) onCamera?.(change(camera));
  }

  function press(event: PointerEvent) {
    canvas.current?.setPointerCapture(event.pointerId);
    hand.pointers.set(event.pointerId, event);
    hand.travel = hand.pointers.size > 1 || event.button !== 0 ? WOBBLE : 0;
  }

  function drag(event: PointerEvent) {
    const [last, height] = [hand.pointers.get(event.pointerId), canvas.current?.clientHeight ?? 1];
    if (!last) return;
    const other = [...hand.pointers.values()].find((it) => it !== last);
    const [across, down] = [(event.clientX - last.clientX) / height, (event.clientY - last.clientY) / height];
    hand.pointers.set(event.pointerId, event);
    hand.travel += apart(event, last);
    if (hand.travel < WOBBLE) return;
    if (other) move((it) => dollied(panned(it, across / 2, down / 2), apart(last, other) / (apart(event, other) || 1)));
    else move((it) => (event.shiftKey || event.buttons > 1 ? panned : orbited)(it, across, down));
  }

  async function release({ pointerId, clientX: x, clientY: y }: PointerEvent) {
    const [shown, box] = [projector.peek()?.shown.peek(), canvas.current?.getBoundingClientRect()];
    if (!hand.pointers.delete(pointerId) || hand.travel >= WOBBLE || !onPick || !shown || !box) return;
    const at: [number, number] = [((x - box.left) / box.width) * 2 - 1, 1 - ((y - box.top) / box.height) * 2];
    const request = { source: show.source.peek(), time: shown.time, camera: shown.label.camera, at };
    await ask("Pick", request).then((picked) => onPick(picked, { x, y }), complain);
  }

  function turnWheel(event: WheelEvent) {
    if (show.vantage.peek().kind !== "free") return;
    event.preventDefault();
    move((camera) => dollied(camera, Math.exp(event.deltaY / 700)));
  }

  return (
    <div class="screen">
      <div>
        <canvas
          ref={canvas}
          role="img"
          aria-label="The stage"
          width={16}
          height={9}
          onPointerDown={press}
          onPointerMove={drag}
          onPointerUp={release}
          onPointerCancel={({ pointerId }) => hand.pointers.delete(pointerId)}
          onWheel={turnWheel}
          onContextMenu={(event) => onCamera && event.preventDefault()}
        />
        {overlay && projector.value && <Overlay projector={projector.value} draw={overlay} />}
      </div>
    </div>
  );
}

function Overlay({ projector, draw }: { projector: Projector; draw: (camera: Camera) => ComponentChildren }) {
  const camera = projector.shown.value?.label.camera;
  return <div class="screen-overlay">{camera && draw(camera)}</div>;
}

function apart(one: PointerEvent, other: PointerEvent): number {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
