// Keeps a show sounding, as a projector keeps it in view.

import { computed, effect, untracked } from "@preact/signals";
import { ask } from "../server/ask";
import { remembered } from "../ui/remembered";
import type { Show } from "../watch/projector";
import { Feed } from "./feed";
import { output } from "./output";
import { stock } from "./stock";

export const isMuted = remembered("muted", false);

/** Milliseconds of stillness after which neural voices get ready, so that they do not compete with typing. */
const STILLNESS = 1200;

const isOn = computed(() => !isMuted.value && !stock.value?.isSilent);
const hasNeuralVoices = computed(() => (stock.value?.atHand.length ?? 0) > 0);

export function hasSoundAt(speed: number): boolean {
  return speed >= 0.5 && speed <= 2;
}

/** `silent` is the place in the company of someone whose lines are not voiced. Gives the way to stop. */
export function sound({ clock, source, version, isLive = false }: Show, silent: number | null): () => void {
  const isStaged = computed(() => version.value !== undefined);
  let feed: Feed | undefined;
  const stops = [
    effect(() => {
      const run = clock.run.value;
      if (!run || !output.value || !isOn.value || !isStaged.value || !hasSoundAt(run.speed)) return;
      const [context, wanted] = [output.value, { source: source.value, speed: run.speed, silent }];
      feed = untracked(() => new Feed(context, run, wanted, isLive));
      return () => (feed?.stop(), (feed = undefined));
    }),
    version.subscribe(() => feed?.refresh()),
    effect(() => {
      const speed = clock.speed.value;
      if (clock.run.value || !isOn.value || !hasNeuralVoices.value || version.value === undefined) return;
      const spot = { source: source.value, from: clock.time.value / speed, speed, silent };
      // If it fails, the embedded voice stands in for a little longer.
      const timer = setTimeout(() => ask("ReadySound", { spot }).catch(() => undefined), STILLNESS);
      return () => clearTimeout(timer);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
