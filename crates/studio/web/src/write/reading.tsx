// Shows what a sentence was taken to ask for, under the pointer or at the cursor.

import { EditorSelection, type Extension, type Transaction } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hasHoverTooltips, hoverTooltip, keymap } from "@codemirror/view";
import type { EditorView, Tooltip } from "@codemirror/view";
import { Captions, CircleHelp, Sofa, Video } from "lucide-preact";
import { saved } from "../documents/shelf";
import type { ReadDeed, SentenceReading } from "../protocol";
import { ask } from "../server/ask";
import { capitalised, colourOf } from "../ui/words";
import { caretAt, offsetOf } from "./leaf";
import { drawn } from "./plugin";

export function readings(): Extension {
  const escape = (view: EditorView) =>
    hasHoverTooltips(view.state) && (view.dispatch({ effects: closeHoverTooltips }), true);
  return [hoverTooltip(readingAt, { hideOnChange: true, hoverTime: 450 }), keymap.of([{ key: "Escape", run: escape }])];
}

/** With any remark that there is at the cursor. */
export function showReading(view: EditorView): void {
  const until = (change: Transaction) => change.docChanged || change.selection !== undefined;
  const { head } = view.state.selection.main;
  activateHover(view, head, /\S/.test(view.state.sliceDoc(head, head + 1)) ? 1 : -1, { until });
}

async function readingAt(view: EditorView, offset: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  await saved();
  const reading = await ask("AskSentence", { caret: caretAt(offset, doc) }).catch(() => null);
  if (!reading || view.state.doc !== doc) return null;
  const [from, to] = [offsetOf(reading.words.from, doc), offsetOf(reading.words.to, doc)];
  // It hangs from the row that is pointed at, since a long sentence may start out of view.
  const rowStart = view.moveToLineBoundary(EditorSelection.cursor(offset), false).head;
  const pos = Math.min(offset, Math.max(from, rowStart));
  return { pos, end: Math.max(to, offset), create: () => ({ dom: drawn(<Reading {...reading} />, "reading") }) };
}

function Reading({ deeds, camera, unread, isCaptioned, things }: SentenceReading) {
  const isIdle = deeds.length + camera.length + unread.length === 0 && !isCaptioned;
  return (
    <ul aria-label="How this sentence is read">
      {camera.map((order) => (
        <li>
          <Video size={14} aria-label="Camera" />
          <span>{capitalised(order)}</span>
        </li>
      ))}
      {deeds.map((deed) => (
        <Deed {...deed} />
      ))}
      {unread.map((words) => (
        <li class="faint">
          <CircleHelp size={14} />
          <span>Not read: “{words}”</span>
        </li>
      ))}
      {isCaptioned && (
        <li class="faint">
          <Captions size={14} />
          <span>Shown as a caption</span>
        </li>
      )}
      {isIdle && (
        <li class="faint">
          <Sofa size={14} />
          <span>A description{things.length > 0 ? `, of: ${things.join(", ")}` : ", with nothing to act"}</span>
        </li>
      )}
    </ul>
  );
}

function Deed({ who, person, action, target, notes }: ReadDeed) {
  const color = person === null ? undefined : colourOf(person);
  return (
    <li>
      <i style={{ color }} />
      <span>
        {who && <b style={{ color }}>{capitalised(who)} </b>}
        <strong>{action}</strong> {target} {notes.length > 0 && <small>{notes.join(" · ")}</small>}
      </span>
    </li>
  );
}
