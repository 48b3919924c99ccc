// What is chosen in the plan or the timeline, and so is shown by the inspector.

import { computed, effect, signal } from "@preact/signals";
import { scene } from "../watch/playhead";

/** Each `index` is a place in the scene's own list: its company, things, marks, steps, lines, shots or situations. */
export interface Selection {
  kind: "person" | "thing" | "region" | "step" | "line" | "shot" | "situation";
  index: number;
}

export const selection = signal<Selection | undefined>(undefined);
export const selectedKind = computed(() => selection.value?.kind);

effect(() => {
  void scene.value;
  selection.value = undefined;
});
