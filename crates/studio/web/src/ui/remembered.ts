import { effect, signal, type Signal } from "@preact/signals";

/** A signal that this browser keeps for this studio. Where storage is refused, it lasts as long as the page. */
export function remembered<T>(name: string, usual: T): Signal<T> {
  const slot = `footlights.${name}`;
  const kept = signal<T>(attempt(() => JSON.parse(localStorage.getItem(slot) ?? "null")) ?? usual);
  effect(() => void attempt(() => localStorage.setItem(slot, JSON.stringify(kept.value))));
  return kept;
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
