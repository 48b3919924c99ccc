// The stage as it is now, with what is said and felt over the heads.

import { useSignal } from "@preact/signals";
import { Footprints } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { LiveLabel, RoomMarker, RoomView } from "../protocol";
import { labelled } from "../server/labelled";
import { capitalised } from "../ui/words";
import "./live.css";
import { addressOf, connection, view as latest } from "./seat";

/** The least milliseconds between frames, while the clock runs and while it does not. */
const [RUNNING, STOPPED] = [1000 / 24, 400];

export function Live({ view: { cast, role, situation } }: { view: RoomView }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const label = useSignal<LiveLabel | "away" | undefined>(undefined);
  useEffect(() => {
    const stop = new AbortController();
    void project(canvas.current, stop.signal, (it) => (label.value = it));
    return () => stop.abort();
  }, []);
  const seen = typeof label.value === "object" ? label.value : undefined;
  return (
    <section class="live" aria-label="Stage">
      <div class={label.value === "away" ? "is-away" : ""}>
        <canvas ref={canvas} role="img" aria-label="The stage" />
        {seen?.heads.map(([index, [x, y]]) => {
          const marker = situation.markers.find((it) => it.role === index);
          const at = { left: `${x * 100}%`, top: `${Math.max(0.1, y) * 100}%` };
          return (
            <div key={index} class="over-head" style={at}>
              {marker && <Marker marker={marker} name={cast[index]?.name ?? ""} />}
              {index === role && <i class="you" title="You" />}
            </div>
          );
        })}
        {label.value === "away" && (
          <p class="away">
            <Footprints aria-hidden /> {capitalised(situation.whereabouts)}
          </p>
        )}
        <div class="subtitles" aria-live="polite">
          {seen?.lines.map(([name, words]) => (
            <p>
              <b>{name}</b> {words}
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}

function Marker({ marker: { emoticon, feeling }, name }: { marker: RoomMarker; name: string }) {
  return (
    <>
      {emoticon && (
        <span key={emoticon} class="emoticon">
          {emoticon}
        </span>
      )}
      {feeling !== null && (
        <span
          class="feeling"
          role="meter"
          aria-label={`How ${name} feels about you`}
          aria-valuemin={-1}
          aria-valuemax={1}
          aria-valuenow={Number(feeling.toFixed(2))}
          style={{ "--share": (feeling + 1) / 2 }}
        />
      )}
    </>
  );
}

/** Asks for one frame after another, so a slow line or a busy server only lowers the rate. */
async function project(canvas: HTMLCanvasElement | null, signal: AbortSignal, tell: (it: LiveLabel | "away") => void) {
  if (!canvas) return;
  while (!signal.aborted) {
    const asked = performance.now();
    if (connection.peek() === "open" && !document.hidden) {
      const width = Math.min(960, Math.ceil((canvas.clientWidth * Math.min(devicePixelRatio, 1.5)) / 160) * 160);
      await show(addressOf(`live?width=${width}`), canvas, signal).then(tell, () => undefined);
    }
    const pause = asked + (latest.peek()?.rate ? RUNNING : STOPPED) - performance.now();
    await new Promise((done) => setTimeout(done, pause));
  }
}

async function show(address: string, canvas: HTMLCanvasElement, signal: AbortSignal): Promise<LiveLabel | "away"> {
  const response = await fetch(address, { signal });
  if (response.status === 204) return "away";
  if (!response.ok) throw new Error(response.statusText);
  const { label, develop } = labelled<LiveLabel>(await response.arrayBuffer());
  const image = await develop();
  if (canvas.width !== image.width) [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("bitmaprenderer", { alpha: false })?.transferFromImageBitmap(image);
  return label;
}
