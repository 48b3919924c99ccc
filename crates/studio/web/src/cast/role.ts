// The role that is being looked at, and changes to them.

import { signal } from "@preact/signals";
import { correct } from "../documents/shelf";
import type { LooksFeature, RoleAlteration, RoleKey, RoleValue } from "../protocol";
import { remembered } from "../ui/remembered";

export const chosenName = remembered("cast.role", "");
/** What the portrait shows while a slider moves. It is not saved. */
export const trial = signal<RoleAlteration | null>(null);

export async function alter(name: string, alteration: RoleAlteration): Promise<boolean> {
  const tried = trial.peek();
  const done = await correct("AlterRole", { name, alteration });
  if (trial.peek() === tried) trial.value = null;
  return done !== undefined;
}

export function setKey(name: string, key: RoleKey, value: RoleValue | null): Promise<boolean> {
  return alter(name, { kind: "set", key, value });
}

export function choose(name: string, feature: LooksFeature, words: string | null): Promise<boolean> {
  return alter(name, { kind: "choose", feature, words });
}
