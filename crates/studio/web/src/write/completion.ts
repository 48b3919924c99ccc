// Offers names, verbs, things and places. Nothing is taken unless it is asked for, so Enter still ends a line.

import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import type { NamesAtHand, Vocabulary } from "../protocol";
import { ask } from "../server/ask";
import { project } from "../server/link";
import { programme } from "../watch/playhead";
import { expectation, type Expected } from "./expectation";
import { kindOfLine, kindsAt } from "./markup";

/** After fewer letters than this, almost anything might be meant. */
const FEWEST_LETTERS = 2;
const HEADING = /^\.?(INT|EXT|INT\.?\/EXT|I\/E)[. ]\s*([^-–—]*)$/i;

export function completion(): Extension {
  const options = {
    override: [complete],
    selectOnOpen: false,
    icons: false,
    maxRenderedOptions: 40,
    filterStrict: true,
  };
  return [autocompletion({ ...options, interactionDelay: 0 }), keymap.of([{ key: "Tab", run: takeFirst }])];
}

function takeFirst(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

async function complete({ view, state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  if (!view || /^\p{L}/u.test(line.text.slice(before.length))) return null;
  const [, shelter, place] = HEADING.exec(before) ?? [];
  if (shelter && place !== undefined) {
    return { from: pos - place.length, options: places(shelter, await vocabulary()), validFor: /^[^-–—]*$/ };
  }

  const word = /[\p{L}'’-]*$/u.exec(before)?.[0] ?? "";
  const isInBrackets = /[([][^)\]]*$/.test(before);
  const isSpoken = !isInBrackets && (kindOfLine(view, line) === "speech" || isAfterSpeech(view, line.from, pos));
  if (!explicit && (isSpoken || word.length < FEWEST_LETTERS)) return null;

  const [words, names] = await Promise.all([
    vocabulary(),
    ask("AskNames", { line: line.number }).catch(() => undefined),
  ]);
  if (!words || !names) return null;
  const isAfterBlank = line.number === 1 || !state.doc.line(line.number - 1).text.trim();
  if (isAfterBlank && /^\s*\p{Lu}[^\p{Ll}(]*$/u.test(before)) {
    const options = people(names, before.trim(), "cue");
    return { from: pos - before.trimStart().length, options, validFor: /^\p{Lu}[^\p{Ll}(]*$/u };
  }
  const expected = isSpoken ? "name" : expectation(before.slice(0, before.length - word.length), word, words, names);
  return expected
    ? { from: pos - word.length, options: choices(expected, word, words, names), validFor: /^[\p{L}'’-]+$/u }
    : null;
}

/** In a play, a cue and its speech and directions may share a line. */
function isAfterSpeech(view: EditorView, from: number, to: number): boolean {
  const kinds = kindsAt(view, from, to);
  return kinds.has("speech") || (kinds.has("cue") && /[.:]\s/.test(view.state.sliceDoc(from, to)));
}

function choices(expected: Expected, typed: string, words: Vocabulary, names: NamesAtHand): Completion[] {
  if (expected === "name") return people(names, typed, /^\p{Lu}{2}/u.test(typed) ? "cue" : "name");
  if (expected === "thing") {
    const others = words.things.filter((thing) => !names.things.includes(thing));
    return [
      ...names.things.map((label) => ({ label, detail: "on the set", boost: 50 })),
      ...others.map((label) => ({ label })),
    ];
  }
  return words.verbs.map((verb) => ({ label: verb[expected], detail: verb.does, boost: verb.plainness * 20 }));
}

function people(names: NamesAtHand, typed: string, form: "cue" | "name"): Completion[] {
  // A name that is half typed may have been taken for someone new.
  const others = names.people.filter(({ cue }) => !typed.toUpperCase().startsWith(cue));
  return others.map((it) =>
    it.person === null ? { label: it[form] } : { label: it[form], detail: "in this scene", boost: 50 },
  );
}

function places(shelter: string, words: Vocabulary | undefined): Completion[] {
  const headings = programme.peek()?.scenes.map(({ heading }) => heading.toUpperCase()) ?? [];
  // One that has no time of day after it may be the one that is being typed.
  const used = new Set(headings.flatMap((heading) => /^\S+\s+(.+?)\s+[-–—]/.exec(heading)?.[1] ?? []));
  const known = (shelter.toUpperCase() === "EXT" ? words?.exteriors : words?.interiors) ?? [];
  const others = known.map((place) => place.toUpperCase()).filter((place) => !used.has(place));
  return [
    ...[...used].map((label) => ({ label, detail: "in this play", boost: 50 })),
    ...others.map((label) => ({ label })),
  ];
}

let kept: { library: string; words: Vocabulary } | undefined;

/** It is asked for again only when the user's library has changed. */
async function vocabulary(): Promise<Vocabulary | undefined> {
  const library = JSON.stringify(project.peek()?.documents.filter((it) => it.kind === "library"));
  if (kept?.library !== library) {
    kept = await ask("AskVocabulary", {}).then(
      (words) => ({ library, words }),
      () => undefined,
    );
  }
  return kept?.words;
}
