// How things are put in words.

import type { Refusal } from "../protocol";

export function capitalised(words: string): string {
  // The name of a file keeps its case.
  return /^\S+\.\w/.test(words) ? words : words.charAt(0).toUpperCase() + words.slice(1);
}

/** The server writes clauses. */
export function sentence(clause: string): string {
  return capitalised(clause) + (/[.?!]["”]?$/.test(clause) ? "" : ".");
}

export function explained({ message, hint }: Refusal): string {
  return hint ? `${sentence(message)} ${sentence(hint)}` : sentence(message);
}

/** Such as `1:05`, or `1:05.3` with tenths. */
export function clockTime(seconds: number, withTenths = false): string {
  const tenths = Math.floor(Math.max(0, seconds) * 10 + 1e-6);
  const whole = Math.floor(tenths / 10);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}${withTenths ? `.${tenths % 10}` : ""}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The colour that someone has in every view, which goes by their place in the scene's company. */
export function colourOf(index: number): string {
  return `var(--role-${index % 8})`;
}
