// How much of their lines the player is given, and their other preferences.

import { remembered } from "../ui/remembered";

export const AIDS = [
  { value: "shown", label: "Shown", hint: "Read your lines as they come." },
  { value: "opening", label: "First words", hint: "You get the opening of each line, and more when you ask." },
  { value: "initials", label: "Initials", hint: "You get the first letter of each word, and more when you ask." },
  { value: "hidden", label: "Hidden", hint: "You are off book. Call “Line!” if you dry." },
] as const;
export type Aid = (typeof AIDS)[number]["value"];

export const aid = remembered<Aid>("rehearsal.aid", "shown");
export const showsMark = remembered("rehearsal.mark", true);
export const typesLines = remembered("rehearsal.typing", false);
export const voicesLines = remembered("rehearsal.voiced", false);

export const SWITCHES = [
  { label: "Show my mark on the floor", signal: showsMark },
  { label: "Type my lines, and check them", signal: typesLines },
  { label: "Voice my lines for me", signal: voicesLines },
];

/** What the player may see of a line after so many prompts, each of which gives twice as much as the last. */
export function glimpse(line: string, aid: Aid, prompts = 0): string {
  const words = line.match(/\S+\s*/g) ?? [];
  const opening = aid === "opening" ? Math.min(3, Math.floor(words.length / 2)) : 0;
  const count = aid === "shown" ? Infinity : opening + 2 * (2 ** prompts - 1);
  const [given, rest] = [words.slice(0, count).join(""), words.slice(count).join("")];
  if (!rest) return given;
  if (aid === "initials") return given + rest.replaceAll(/([\p{L}\p{N}])[\p{L}\p{N}\p{M}'’]*/gu, "$1");
  return given && `${given}…`;
}
