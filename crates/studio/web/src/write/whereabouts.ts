// Where the cursor and the scroll are in each document: kept for the next visit, and moved by a summons.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { summons } from "../documents/shelf";
import { remembered } from "../ui/remembered";
import { goToWords } from "../watch/playhead";
import { caretAt, isPlay, offsetOf, type Leaf } from "./leaf";
import { whileShown } from "./plugin";

/** Offsets in a text. `top` is that of the first line in view. */
interface Whereabouts {
  anchor: number;
  head: number;
  top: number;
  hasFocus: boolean;
}

const kept = remembered<Record<string, Whereabouts>>("write.whereabouts", {});

export function whereabouts(leaf: Leaf): Extension {
  return whileShown((view) => {
    const last = kept.peek()[leaf.name] ?? { anchor: 0, head: 0, top: 0, hasFocus: false };
    const within = (offset: number) => Math.min(offset, view.state.doc.length);
    let top = within(last.top);
    const effects = top > 0 ? EditorView.scrollIntoView(top, { y: "start", yMargin: 0 }) : [];
    view.dispatch({ selection: { anchor: within(last.anchor), head: within(last.head) }, effects });
    if (last.hasFocus || (view.state.doc.length === 0 && leaf.kind === "script")) view.focus();

    // It is noted as it changes, since an editor that is being taken down has no scroll to measure.
    view.scrollDOM.addEventListener("scroll", () => {
      top = view.lineBlockAtHeight(view.scrollDOM.getBoundingClientRect().top - view.documentTop + 1).from;
    });
    function keep() {
      const { anchor, head } = view.state.selection.main;
      kept.value = {
        ...kept.peek(),
        [leaf.name]: { anchor, head, top, hasFocus: view.root.activeElement === view.contentDOM },
      };
    }
    addEventListener("pagehide", keep);
    const stop = effect(
      () => void (summons.value?.document === leaf.name && untracked(() => answerSummons(view, leaf))),
    );
    return () => (stop(), removeEventListener("pagehide", keep), keep());
  });
}

function answerSummons(view: EditorView, leaf: Leaf): void {
  const [place, { doc }] = [summons.value, view.state];
  if (!place) return;
  summons.value = undefined;
  const anchor = "line" in place ? offsetOf({ line: place.line, column: 0 }, doc) : Math.min(place.offset, doc.length);
  const [{ top, bottom }, { scrollTop, clientHeight }] = [view.lineBlockAt(anchor), view.scrollDOM];
  const isInView = top >= scrollTop && bottom + view.documentPadding.top < scrollTop + clientHeight;
  view.dispatch({
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { y: isInView ? "nearest" : "center" }),
  });
  view.focus();
  if (isPlay(leaf)) void goToWords(caretAt(anchor, doc), "offset" in place);
}
