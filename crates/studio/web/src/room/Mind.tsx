// The inner voice, and the emotions that it speaks for.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { RoomView } from "../protocol";

export function Mind({ view: { situation } }: { view: RoomView }) {
  const { thoughts, emotions } = situation;
  const voice = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => voice.current?.scrollTo({ top: voice.current.scrollHeight }), [thoughts.at(-1)?.[1]]);
  return (
    <section class="card mind" aria-label="Mind">
      <ol ref={voice} aria-label="Your thoughts" aria-live="polite" tabIndex={0}>
        {thoughts.length === 0 && <li class="faint">Your thoughts will come here. Nobody else has them.</li>}
        {thoughts.map(([time, words]) => (
          <li key={`${time} ${words}`}>{words}</li>
        ))}
      </ol>
      <ul aria-label="Your emotions">
        {emotions.map(([name, intensity]) => (
          <li style={{ "--share": intensity }}>{name}</li>
        ))}
      </ul>
    </section>
  );
}
