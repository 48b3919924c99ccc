import { signal } from "@preact/signals";
import type { Camera, Picked } from "../protocol";

/** What was last clicked on the stage or the plan, which "there" and "that" stand for. */
export const pointed = signal<Picked | undefined>(undefined);

export function pointAt(picked: Picked): void {
  pointed.value = picked;
}

export function Pointer(_: { camera: Camera }) {
  return null;
}
