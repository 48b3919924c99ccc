// Underlines the words that there is a remark on, and marks the lines that have pins.

import { forEachDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { RangeSet, type Extension } from "@codemirror/state";
import { gutter, GutterMarker, type EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import { Pin } from "lucide-preact";
import { summons } from "../documents/shelf";
import type { PinInMargin, Remark } from "../protocol";
import { sentence } from "../ui/words";
import { leaves, offsetOf, placeOf, versionOf, type Leaf } from "./leaf";
import { drawn, replaceable, whileShown } from "./plugin";
import { showReading } from "./reading";
import { isTyping, mend, remarks, report } from "./remarks";

export function underlines(leaf: Leaf): Extension {
  return whileShown((view) =>
    effect(() => {
      if (isTyping.value) return;
      const own = remarks.value.flatMap((remark) => underline(remark, leaf));
      view.dispatch(setDiagnostics(view.state, own));
    }),
  );
}

function underline({ gravity, message, hint, place, fixes }: Remark, leaf: Leaf): Diagnostic[] {
  const version = place?.document === leaf.name && versionOf(leaf, place.hash);
  if (!place || !version) return [];
  const words = (
    <>
      <p>{sentence(message)}</p>
      {hint && <p class="faint">{sentence(hint)}</p>}
    </>
  );
  return [
    {
      ...placeOf(place.words, version),
      severity: gravity === "note" ? "info" : gravity,
      message,
      renderMessage: () => drawn(words),
      actions: fixes.map((fix) => ({ name: `Change to “${fix.right}”`, apply: () => mend(place, fix) })),
    },
  ];
}

export function goToNextRemark(view: EditorView): void {
  const starts: number[] = [];
  forEachDiagnostic(view.state, (_, from) => starts.push(from));
  const anchor = starts.find((from) => from > view.state.selection.main.head) ?? starts[0];
  if (anchor === undefined) return;
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
  showReading(view);
}

/** Takes the first fix that there is on the cursor's line. */
export function mendAtCursor(view: EditorView): void {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const found: Diagnostic[] = [];
  forEachDiagnostic(view.state, (it, from, to) => from <= line.to && to >= line.from && found.push(it));
  found.flatMap((it) => it.actions ?? [])[0]?.apply(view, line.from, line.to);
}

const pins = replaceable<GutterMarker>();

export function pinMarks(leaf: Leaf): Extension {
  const marking = whileShown((view) =>
    effect(() => {
      const version = report.value && versionOf(leaf, report.value.hash);
      if (isTyping.value || !report.value || !version) return;
      const marks = report.value.pins.map((pin) => {
        const offset = version.since.mapPos(offsetOf({ line: pin.line, column: 0 }, version.text), 1);
        return new PinMark(pin).range(view.state.doc.lineAt(offset).from);
      });
      pins.replace(view, RangeSet.of(marks, true));
    }),
  );
  return [pins.field, gutter({ class: "pin-margin", markers: (view) => view.state.field(pins.field) }), marking];
}

class PinMark extends GutterMarker {
  private readonly pin: PinInMargin;

  constructor(pin: PinInMargin) {
    super();
    this.pin = pin;
  }

  override eq({ pin }: PinMark): boolean {
    return pin.subject === this.pin.subject && pin.setFileLine === this.pin.setFileLine;
  }

  override toDOM(): HTMLElement {
    const { subject, setFileLine: line } = this.pin;
    function show() {
      const set = leaves.peek().find((it) => it.kind === "set");
      summons.value = set && { document: set.name, line };
    }
    return drawn(
      <button
        type="button"
        tabIndex={-1}
        title={`Pinned: ${subject}. Click for line ${line} of the set file.`}
        onClick={show}
      >
        <Pin size={13} />
      </button>,
    );
  }
}
