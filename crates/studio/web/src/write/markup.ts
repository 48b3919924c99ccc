// Colours what was understood, and sets a screenplay out as one. Only the lines in and near view are asked about.

import { RangeSetBuilder, type EditorState, type Extension, type Line } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import { batch, effect, signal } from "@preact/signals";
import type { Markup, WordKind, WordMark, WrittenForm } from "../protocol";
import { keepAsking } from "../server/answers";
import { colourOf } from "../ui/words";
import { placeOf, versionOf, type Leaf } from "./leaf";
import { replaceable, whileShown } from "./plugin";

/** Lines are asked for so many at a time, with at least as many to spare on either side. */
const BATCH = 80;
/** The kinds that say what a whole line is. The first that a line has wins. */
const LINE_KINDS = ["heading", "transition", "title", "cue", "speech", "parenthetical", "direction"] as const;
type LineKind = (typeof LINE_KINDS)[number];

/** In letters. A longer line is taken for prose. */
const LONGEST_VERSE = 58;

class Space extends WidgetType {
  override toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { textContent: " " });
  }
}
const SPACE = Decoration.replace({ widget: new Space() });

const marks = replaceable<Decoration>();

export function markup(leaf: Leaf): Extension {
  const [first, last] = [signal(1), signal(BATCH)];
  function look({ viewport, state }: EditorView) {
    const batchAt = (offset: number) => Math.floor(state.doc.lineAt(offset).number / BATCH);
    batch(() => {
      first.value = Math.max(1, (batchAt(viewport.from) - 1) * BATCH);
      last.value = (batchAt(viewport.to) + 2) * BATCH;
    });
  }
  const asking = whileShown((view) => {
    look(view);
    const waiting = signal<Markup | undefined>(undefined);
    const request = () => ({ from: first.value, to: last.value });
    const stopAsking = keepAsking("AskMarkup", request, ({ reply }) => (waiting.value = reply));
    const stopShowing = effect(() => {
      const reply = waiting.value;
      const version = reply && versionOf(leaf, reply.hash);
      if (!reply || !version) return;
      waiting.value = undefined;
      const placed = reply.marks.map((mark) => ({ mark, ...placeOf(mark.words, version) }));
      const ranges = placed
        .filter((it) => it.from < it.to)
        .map((it) => decoration(it.mark, reply).range(it.from, it.to));
      marks.replace(view, Decoration.set(ranges, true));
    });
    return () => (stopAsking(), stopShowing());
  });
  const looking = EditorView.updateListener.of((update) => update.viewportChanged && look(update.view));
  const form = EditorView.editorAttributes.compute([marks.field], (state) => ({ "data-form": formOf(state) ?? "" }));
  return [marks.field, EditorView.decorations.from(marks.field), form, layout, asking, looking];
}

function decoration({ kind, person }: WordMark, { form }: Markup): Decoration {
  const attributes: Record<string, string> = person === null ? {} : { style: `color: ${colourOf(person)}` };
  return Decoration.mark({ class: `words-${kind}`, attributes, kind, form });
}

function formOf(state: EditorState): WrittenForm | undefined {
  return state.field(marks.field).iter().value?.spec.form;
}

/** For a narrow page that is only read: runs on the lines that were broken only because a typewriter's page was full. */
export const runningOn = EditorView.decorations.compute([marks.field], (state) => {
  const [{ doc }, breaks] = [state, new Set<number>()];
  if (formOf(state) === "screenplay") return Decoration.none;
  state.field(marks.field).between(0, doc.length, (from, to) => {
    for (let line = doc.lineAt(from); line.to < to; line = doc.line(line.number + 1)) {
      if (line.length > LONGEST_VERSE && doc.line(line.number + 1).length > 0) breaks.add(line.to);
    }
  });
  return Decoration.set(
    [...breaks].map((at) => SPACE.range(at, at + 1)),
    true,
  );
});

/** What the words at a place are, as far as that is known yet. */
export function kindsAt(view: EditorView, from: number, to = from): Set<WordKind> {
  const kinds = new Set<WordKind>();
  view.state.field(marks.field).between(from, to, (_from, _to, mark) => void kinds.add(mark.spec.kind));
  return kinds;
}

/** What a line is. One that is being typed has not been read yet, and is told from its neighbours. */
export function kindOfLine(
  view: EditorView,
  line: Line,
  before = knownKind(view, line.number - 1),
): LineKind | undefined {
  const { doc, selection } = view.state;
  const [known, cursor] = [knownKind(view, line.number), doc.lineAt(selection.main.head).number];
  if (Math.abs(line.number - cursor) > 1 || (known && known !== "direction")) return known;
  const isAfterBlank = line.number === 1 || !doc.line(line.number - 1).text;
  if (cursor === line.number + 1 && isAfterBlank && /^\p{Lu}[\p{Lu}\d '’]*$/u.test(line.text)) return "cue";
  const isAwaited = (before === "cue" || before === "parenthetical") && cursor === line.number;
  if (known || !(isAwaited || (before === "speech" && line.text))) return known;
  return line.text.startsWith("(") ? "parenthetical" : "speech";
}

function knownKind(view: EditorView, number: number): LineKind | undefined {
  const line = number >= 1 ? view.state.doc.line(number) : undefined;
  const kinds = line?.length ? kindsAt(view, line.from, line.to) : undefined;
  // "ADA: Hello." is a speech that needs no setting out.
  if (kinds?.has("cue") && kinds.has("speech")) return "direction";
  return LINE_KINDS.find((kind) => kinds?.has(kind));
}

/** Lines take their indents from the marks on them, so that an indent stays with its words as they are moved. */
const layout = ViewPlugin.define(
  (view) => ({
    decorations: layOut(view),
    update({ view }: ViewUpdate) {
      this.decorations = layOut(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

function layOut(view: EditorView): DecorationSet {
  const [{ doc }, lines] = [view.state, new RangeSetBuilder<Decoration>()];
  if (formOf(view.state) !== "screenplay") return Decoration.none;
  let kind: LineKind | undefined;
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const line = doc.line(number);
    kind = kindOfLine(view, line, kind);
    // Whoever indents by hand has set it out already.
    if (kind && !/^\s\s|^\t/.test(line.text))
      lines.add(line.from, line.from, Decoration.line({ class: `line-${kind}` }));
  }
  return lines.finish();
}
