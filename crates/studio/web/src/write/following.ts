// Keeps the script and the stage together: each goes where the other is.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { computed, effect, untracked } from "@preact/signals";
import { clock, currentCue, goToWords, isPlaying, programme, scene } from "../watch/playhead";
import { caretAt } from "./leaf";
import { arriving } from "./Page";
import { replaceable, whileShown } from "./plugin";

/** Milliseconds after the user has scrolled or pressed a key for which the page is left where it is. */
const HANDS_OFF = 3000;
// Where lines are run on, only the words can be lit. The style sheet shows one or the other.
const LIT_LINE = Decoration.line({ class: "line-lit" });
const LIT_WORDS = Decoration.mark({ class: "words-lit" });

// These are numbers, so that nothing is done for a cue sheet that is new but says the same.
const firstLit = computed(() => currentCue.value?.words.from.line ?? programme.value?.scenes[scene.value]?.line);
const lastLit = computed(() => currentCue.value?.words.to.line ?? firstLit.value);

const light = replaceable<Decoration>();

/** A script that is being written opens where it was left; one that is only read opens at the playhead. */
export function following({ isWritten }: { isWritten: boolean }): Extension {
  let handledAt = -Infinity;
  const handled = () => void (handledAt = performance.now());

  const lighting = whileShown((view) => {
    let isOpening = isWritten;
    const stop = effect(() => {
      const [first, last, isRunning] = [firstLit.value, lastLit.value, isPlaying.value];
      const { doc } = view.state;
      // A writer has the cursor to show where they are.
      if (!first || !last || last > doc.lines || (isWritten && view.hasFocus && !isRunning)) {
        return light.replace(view, Decoration.none);
      }
      const lines = Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index));
      const ranges = lines.flatMap(({ from, to }) =>
        from < to ? [LIT_LINE.range(from), LIT_WORDS.range(from, to)] : [],
      );
      light.replace(view, Decoration.set(ranges, true));
      // What is first lit is only where the playhead was left.
      if (!(isOpening && !isRunning) && performance.now() - handledAt > HANDS_OFF)
        bringIntoView(view, doc.line(first).from);
      isOpening &&= !currentCue.peek();
    });
    // Pressing play, or choosing a scene, hands the page back.
    const stopListening = effect(() => void (isPlaying.value, scene.value, view.hasFocus || (handledAt = -Infinity)));
    const events = ["wheel", "touchmove", "pointerdown"];
    events.forEach((event) => view.scrollDOM.addEventListener(event, handled, { passive: true }));
    return () => (stop(), stopListening());
  });

  const typing = EditorView.updateListener.of(({ view, state, transactions }) => {
    if (!transactions.some((it) => it.docChanged && !it.annotation(arriving))) return;
    handled();
    untracked(() => clock.pause());
    void goToWords(caretAt(state.selection.main.head, state.doc), true);
    if (state.field(light.field).size > 0) light.replace(view, Decoration.none);
  });

  const clicking = EditorView.domEventObservers({
    click({ clientX: x, clientY: y }, view) {
      // A drag or a double click chooses words, and is not meant for the stage.
      if (!view.state.selection.main.empty) return;
      void goToWords(caretAt(view.posAtCoords({ x, y }, false), view.state.doc), false);
    },
  });
  return [light.field, EditorView.decorations.from(light.field), lighting, typing, clicking];
}

/** The page is turned when the line nears its foot, since text that creeps at every line is hard to read. */
function bringIntoView(view: EditorView, offset: number): void {
  const [place, page] = [view.coordsAtPos(offset), view.scrollDOM.getBoundingClientRect()];
  if (place && place.top >= page.top && place.bottom <= page.top + page.height * 0.8) return;
  view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "start", yMargin: page.height * 0.2 }) });
}
