// The ways of turning to something else, and what the user is told of their files.

import { effect, signal } from "@preact/signals";
import { isAllSaved, saved } from "../documents/shelf";
import type { Subject } from "../protocol";
import { ask, post, Refused } from "../server/ask";
import { project, subject } from "../server/link";
import { show, view } from "../shell/view";
import { complain, tell } from "../ui/notices";
import { remembered } from "../ui/remembered";

/** The endings of the files that can be opened. */
const ENDINGS = ".fountain,.spmd,.txt,.md,.pdf,.docx,.fdx,.xml,.tei,.bml,.json";

/** The name of what is being opened. */
export const opening = signal<string | undefined>(undefined);

export function openFile(name: string): Promise<boolean> {
  return turnTo(name, () => ask("OpenFile", { name }));
}

export function openExample(path: string): Promise<boolean> {
  return turnTo(path, async () => tell(`this is your own copy, ${await ask("OpenExample", { path })}`));
}

export function startScript(name: string): Promise<boolean> {
  return turnTo(name, async () => (await ask("NewScript", { name }), show("write")));
}

/** Copies a file into the studio's folder, and opens it. */
export function bringIn(file: File): Promise<boolean> {
  return turnTo(file.name, async () => {
    const before = lastBulletin.peek();
    const name: string = await (await post(`Upload?name=${encodeURIComponent(file.name)}`, file)).json();
    if (lastBulletin.peek() === before) tell(`you are working on ${name}, in the studio's folder`);
  });
}

/** Has the browser ask for a file from this device. */
export function pickFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ENDINGS });
  input.addEventListener("change", () => input.files?.[0] && bringIn(input.files[0]));
  input.click();
}

/** Says whether it was opened. */
async function turnTo(name: string, open: () => Promise<unknown>): Promise<boolean> {
  if (opening.peek() !== undefined) return false;
  opening.value = name;
  try {
    await saved();
    // What has been typed would go with its document.
    const unsaved = {
      message: "what you have typed is not saved yet",
      hint: "mend that, or copy it and reload, first",
    };
    if (!isAllSaved.peek()) throw new Refused(unsaved, -1);
    await open();
    return true;
  } catch (error) {
    return complain(error) ?? false;
  } finally {
    opening.value = undefined;
  }
}

const lastBulletin = remembered("bulletin", 0);
effect(() => {
  const bulletin = project.value?.bulletin;
  if (!bulletin || bulletin.number === lastBulletin.peek()) return;
  lastBulletin.value = bulletin.number;
  tell(bulletin.words);
});

// A saved performance has nothing to write in. An address that names a view is taken at its word, though.
let lastSubject: Subject | undefined;
effect(() => {
  const isChosen = lastSubject !== undefined || !location.hash;
  lastSubject = subject.value;
  if (lastSubject === "performance" && isChosen && view.peek() === "write") show("watch");
});
