// Where in the play every view but the rehearsal is.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { saved } from "../documents/shelf";
import type { Caret, Vantage } from "../protocol";
import { answerTo } from "../server/answers";
import { ask } from "../server/ask";
import { project, staged, status } from "../server/link";
import { remembered } from "../ui/remembered";
import { Clock } from "./clock";
import type { Show } from "./projector";

export const clock = new Clock();
/** From 0. */
export const scene = signal(0);
export const isPlaying = computed(() => clock.run.value !== undefined);
/** What is played over and over: the scene, or a stretch of it in seconds. */
export const loop = signal<"scene" | [number, number] | undefined>(undefined);
export const vantage = signal<Vantage>({ kind: "cut" });
export const hasTitles = remembered("titles", true);

export const programme = answerTo("AskProgramme", () => ({}));
const latestSheet = answerTo("AskCueSheet", () => ({ scene: scene.value }));
export const cueSheet = computed(() => (latestSheet.value?.scene === scene.value ? latestSheet.value : undefined));
export const length = computed(() => cueSheet.value?.length);
/** The words that are being played. */
export const currentCue = computed(() => cueSheet.value?.cues.findLast((cue) => cue.start <= clock.time.value + 0.01));
/** It changes when the shots of the scene have been chosen, for whoever must ask again then. */
export const cuts = computed(() => status.value?.cuts);

/** The revision that the picture should be of. While the writer is followed, it changes only as the playhead does. */
const revision = signal<number | undefined>(undefined);
const isFollowing = signal(false);
effect(() => void (isFollowing.value || (revision.value = staged.value)));

export const show: Show = {
  clock,
  source: computed(() => ({ kind: "scene", scene: scene.value })),
  version: revision,
  vantage,
  hasTitles,
};

export function goTo(index: number, time = 0): void {
  batch(() => {
    if (index !== scene.peek() && Array.isArray(loop.peek())) loop.value = undefined;
    scene.value = index;
    clock.seek(time);
  });
}

export function seek(time: number): void {
  clock.seek(Math.min(time, length.peek() ?? time));
}

export function playOrPause(): void {
  if (isPlaying.peek()) return clock.pause();
  if (staged.peek() === undefined) return;
  if (clock.time.peek() >= (length.peek() ?? Infinity) - 0.05 && !hasScene(scene.peek() + 1)) goTo(0);
  clock.play();
}

export function hasScene(index: number): boolean {
  return index >= 0 && index < (programme.value?.scenes.length ?? 0);
}

let wanted: { caret: Caret; forOutcome: boolean } | undefined;

/**
 * Goes to where some words of the script are played: to the start of their line, or for the writer to what they bring
 * about. What has been typed is saved and staged first.
 */
export async function goToWords(caret: Caret, forOutcome: boolean): Promise<void> {
  wanted = { caret, forOutcome };
  if (isFollowing.peek()) return;
  isFollowing.value = true;
  while (wanted) {
    await saved();
    const asked: typeof wanted = wanted;
    wanted = undefined;
    const moment = await ask("Locate", asked).catch(() => undefined);
    batch(() => moment && (goTo(moment.scene, moment.time), (revision.value = moment.revision)));
  }
  isFollowing.value = false;
}

// At the end of a scene, or of what is looped.
effect(() => {
  const [time, looped] = [clock.time.value, loop.value];
  const [start, end] = Array.isArray(looped) ? looped : [0, length.value ?? Infinity];
  if (time < Math.min(end, length.value ?? end) || !isPlaying.value) return;
  untracked(() => {
    if (looped) clock.seek(start);
    else if (hasScene(scene.value + 1)) goTo(scene.value + 1);
    else batch(() => (clock.pause(), clock.seek(end)));
  });
});

// The scene may have been cut from the script.
effect(() => {
  const count = programme.value?.scenes.length;
  if (count && scene.peek() >= count) goTo(count - 1);
});

// A reload comes back to the same moment of the same play, and another play starts from the top.
const bookmark = remembered("bookmark", { name: "", scene: 0, time: 0 });
const name = computed(() => project.value?.name);
effect(() => {
  if (name.value === undefined) return;
  const mark = bookmark.peek().name === name.value ? bookmark.peek() : { scene: 0, time: 0 };
  untracked(() => (clock.pause(), goTo(mark.scene, mark.time)));
});
addEventListener("pagehide", () => {
  bookmark.value = { name: name.value ?? "", scene: scene.value, time: clock.time.value };
});
