// The copies of all of the project's documents, and the changes that are made to them from outside the editor.

import { computed, effect, signal } from "@preact/signals";
import type { Correction, Requests } from "../protocol";
import { ask, type Asked, type Reply } from "../server/ask";
import { connection, project } from "../server/link";
import { complain, tell } from "../ui/notices";
import { sentence } from "../ui/words";
import { Copy } from "./copy";
import { bequeath, claim } from "./legacy";

export const copies = signal<ReadonlyMap<string, Copy>>(new Map());
export const isAllSaved = computed(() => [...copies.value.values()].every((copy) => copy.isSaved.value));
/** Why something is not saved, other than that the server is away. */
export const savingRefusal = computed(() =>
  [...copies.value.values()].map((copy) => copy.refusal.value).find((refusal) => refusal && refusal.status !== 0),
);
/** A place that the editor is asked to show, and to put its cursor at: a line from 1, or a UTF-16 offset. */
export const summons = signal<({ document: string } & ({ line: number } | { offset: number })) | undefined>(undefined);

effect(() => {
  if (connection.value !== "open" || !project.value) return;
  const [old, { documents, revision }] = [copies.peek(), project.value];
  const now = new Map(documents.map(({ name }) => [name, old.get(name) ?? new Copy(name, claim(name))]));
  if (now.size !== old.size || documents.some(({ name }) => !old.has(name))) copies.value = now;
  queueMicrotask(() => documents.forEach(({ name, hash }) => now.get(name)?.hear(hash, revision)));
});

addEventListener("beforeunload", (event) => isAllSaved.peek() || event.preventDefault());

/** The documents for which this page has left typing in storage. */
const bequeathed = new Set<string>();
// A tablet may end a page that is out of sight without another word.
for (const event of ["visibilitychange", "pagehide"])
  addEventListener(event, () => insure(document.hidden || event === "pagehide"));
effect(() => void (isAllSaved.value && insure(false)));

function insure(isLeaving: boolean): void {
  for (const { name, unsaved } of copies.peek().values()) {
    if (isLeaving && unsaved) {
      bequeathed.add(name);
      bequeath(name, unsaved);
    } else if (bequeathed.delete(name)) bequeath(name, undefined);
  }
}

/** Done once all that has been typed is saved, or for now cannot be. */
export async function saved(): Promise<void> {
  await Promise.all([...copies.peek().values()].map((copy) => copy.settle()));
}

type Corrections = { [Name in keyof Requests]: Reply<Name> extends Correction ? Name : never }[keyof Requests];

/** Makes a correction, and tells the user where it was written or why it was not. */
export async function correct<Name extends Corrections>(
  name: Name,
  request: Asked<Name>,
): Promise<Reply<Name> | undefined> {
  await saved();
  const reply = await ask(name, request).catch(complain);
  const done: Correction | undefined = reply;
  if (done) announce(done);
  return reply;
}

export function announce({ label, document, line }: Correction, remark: string | null = null): void {
  const words = `${label}: saved in ${document}, line ${line}${remark ? `. ${sentence(remark)}` : ""}`;
  tell(words, { label: "Undo", act: () => retrace("back") });
}

export async function retrace(direction: "back" | "forward"): Promise<void> {
  await saved();
  const change = await ask("Retrace", { back: direction === "back" }).catch(complain);
  if (!change) return;
  await copies.peek().get(change.document)?.refresh();
  if (change.label === "typing") summons.value = { document: change.document, offset: change.end };
  else tell(`${direction === "back" ? "Undid" : "Redid"} ${change.label}`);
}
