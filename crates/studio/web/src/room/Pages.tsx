// The stage as a comic, which grows a panel at a time as the story's clock comes to each.

import { useSignal } from "@preact/signals";
import { ArrowDown, Ear } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Leaf, RoomView } from "../protocol";
import { Button } from "../ui/Button";
import { sentence } from "../ui/words";
import "./pages.css";
import { addressOf, leaves, now } from "./seat";

const TIER = 6;
const TIERS_A_PAGE = 4;
/** Milliseconds between two panels that are both due. More than a few are history, and come at once. */
const BETWEEN = 450;
const HISTORY = 8;
/** How long a new panel waits for its movement, and how long each of the frames of that lasts. */
const PATIENCE = 900;
const [FRAMES, FRAME] = [10, 80];

export function Pages({ view }: { view: RoomView }) {
  const [scroller, sheets] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [due, isFollowing] = [useDue(view), useSignal(true)];
  const shown = leaves.value.slice(0, due.count);
  const toTheEnd = () => scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => isFollowing.peek() && toTheEnd());
    [scroller.current, sheets.current].forEach((it) => it && observer.observe(it));
    return () => observer.disconnect();
  }, []);
  const lastTop = useRef(0);
  function scrolled({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    // Only the reader scrolls back. The page's own growth does not leave them behind.
    if (scrollHeight - scrollTop - clientHeight < 40) isFollowing.value = true;
    else if (scrollTop < lastTop.current) isFollowing.value = false;
    lastTop.current = scrollTop;
  }
  return (
    <section class="pages" aria-label="Stage">
      <div ref={scroller} tabIndex={0} onScroll={(event) => scrolled(event.currentTarget)}>
        <div ref={sheets} role="log">
          {pagesOf(shown).map((tiers, page) => (
            <div class="sheet">
              {page === 0 && <h2>{view.title}</h2>}
              {tiers.map((tier) => (
                <Tier leaves={tier} newest={shown.at(-1)} isFresh={due.isFresh} />
              ))}
              {shown.length === 0 && <p class="waiting">{sentence(waiting(view))}</p>}
            </div>
          ))}
          {view.phase === "over" && shown.length === leaves.value.length && (
            <p class="the-end">{view.situation.ending ?? "The end"}</p>
          )}
        </div>
      </div>
      {!isFollowing.value && (
        <Button look="primary" icon={ArrowDown} class="catch-up" onClick={toTheEnd}>
          Now
        </Button>
      )}
    </section>
  );
}

function waiting({ role, situation: { whereabouts, offers } }: RoomView): string {
  if (role === null) return "nothing has happened yet";
  return offers.length > 0
    ? `you are in ${whereabouts}. What do you do?`
    : `you are ${whereabouts.replace(/^the /, "in the ")}`;
}

/** How many of the leaves are on the page, and whether the last came by itself. */
function useDue({ phase }: RoomView): { count: number; isFresh: boolean } {
  const due = useSignal({ count: 0, isFresh: false });
  useEffect(() => {
    let shownAt = 0;
    const timer = setInterval(() => {
      const [all, { count }] = [leaves.peek(), due.peek()];
      const late = all.findIndex((leaf, index) => index >= count && leaf.time > now() + 0.1 && phase !== "over");
      // A player sees what they have done at once, and so all that came before it.
      const own = all.findLastIndex((leaf) => leaf.isOwn) + 1;
      const ready = Math.max(late < 0 ? all.length : late, own);
      if (ready < count || ready - count > HISTORY) due.value = { count: ready, isFresh: false };
      else if (ready > count && (own > count || performance.now() - shownAt > BETWEEN)) {
        due.value = { count: Math.max(count + 1, own), isFresh: true };
        shownAt = performance.now();
      }
    }, 50);
    return () => clearInterval(timer);
  }, [phase]);
  return due.value;
}

function pagesOf(all: Leaf[]): Leaf[][][] {
  const tiers: Leaf[][] = [];
  for (const leaf of all) {
    const last = tiers.at(-1);
    if (last && unitsOf(last) + leaf.units <= TIER) last.push(leaf);
    else tiers.push([leaf]);
  }
  const pages = Math.max(1, Math.ceil(tiers.length / TIERS_A_PAGE));
  return Array.from({ length: pages }, (_, page) => tiers.slice(page * TIERS_A_PAGE, (page + 1) * TIERS_A_PAGE));
}

function unitsOf(tier: Leaf[]): number {
  return tier.reduce((sum, leaf) => sum + leaf.units, 0);
}

function Tier({ leaves: own, newest, isFresh }: { leaves: Leaf[]; newest: Leaf | undefined; isFresh: boolean }) {
  return (
    <div class={`tier ${newest && own.includes(newest) ? "is-open" : ""}`}>
      {own.map((leaf) =>
        leaf.picture ? (
          <Panel key={leaf.picture} leaf={leaf} picture={leaf.picture} moves={isFresh && leaf === newest} />
        ) : (
          <p class="overheard">
            <Ear size={16} aria-label="You hear" /> <span>{leaf.text}</span>
          </p>
        ),
      )}
    </div>
  );
}

function Panel({ leaf, picture, moves }: { leaf: Leaf; picture: string; moves: boolean }) {
  const [canvas, tries] = [useRef<HTMLCanvasElement>(null), useSignal(0)];
  const state = useSignal<"coming" | "moving" | "still">(moves ? "coming" : "still");
  useEffect(() => {
    const stop = new AbortController();
    if (!moves || matchMedia("(prefers-reduced-motion: reduce)").matches) return void (state.value = "still");
    // One's own move is never kept waiting for its movement.
    const timer = setTimeout(() => state.peek() === "coming" && stop.abort(), leaf.isOwn ? PATIENCE / 2 : PATIENCE);
    const played = play(`${addressOf(picture)}/moving`, canvas.current, stop.signal, () => (state.value = "moving"));
    void played.catch(() => undefined).then(() => (state.value = "still"));
    return () => (clearTimeout(timer), stop.abort());
  }, [moves]);
  return (
    <figure style={{ "--units": leaf.units, aspectRatio: leaf.aspect }} data-units={leaf.units} data-state={state}>
      <img
        src={addressOf(picture) + (tries.value > 0 ? `?${tries.value}` : "")}
        alt={leaf.text}
        loading={moves ? "eager" : "lazy"}
        onError={() => tries.value < 5 && setTimeout(() => tries.value++, 1500)}
      />
      {state.value !== "still" && <canvas ref={canvas} aria-hidden />}
    </figure>
  );
}

/** The frames come one under another in a single picture, or not at all when the server is busy. */
async function play(address: string, canvas: HTMLCanvasElement | null, signal: AbortSignal, starts: () => void) {
  const response = await fetch(address, { signal });
  if (response.status !== 200 || !canvas) return;
  const strip = await createImageBitmap(await response.blob());
  [canvas.width, canvas.height] = [strip.width, strip.height / FRAMES];
  for (let frame = 0; frame < FRAMES && !signal.aborted; frame++) {
    canvas.getContext("2d")?.drawImage(strip, 0, -frame * canvas.height);
    starts();
    await new Promise((done) => setTimeout(done, FRAME));
  }
  strip.close();
}
