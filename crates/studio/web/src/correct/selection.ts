// What is chosen in the plan or the timeline, and so is shown by the inspector.

import { computed, effect, signal } from "@preact/signals";
import type { Inspected } from "../protocol";
import { scene } from "../watch/playhead";

/** Each `index` is a place in the scene's own list: its company, things, marks, steps, lines, shots and so on. */
export type Selection = Inspected;

export const selection = signal<Selection | undefined>(undefined);
export const selectedKind = computed(() => selection.value?.kind);

export function isSame(one: Selection | null | undefined, other: Selection | null | undefined): boolean {
  return !!one && one.kind === other?.kind && one.index === other.index;
}

effect(() => {
  void scene.value;
  selection.value = undefined;
});
