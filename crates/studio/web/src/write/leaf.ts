// The texts that can be shown: the project's documents, and the transcript of a play that has no script.

import { ChangeSet, Text } from "@codemirror/state";
import { computed } from "@preact/signals";
import type { Copy, Version } from "../documents/copy";
import { copies } from "../documents/shelf";
import type { Caret, DocumentKind, Stretch } from "../protocol";
import { project, subject } from "../server/link";
import { programme } from "../watch/playhead";

export interface Leaf {
  /** That of its document. */
  name: string;
  title: string;
  kind: DocumentKind | "story";
  /** Where its text is. A story cannot be changed, and so has no copy. */
  source: Copy | Text;
}

const STORY = "the story";

const transcript = computed(() => programme.value?.transcript ?? "");
const hasStory = computed(() => subject.value === "drama" || subject.value === "performance");
const story = computed((): Leaf[] =>
  hasStory.value ? [{ name: STORY, title: "Story", kind: "story", source: Text.of(transcript.value.split("\n")) }] : [],
);

const documents = computed(() =>
  [...copies.value.values()].map((copy): Leaf => {
    const kind = project.peek()?.documents.find((it) => it.name === copy.name)?.kind ?? "library";
    const title = kind === "script" ? "Script" : kind === "set" ? "Set file" : copy.name;
    return { name: copy.name, title, kind, source: copy };
  }),
);

/** The one with the play's own words is first. */
export const leaves = computed(() => [...story.value, ...documents.value]);

export function isPlay(leaf: Leaf): boolean {
  return leaf.kind === "script" || leaf.kind === "story";
}

export function copyOf({ source }: Leaf): Copy | undefined {
  return source instanceof Text ? undefined : source;
}

/** What its text was when the server knew it by `hash`. An effect that asks is run again when there may be more. */
export function versionOf({ source }: Leaf, hash: string | null): Version | undefined {
  if (source instanceof Text) return { text: source, since: ChangeSet.empty(source.length) };
  return source.hash.value && hash ? source.version(hash) : undefined;
}

/** Where some words of an earlier version are now. Nothing is left between the two if they have been deleted. */
export function placeOf(words: Stretch, { text, since }: Version): { from: number; to: number } {
  const from = since.mapPos(offsetOf(words.from, text), 1);
  return { from, to: Math.max(from, since.mapPos(offsetOf(words.to, text), -1)) };
}

export function offsetOf({ line, column }: Caret, text: Text): number {
  if (line > text.lines) return text.length;
  const { from, to } = text.line(Math.max(1, line));
  return Math.min(from + column, to);
}

export function caretAt(offset: number, text: Text): Caret {
  const { number, from } = text.lineAt(offset);
  return { line: number, column: offset - from };
}
