// The browser's sound output. A browser lets it start only from a click, a tap or a key.

import { signal } from "@preact/signals";

export const SAMPLE_RATE = 48_000;

/** There is one while sound can be heard. */
export const output = signal<AudioContext | undefined>(undefined);

let context: AudioContext | undefined;

// It is woken by each of them, since a tablet stops it whenever it sleeps or another app sounds.
for (const gesture of ["pointerup", "touchend", "click", "keydown"]) addEventListener(gesture, wake, { capture: true });

function wake(): void {
  if (!context) {
    // Otherwise Safari takes it for a game's noises, which an iPad's silent switch turns off.
    if ("audioSession" in navigator) Object.assign(navigator.audioSession ?? {}, { type: "playback" });
    context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "balanced" });
    context.addEventListener("statechange", noteState);
    noteState();
  }
  if (context.state !== "running") context.resume().catch(noteState);
}

function noteState(): void {
  output.value = context?.state === "running" ? context : undefined;
}

/** The time on an output's own clock of the sound that reaches the ear when `performance.now()` is `moment`. */
export function outputTime(context: AudioContext, moment: number): number {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  const heardNow = contextTime && performanceTime ? contextTime + (performance.now() - performanceTime) / 1000 : NaN;
  // A stamp is missing or stale just after the output has woken.
  const isSound = heardNow > context.currentTime - 0.5 && heardNow < context.currentTime + 0.05;
  return (isSound ? heardNow : context.currentTime - context.baseLatency) + (moment - performance.now()) / 1000;
}
