import { useSignal, type Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Refused } from "../server/ask";
import { connection } from "../server/link";
import { explained } from "../ui/words";
import { paint, useLatestWork } from "./pictures";

export type Size = [width: number, height: number];

interface TurntableProps {
  label: string;
  /** Degrees from the front. With none, the figure cannot be turned. */
  turn?: Signal<number>;
  draw: (size: Size) => Promise<Blob>;
  /** It is drawn again when any of these changes. */
  inputs: unknown[];
  class?: string;
  /** What is laid over the picture. */
  children?: ComponentChildren;
}

const DEGREES_A_PIXEL = 0.6;
const LONGEST_SIDE = 1100;

/** A figure from the renderer, who is turned by dragging or with the arrow keys. */
export function Turntable({ label, turn, draw, inputs, children, ...rest }: TurntableProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const grabbedAt = useRef(0);
  const size = useSignal<Size | undefined>(undefined);
  const trouble = useSignal("");
  useEffect(() => {
    const watcher = new ResizeObserver(([entry]) => (size.value = entry && inPixels(entry.contentRect)));
    if (canvas.current) watcher.observe(canvas.current);
    return () => watcher.disconnect();
  }, []);
  useLatestWork(async () => {
    if (!size.value || connection.value !== "open") return;
    try {
      const picture = await createImageBitmap(await draw(size.value));
      paint(canvas.current, picture);
      picture.close();
      trouble.value = "";
    } catch (error) {
      trouble.value = explained(Refused.from(error));
    }
  }, [size.value, connection.value, turn?.value, ...inputs]);

  function turnBy(degrees: number) {
    if (turn) turn.value = ((turn.value + degrees + 540) % 360) - 180;
  }
  function grab({ pointerId, clientX }: PointerEvent) {
    canvas.current?.setPointerCapture(pointerId);
    grabbedAt.current = clientX;
  }
  function drag({ pointerId, clientX }: PointerEvent) {
    if (!canvas.current?.hasPointerCapture(pointerId)) return;
    turnBy(((clientX - grabbedAt.current) * DEGREES_A_PIXEL) % 360);
    grabbedAt.current = clientX;
  }
  function nudge(event: KeyboardEvent) {
    const degrees = { ArrowLeft: -15, ArrowRight: 15 }[event.key];
    if (!degrees) return;
    event.preventDefault();
    turnBy(degrees);
  }
  return (
    <div class={`turntable ${rest.class ?? ""}`}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        tabIndex={turn && 0}
        onPointerDown={grab}
        onPointerMove={drag}
        onKeyDown={nudge}
      />
      {children}
      {trouble.value && <p role="alert">{trouble.value}</p>}
    </div>
  );
}

function inPixels({ width, height }: DOMRectReadOnly): Size | undefined {
  const scale = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height));
  return width && height ? [Math.round(width * scale), Math.round(height * scale)] : undefined;
}
