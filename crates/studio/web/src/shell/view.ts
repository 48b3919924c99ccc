// Which of the studio's views is showing. It is in the address, so that it outlasts a reload and Back leaves it.

import { signal } from "@preact/signals";

export const VIEWS = ["write", "watch", "correct", "cast", "rehearse", "host", "map"] as const;
export type View = (typeof VIEWS)[number];

const inAddress = (): View => VIEWS.find((it) => `#${it}` === location.hash) ?? "write";
export const view = signal(inAddress());
addEventListener("hashchange", () => (view.value = inAddress()));

export function show(wanted: View): void {
  view.value = wanted;
  location.hash = wanted;
}
