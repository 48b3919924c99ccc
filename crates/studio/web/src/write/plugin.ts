// What the editor's extensions share.

import { RangeSet, StateEffect, StateField, type Extension, type RangeValue } from "@codemirror/state";
import { ViewPlugin, type EditorView } from "@codemirror/view";
import { render, type ComponentChild } from "preact";

/** Runs `start` for each editor once that can be changed, and what it returns when the editor goes. */
export function whileShown(start: (view: EditorView) => () => void): Extension {
  return ViewPlugin.define((view) => {
    let [stop, isGone] = [() => {}, false];
    queueMicrotask(() => void (isGone || (stop = start(view))));
    return { destroy: () => ((isGone = true), stop()) };
  });
}

/** Ranges that are replaced all at once, and until then move with the text that they are on. */
export function replaceable<T extends RangeValue>() {
  const replacement = StateEffect.define<RangeSet<T>>();
  const field = StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) => effects.find((it) => it.is(replacement))?.value ?? ranges.map(changes),
  });
  return {
    field,
    replace: (view: EditorView, ranges: RangeSet<T>) => view.dispatch({ effects: replacement.of(ranges) }),
  };
}

/** For CodeMirror, which takes elements. What is drawn never changes. */
export function drawn(content: ComponentChild, className = ""): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className });
  render(content, element);
  return element;
}
