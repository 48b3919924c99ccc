// What there is to tell the writer, which both the list of notes and the underlines show.

import { computed, signal } from "@preact/signals";
import { copies, saved, summons } from "../documents/shelf";
import type { Remark, RemarkPlace, Remarks, Respelling, Trouble } from "../protocol";
import { keepAsking, settled } from "../server/answers";
import { ask } from "../server/ask";
import { project, status } from "../server/link";
import { complain } from "../ui/notices";
import { scene } from "../watch/playhead";
import { placeOf } from "./leaf";

/** A word that is half typed is no mistake, so nothing is remarked on until the keys have been still this long. */
const LULL = 800;

export const isTyping = signal(false);
let lull: number | undefined;

export function noteKeystroke(): void {
  isTyping.value = true;
  clearTimeout(lull);
  lull = setTimeout(() => (isTyping.value = false), LULL);
}

export const report = signal<Remarks | undefined>(undefined);
const checked = computed(() => status.value?.checked);
const trouble = computed(() => status.value?.trouble);

/** The gravest first. */
export const remarks = computed(() => [
  ...(trouble.value ? [asRemark(trouble.value)] : []),
  ...(report.value?.remarks ?? []),
]);

/** Gives the way to stop. */
export function keepRemarksFresh(): () => void {
  const request = () => (checked.value !== undefined && !isTyping.value ? {} : undefined);
  const stop = keepAsking("AskRemarks", request, ({ reply }) => {
    if (reply) report.value = reply.isComplete ? reply : withEarlier(reply);
    else if (settled.peek() === undefined) report.value = undefined;
  });
  return () => (stop(), (report.value = undefined));
}

/** After each change the other scenes are played again. What came up in them last time stands until they have been. */
function withEarlier(latest: Remarks): Remarks {
  const gist = (it: Remark) => `${it.message} ${it.quotation}`;
  const fresh = new Set(latest.remarks.map(gist));
  const isElsewhere = ({ place }: Remark) => typeof place?.scene === "number" && place.scene !== scene.peek();
  const earlier = report.peek()?.remarks.filter((it) => isElsewhere(it) && !fresh.has(gist(it))) ?? [];
  const weight = (it: Remark) => ["error", "warning", "note"].indexOf(it.gravity);
  const line = (it: Remark) => (it.place?.scene === null ? 0 : (it.place?.words.from.line ?? 0));
  const all = [...latest.remarks, ...earlier];
  return { ...latest, remarks: all.toSorted((one, other) => weight(one) - weight(other) || line(one) - line(other)) };
}

function asRemark({ message, hint, document, line }: Trouble): Remark {
  const hash = project.peek()?.documents.find((it) => it.name === document)?.hash;
  const words = line && { from: { line, column: 0 }, to: { line, column: Infinity } };
  const place = document && hash && words ? { document, hash, words, scene: null } : null;
  return { gravity: "error", message, hint, quotation: "", place, fixes: [] };
}

export function goToRemark({ document, hash, words }: RemarkPlace): void {
  const version = copies.peek().get(document)?.version(hash);
  summons.value = version ? { document, offset: placeOf(words, version).from } : { document, line: words.from.line };
}

export async function mend({ document, hash }: RemarkPlace, { words, wrong, right }: Respelling): Promise<void> {
  await saved();
  const copy = copies.peek().get(document);
  const version = copy?.version(hash);
  if (!copy || !version) return;
  const offset = placeOf(words, version).from;
  if (!(await ask("Respell", { document, offset, wrong, right }).catch(complain))) return;
  await copy.refresh();
  summons.value = { document, offset: offset + right.length };
}
