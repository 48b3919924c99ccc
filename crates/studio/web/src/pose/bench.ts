// The pose that is being worked on. It is only saved when the user says so, and until then this browser keeps it.

import { computed, signal } from "@preact/signals";
import { correct } from "../documents/shelf";
import type { PoseSketch, ShelvedPose } from "../protocol";
import { remembered } from "../ui/remembered";

export interface Work {
  name: string;
  /** The name that it is saved under, if it is. */
  was: string | null;
  /** One to a line. */
  phrases: string;
  sketch: PoseSketch;
}

const BLANK: Work = {
  name: "",
  was: null,
  phrases: "",
  sketch: { numbers: {}, arms: [null, null], seconds: 2, hold: 3 },
};
/** Changes that come within this many milliseconds of each other are one step, as those of a drag are. */
const ONE_STEP = 600;
const MOST_STEPS = 100;

export const work = remembered<Work>("pose.work", BLANK);
export const sketch = computed(() => work.value.sketch);
const steps = signal<readonly Work[]>([]);
export const canStepBack = computed(() => steps.value.length > 0);
let lastChanged = -Infinity;

export function reshape(changes: Partial<PoseSketch>): void {
  if (performance.now() - lastChanged > ONE_STEP) noteStep();
  lastChanged = performance.now();
  work.value = { ...work.value, sketch: { ...sketch.value, ...changes } };
}

export function stepBack(): void {
  work.value = steps.value.at(-1) ?? work.value;
  steps.value = steps.value.slice(0, -1);
  lastChanged = -Infinity;
}

/** Takes up one of the user's poses, or else a new one. */
export function open(pose?: ShelvedPose): void {
  noteStep();
  work.value = pose ? asWork(pose) : BLANK;
}

export function asWork({ name, phrases, sketch }: ShelvedPose): Work {
  return { name, was: name, phrases: phrases.join("\n"), sketch };
}

export async function save(): Promise<void> {
  const { name, was, phrases, sketch } = work.value;
  const done = await correct("SavePose", { name, was, phrases: phrases.split("\n"), sketch });
  if (done && work.value.was === was) work.value = { ...work.value, was: name.trim() };
}

export async function discard(name: string): Promise<void> {
  if ((await correct("DeletePose", { name })) && work.value.was === name) open();
}

function noteStep(): void {
  steps.value = [...steps.value.slice(-MOST_STEPS), work.value];
}
