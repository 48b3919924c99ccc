import { Pin } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { CastCard } from "../protocol";
import { order } from "../server/ask";
import { counted } from "../ui/words";
import { paint } from "./pictures";
import { chosenName } from "./role";

const SIZE: [number, number] = [224, 208];
const MOST_KEPT = 200;
/** By likeness, oldest first. */
const drawn = new Map<string, ImageBitmap>();
/** They are asked for one at a time, so that the large portrait need not wait behind forty of them. */
let queue: Promise<unknown> = Promise.resolve();

/** `share` is the size of the part, against the largest. */
export function Card({ role, share, isChosen }: { role: CastCard; share: number; isChosen: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? paintWhenSeen(canvas.current, role) : undefined), [role.likeness]);
  useEffect(() => void (isChosen && canvas.current?.parentElement?.scrollIntoView({ block: "nearest" })), [isChosen]);
  return (
    <button type="button" class="cast-card" aria-pressed={isChosen} onClick={() => (chosenName.value = role.name)}>
      <canvas ref={canvas} width={SIZE[0]} height={SIZE[1]} aria-hidden />
      <strong title={role.name}>{role.name}</strong>
      <small>
        {role.isGroup ? "A group" : role.words ? counted(role.words, "word") : "Silent"}
        {role.isPinned && <Pin size={12} aria-label="has pins" />}
      </small>
      <i style={{ width: `${100 * share}%` }} />
    </button>
  );
}

/** Gives the way to stop waiting. */
function paintWhenSeen(canvas: HTMLCanvasElement, { name, likeness }: CastCard): () => void {
  let isInView = false;
  async function fetchAndPaint() {
    if (!isInView) return;
    const asked = { name, size: SIZE, turn: 18, isClose: true, feeling: null, trial: null };
    const picture = drawn.get(likeness) ?? (await createImageBitmap(await order("DrawPortrait", asked)));
    // If the card has moved on meanwhile, this may be a picture of a later likeness.
    if (!isInView) return;
    drawn.set(likeness, picture);
    for (const old of [...drawn.keys()].slice(0, -MOST_KEPT)) drawn.delete(old);
    paint(canvas, picture);
  }
  const watcher = new IntersectionObserver((entries) => {
    isInView = entries.at(-1)?.isIntersecting ?? false;
    // A card that cannot be drawn stays plain, and the large portrait says why.
    queue = queue.then(fetchAndPaint).catch(() => undefined);
  });
  const known = drawn.get(likeness);
  if (known) paint(canvas, known);
  else watcher.observe(canvas);
  return () => ((isInView = false), watcher.disconnect());
}
