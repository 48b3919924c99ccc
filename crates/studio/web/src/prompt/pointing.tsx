import { effect, signal } from "@preact/signals";
import { selection } from "../correct/selection";
import type { Camera, Picked } from "../protocol";
import { capitalised } from "../ui/words";
import { view } from "../shell/view";
import { project, ring } from "../watch/lens";
import { isPlaying, scene } from "../watch/playhead";
import "./prompt.css";

/** What was last clicked on the stage or the plan, which "there" and "that" stand for. */
export const pointed = signal<Picked | undefined>(undefined);

/** In metres: the ring that is drawn on the floor. */
const RADIUS = 0.32;

effect(() => void (scene.value, (pointed.value = undefined)));

export function pointAt(picked: Picked): void {
  pointed.value = picked;
  const { target } = picked;
  if (target && view.peek() === "correct") selection.value = { kind: target.kind, index: target.index };
}

export function nameOf({ target }: Picked): string {
  return target ? capitalised(target.name) : "This spot";
}

/** A ring on the floor of the picture, where there is a prompt to use it. People do not stay put while it plays. */
export function Pointer({ camera }: { camera: Camera }) {
  const picked = pointed.value;
  const hasPrompt = view.value === "write" || view.value === "correct";
  if (!picked || !hasPrompt || (picked.target && isPlaying.value)) return null;
  const [x, y] = picked.floor;
  const centre = project(camera, [x, y, 0]);
  if (!centre) return null;
  const share = (part: number) => `clamp(48px, ${part * 100}%, 100% - 48px)`;
  return (
    <div class="pointer">
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
        <polygon points={ring(camera, [x, y, 0], RADIUS)} />
      </svg>
      {centre.x > 0 && centre.x < 1 && (
        <span style={{ left: share(centre.x), top: share(centre.y) }}>{nameOf(picked)}</span>
      )}
    </div>
  );
}
