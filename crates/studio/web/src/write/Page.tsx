import { Annotation, EditorState, Text, type ChangeSet, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { copyOf, type Leaf } from "./leaf";
import "./page.css";

/** It marks a change that the copy has already. */
export const arriving = Annotation.define<true>();

interface PageProps {
  leaf: Leaf;
  /** It is called when the leaf's text has been loaded. */
  extensions: (leaf: Leaf) => Extension;
}

/** A leaf in CodeMirror, kept the same as its copy both ways. */
export function Page({ leaf, extensions }: PageProps) {
  const parent = useRef<HTMLDivElement>(null);
  const [{ source }, copy] = [leaf, copyOf(leaf)];
  const isReady = copy?.isLoaded.value ?? true;

  useLayoutEffect(() => {
    if (!parent.current || !isReady) return undefined;
    const saving = EditorView.updateListener.of(({ transactions }) => {
      for (const it of transactions) if (it.docChanged && !it.annotation(arriving)) copy?.edit(it.changes);
    });
    const doc = source instanceof Text ? source : source.text;
    const state = EditorState.create({ doc, extensions: [saving, EditorView.lineWrapping, extensions(leaf)] });
    const view = new EditorView({ state, parent: parent.current });
    const receive = (changes: ChangeSet) => view.dispatch({ changes, annotations: arriving.of(true) });
    copy?.listeners.add(receive);
    return () => (copy?.listeners.delete(receive), view.destroy());
  }, [source, isReady]);

  return <div ref={parent} class="leaf" data-kind={leaf.kind} />;
}
