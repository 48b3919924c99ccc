// The page's copy of a document. Typing is saved as soon as can be, and is merged with whatever else has changed the file.

import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";
import { batch, signal } from "@preact/signals";
import { ask, Refused } from "../server/ask";

/** An earlier text, with the changes that lead from it to what the user sees. */
export interface Version {
  text: Text;
  since: ChangeSet;
}

/** All that is needed to save some typing later. */
export interface Unsaved {
  /** What the file was last known to hold. */
  base: Version;
  /** A text that was sent and not acknowledged, and so may be in the file. */
  sent?: Version | undefined;
}

/** What is said of the text comes some keystrokes late, so this many of its latest versions are kept. */
const VERSIONS_KEPT = 24;

export class Copy {
  readonly name: string;
  /** What the user sees. */
  text = Text.empty;
  /** That of what the file was last known to hold. */
  readonly hash = signal("");
  readonly isLoaded = signal(false);
  readonly isSaved = signal(true);
  /** Why the last try at saving failed. */
  readonly refusal = signal<Refused | undefined>(undefined);
  /** They are told of changes that were not made through `edit`. */
  readonly listeners = new Set<(changes: ChangeSet) => void>();

  private base = unchanged(Text.empty);
  private sent: Version | undefined;
  /** By their hashes, with the latest last. */
  private readonly versions = new Map<string, Version>();
  /** The server's latest word on the file, and the revision of the project at which `base` was known to be in it. */
  private news = { hash: "", revision: 0 };
  private revision = 0;
  /** The file must be read again, whatever the news. */
  private isInDoubt = true;
  /** Typing that an earlier page could not save. */
  private legacy: Unsaved | undefined;
  private work: Promise<void> | undefined;

  constructor(name: string, legacy?: Unsaved) {
    this.name = name;
    this.legacy = legacy;
  }

  get unsaved(): Unsaved | undefined {
    return this.legacy ?? (this.base.since.empty && !this.sent ? undefined : { base: this.base, sent: this.sent });
  }

  /** What the text was when it had this hash, if that was lately. */
  version(hash: string): Version | undefined {
    return this.versions.get(hash);
  }

  /** Takes what has been typed in an editor. */
  edit(changes: ChangeSet): void {
    this.advance(changes);
    this.isSaved.value = false;
    void this.settle();
  }

  /** Takes the server's word for what the file held at a revision. */
  hear(hash: string, revision: number): void {
    this.news = { hash, revision };
    void this.settle();
  }

  /** Reads the file again, without waiting for news of it. */
  refresh(): Promise<void> {
    this.isInDoubt = true;
    return this.settle();
  }

  /** Done once the copy and the file agree, or for now cannot. */
  settle(): Promise<void> {
    this.work ??= this.catchUp().finally(() => {
      this.work = undefined;
      if (this.hasWork && !this.refusal.peek()) return this.settle();
      return undefined;
    });
    return this.work;
  }

  /** News of one of its own saves may come after the reply to a later one. */
  private get isBehind(): boolean {
    const hasNews = this.news.revision > this.revision && this.news.hash !== this.hash.peek();
    return hasNews || this.isInDoubt || this.sent !== undefined;
  }

  private get hasWork(): boolean {
    return this.isBehind || !this.base.since.empty;
  }

  private async catchUp(): Promise<void> {
    try {
      while (this.hasWork) await (this.isBehind ? this.merge() : this.save());
      this.refusal.value = undefined;
      this.isSaved.value = true;
    } catch (error) {
      this.refusal.value = Refused.from(error);
    }
  }

  private async save(): Promise<void> {
    const sent = (this.sent = unchanged(this.text));
    try {
      const saved = await ask("SaveText", { document: this.name, base: this.hash.peek(), text: `${sent.text}` });
      this.rebase(sent, saved.hash, saved.revision);
    } catch (error) {
      const { status } = Refused.from(error);
      if (status > 0) this.sent = undefined;
      if (status !== 409) throw error;
      this.isInDoubt = true;
    }
  }

  private async merge(): Promise<void> {
    const { revision } = this.news;
    this.isInDoubt = false;
    const { text, hash } = await ask("AskText", { document: this.name }).catch((error) => {
      this.isInDoubt = true;
      throw error;
    });
    this.inherit(text);
    // What was sent may have been saved after all.
    const known = [this.sent, unchanged(this.text)].find((it) => it?.text.toString() === text) ?? this.base;
    const theirs = changesBetween(known.text, text);
    const arriving = theirs.map(known.since, true);
    const latest = { text: theirs.apply(known.text), since: known.since.map(theirs) };
    this.advance(arriving);
    if (!arriving.empty) this.listeners.forEach((listener) => listener(arriving));
    this.rebase(latest, hash, revision);
  }

  /** Takes up the legacy, unless the file now holds another work altogether under the same name. */
  private inherit(text: string): void {
    const { legacy } = this;
    this.legacy = undefined;
    if (!legacy || !isAkin(legacy.base.text, text)) return;
    [this.base, this.sent] = [legacy.base, legacy.sent];
    this.text = legacy.base.since.apply(legacy.base.text);
    this.isSaved.value = false;
  }

  private advance(changes: ChangeSet): void {
    this.text = changes.apply(this.text);
    for (const version of new Set([this.base, this.sent, ...this.versions.values()])) {
      if (version) version.since = version.since.compose(changes);
    }
  }

  private rebase(base: Version, hash: string, revision: number): void {
    [this.base, this.sent, this.revision] = [base, undefined, Math.max(revision, this.revision)];
    this.versions.delete(hash);
    this.versions.set(hash, base);
    for (const old of [...this.versions.keys()].slice(0, -VERSIONS_KEPT)) this.versions.delete(old);
    batch(() => {
      this.hash.value = hash;
      this.isLoaded.value = true;
    });
  }
}

function unchanged(text: Text): Version {
  return { text, since: ChangeSet.empty(text.length) };
}

function changesBetween(old: Text, text: string): ChangeSet {
  const differences = diff(old.toString(), text, { scanLimit: 5000 });
  const changes = differences.map((it) => ({ from: it.fromA, to: it.toA, insert: text.slice(it.fromB, it.toB) }));
  return ChangeSet.of(changes, old.length, "\n");
}

/** Whether a text still has at least half of an older one's lines. */
function isAkin(old: Text, text: string): boolean {
  const [lines, now] = [old.toJSON().filter((line) => line.trim()), new Set(text.split("\n"))];
  return lines.filter((line) => now.has(line)).length >= Math.floor(lines.length / 2);
}
