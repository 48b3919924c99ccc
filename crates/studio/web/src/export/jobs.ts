// The server's jobs and finished files. They are asked after often while there is work in hand, and seldom otherwise.

import { computed, effect, signal } from "@preact/signals";
import { saved, savingRefusal } from "../documents/shelf";
import type { ExportJob, ExportOrder, Exports } from "../protocol";
import { ask, Refused } from "../server/ask";
import { key } from "../server/key";
import { connection } from "../server/link";
import { complain, tell } from "../ui/notices";

/** Milliseconds. */
const [WHILE_BUSY, WHILE_OPEN] = [400, 2500];

export const isOpen = signal(false);
export const made = signal<Exports>({ jobs: [], files: [] });
export const inHand = computed(() => made.value.jobs.filter(isInHand));

/** The jobs whose end the user is still to be told of. */
const awaited = new Set<number>();
let timer: number | undefined;
let looks = 0;

effect(() => void (isOpen.value, connection.value === "open" && look()));

/** It throws if the order is refused. */
export async function start(order: ExportOrder): Promise<void> {
  await saved();
  const unsaved = savingRefusal.peek();
  if (unsaved) throw unsaved;
  awaited.add(await ask("StartExport", { order }));
  await look();
}

export function cancel({ id }: ExportJob): void {
  ask("CancelExport", { id }).then(look, complain);
}

export function addressOf(file: string): string {
  return `/api/exports/${encodeURIComponent(file)}?token=${encodeURIComponent(key.value)}`;
}

async function look(): Promise<void> {
  const own = ++looks;
  const latest = await ask("AskExports", {}).catch(() => undefined);
  if (own !== looks) return;
  if (latest) (made.value = latest).jobs.forEach(follow);
  clearTimeout(timer);
  const isBusy = inHand.peek().length > 0;
  if (connection.peek() === "open" && (isBusy || isOpen.peek()))
    timer = setTimeout(look, isBusy ? WHILE_BUSY : WHILE_OPEN);
}

function follow(job: ExportJob): void {
  const { id, file, state } = job;
  if (isInHand(job)) return void awaited.add(id);
  // While the dialog is open, it shows how the job ended.
  if (!awaited.delete(id) || isOpen.peek()) return;
  if (state.kind === "failed") complain(new Refused(state.refusal, 422));
  else tell(`Exported ${file}`, { label: "Download", act: () => download(file) });
}

function download(file: string): void {
  Object.assign(document.createElement("a"), { href: addressOf(file), download: file }).click();
}

function isInHand({ state }: ExportJob): boolean {
  return state.kind === "waiting" || state.kind === "running";
}
