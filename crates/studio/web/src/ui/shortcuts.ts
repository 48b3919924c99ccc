// Keyboard shortcuts. Each belongs to the component that is showing it, and all are listed in the help.

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** Such as `Space`, `Shift+ArrowLeft` or `Mod+Z`, where `Mod` is Ctrl or Command. */
  keys: string;
  /** With none it is left out of the help. */
  label?: string;
  act: () => unknown;
}

const IS_APPLE = /Mac|iPad|iPhone/.test(navigator.platform);
const NAMES: Record<string, string> = {
  Mod: IS_APPLE ? "⌘" : "Ctrl",
  Alt: IS_APPLE ? "⌥" : "Alt",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** A later one hides an earlier one with the same keys. */
export const shortcuts = signal<readonly { current: Shortcut[] }[]>([]);

export function useShortcuts(own: Shortcut[]): void {
  const latest = useRef(own);
  latest.current = own;
  useEffect(() => {
    shortcuts.value = [...shortcuts.peek(), latest];
    return () => void (shortcuts.value = shortcuts.peek().filter((it) => it !== latest));
  }, []);
}

/** The keys as they are marked on this keyboard. */
export function keycaps(keys: string): string[] {
  return keys.split(/\+(?=.)/).map((key) => NAMES[key] ?? key);
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || document.querySelector("dialog[open]") || isForTarget(event)) return;
  const pressed = nameOf(event);
  const shortcut = shortcuts.value.flatMap((it) => it.current).findLast((it) => it.keys === pressed);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.act();
});

function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isSymbol = key.length === 1 && !/[a-z ]/i.test(key);
  const plain = altKey && code.startsWith("Digit") ? code.slice(-1) : key === " " ? "Space" : key;
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && !isSymbol && "Shift"];
  return [...held, plain.length === 1 ? plain.toUpperCase() : plain].filter(Boolean).join("+");
}

/** Whether the control that has the focus has its own use for a key. */
function isForTarget(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return false;
  const isChord = event.ctrlKey || event.metaKey || (event.altKey && event.code.startsWith("Digit"));
  if (target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color])")) {
    return !isChord || /^[zy]$/i.test(key);
  }
  if (isChord) return false;
  if (target.isContentEditable || target.matches("select, [role^=menuitem]")) return true;
  if (key.startsWith("Arrow") || key === "Home" || key === "End") return target.matches("input, [role=separator]");
  return (key === " " || key === "Enter") && target.matches(":is(button, summary, a, [type=checkbox]):focus-visible");
}
