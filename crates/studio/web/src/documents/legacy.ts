// Typing that could not be saved is left in the browser's storage as the page goes, for the next page to save.

import { ChangeSet, Text } from "@codemirror/state";
import type { Unsaved, Version } from "./copy";

type Stored = { lines: string[]; since: unknown }[];

const slotOf = (document: string) => `footlights.unsaved.${document}`;

/** Leaves some typing, or takes back what was left. */
export function bequeath(document: string, unsaved: Unsaved | undefined): void {
  const versions = [unsaved?.base, unsaved?.sent].filter((version) => version !== undefined);
  const stored: Stored = versions.map(({ text, since }) => ({ lines: text.toJSON(), since: since.toJSON() }));
  try {
    if (unsaved) localStorage.setItem(slotOf(document), JSON.stringify(stored));
    else localStorage.removeItem(slotOf(document));
  } catch {
    // Storage is full or refused. The page has asked already whether to stay.
  }
}

/** It is given only once, so that two pages do not both type it in. */
export function claim(document: string): Unsaved | undefined {
  try {
    const stored: Stored = JSON.parse(localStorage.getItem(slotOf(document)) ?? "[]");
    localStorage.removeItem(slotOf(document));
    const [base, sent] = stored.map(
      (it): Version => ({ text: Text.of(it.lines), since: ChangeSet.fromJSON(it.since) }),
    );
    return base && { base, sent };
  } catch {
    return undefined;
  }
}
