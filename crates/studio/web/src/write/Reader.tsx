import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ScrollText } from "lucide-preact";
import { staged } from "../server/link";
import { Empty, Panel } from "../ui/Panel";
import { following } from "./following";
import { isPlay, leaves, type Leaf } from "./leaf";
import { markup, runningOn } from "./markup";
import { Page } from "./Page";

/** The play's words, lit as they are played. A click on a line goes there. */
export function Reader() {
  const leaf = leaves.value.find(isPlay);
  return (
    <Panel title={leaf?.title ?? "Script"} class="reader">
      {leaf && staged.value !== undefined ? (
        <Page leaf={leaf} extensions={reading} />
      ) : (
        <Empty icon={ScrollText} title="Nothing to follow yet">
          The words are lit here as they are played.
        </Empty>
      )}
    </Panel>
  );
}

function reading(leaf: Leaf): Extension {
  const label = EditorView.contentAttributes.of({ "aria-label": "The words of the play", role: "document" });
  return [markup(leaf), runningOn, following({ isWritten: false }), EditorView.editable.of(false), label];
}
