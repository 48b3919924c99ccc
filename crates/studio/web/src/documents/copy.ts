// The page's copy of a document. Typing is saved as soon as can be, and is merged with whatever else has changed the file.

import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import { ask, Refused } from "../server/ask";

export class Copy {
  readonly name: string;
  /** What the user sees. */
  text = Text.empty;
  readonly isLoaded = signal(false);
  readonly isSaved = signal(true);
  /** Why the last try at saving failed. */
  readonly refusal = signal<Refused | undefined>(undefined);
  /** They are told of changes that were not made through `edit`. */
  readonly listeners = new Set<(changes: ChangeSet) => void>();

  /** What the file was last known to hold, and what has been typed since. */
  private base = { text: Text.empty, hash: "" };
  private unsaved = ChangeSet.empty(0);
  /** A text that was sent and not acknowledged, and so may be in the file; with what has been typed since. */
  private sent: { text: Text; since: ChangeSet } | undefined;
  private isBehind = false;
  private work: Promise<void> | undefined;

  constructor(name: string) {
    this.name = name;
  }

  edit(changes: ChangeSet): void {
    this.text = changes.apply(this.text);
    this.unsaved = this.unsaved.compose(changes);
    if (this.sent) this.sent.since = this.sent.since.compose(changes);
    this.isSaved.value = false;
    void this.settle();
  }

  /** Takes the server's word for what the file now holds. */
  hear(hash: string): void {
    this.isBehind = hash !== this.base.hash;
    void this.settle();
  }

  /** Done once the copy and the file agree, or for now cannot. */
  settle(): Promise<void> {
    this.work ??= this.catchUp().finally(() => {
      this.work = undefined;
      if (this.hasWork && !this.refusal.peek()) void this.settle();
    });
    return this.work;
  }

  private get hasWork(): boolean {
    return this.isBehind || !this.unsaved.empty || this.sent !== undefined;
  }

  private async catchUp(): Promise<void> {
    try {
      while (this.hasWork) await (this.isBehind || this.sent ? this.merge() : this.save());
      this.refusal.value = undefined;
      this.isSaved.value = true;
    } catch (error) {
      this.refusal.value = Refused.from(error);
    }
  }

  private async save(): Promise<void> {
    const sent = (this.sent = { text: this.text, since: ChangeSet.empty(this.text.length) });
    try {
      const { hash } = await ask("SaveText", { document: this.name, base: this.base.hash, text: `${sent.text}` });
      this.acknowledge(hash);
      // Its own news may have come before the reply. If the news was of another change, the server will tell it again.
      this.isBehind = false;
    } catch (error) {
      const { status } = Refused.from(error);
      if (status > 0) this.sent = undefined;
      if (status !== 409) throw error;
      this.isBehind = true;
    }
  }

  private acknowledge(hash: string): void {
    if (!this.sent) return;
    [this.base, this.unsaved] = [{ text: this.sent.text, hash }, this.sent.since];
    this.sent = undefined;
  }

  private async merge(): Promise<void> {
    this.isBehind = false;
    const { text, hash } = await ask("AskText", { document: this.name }).catch((error) => {
      this.isBehind = true;
      throw error;
    });
    if (text === this.sent?.text.toString()) return this.acknowledge(hash);
    this.sent = undefined;
    const theirs = changesBetween(this.base.text, text);
    const arriving = theirs.map(this.unsaved, true);
    [this.base, this.unsaved] = [{ text: theirs.apply(this.base.text), hash }, this.unsaved.map(theirs)];
    this.text = arriving.apply(this.text);
    if (!arriving.empty) this.listeners.forEach((listener) => listener(arriving));
    this.isLoaded.value = true;
  }
}

function changesBetween(old: Text, text: string): ChangeSet {
  const differences = diff(old.toString(), text, { scanLimit: 5000 });
  const changes = differences.map((it) => ({ from: it.fromA, to: it.toA, insert: text.slice(it.fromB, it.toB) }));
  return ChangeSet.of(changes, old.length, "\n");
}
