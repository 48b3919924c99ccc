// Puts together the editor for each kind of text.

import { insertNewline, standardKeymap, toggleComment } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { retrace } from "../documents/shelf";
import { completion } from "./completion";
import { following } from "./following";
import type { Leaf } from "./leaf";
import { markup } from "./markup";
import { arriving } from "./Page";
import { drawn } from "./plugin";
import { readings } from "./reading";
import { noteKeystroke } from "./remarks";
import { pinMarks, underlines } from "./underlines";
import { whereabouts } from "./whereabouts";

export function editing(leaf: Leaf): Extension {
  const own = leaf.kind === "story" ? story : leaf.kind === "script" ? script : settings;
  return [
    own(leaf),
    whereabouts(leaf),
    // The line that is being typed is kept off the foot of the page.
    EditorView.scrollMargins.of(({ scrollDOM }) => ({ bottom: Math.min(120, scrollDOM.clientHeight / 4) })),
    search({ top: true }),
    EditorState.phrases.of(PHRASES),
    keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }, ...standardKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": leaf.title }),
  ];
}

const PHRASES = {
  next: "Next",
  previous: "Previous",
  all: "All",
  "match case": "Match case",
  regexp: "Pattern",
  "by word": "Whole words",
  replace: "Replace",
  "replace all": "Replace all",
  Replace: "Replace with",
  close: "Close",
};

function story(leaf: Leaf): Extension {
  const readOnly = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })];
  return [markup(leaf), following({ isWritten: false }), readOnly];
}

function script(leaf: Leaf): Extension {
  const blank = placeholder(() => drawn(<BlankScript />, "blank-leaf"));
  return [markup(leaf), following({ isWritten: true }), completion(), readings(), pinMarks(leaf), writing(leaf), blank];
}

function settings(leaf: Leaf): Extension {
  const blank = leaf.kind === "set" ? placeholder(() => drawn(<BlankSetFile />, "blank-leaf")) : [];
  const comments = keymap.of([{ key: "Mod-/", run: toggleComment }]);
  return [TOML, lineNumbers(), highlightActiveLine(), comments, writing(leaf), blank];
}

function writing(leaf: Leaf): Extension {
  const keystrokes = EditorView.updateListener.of(({ transactions }) => {
    if (transactions.some((it) => it.docChanged && !it.annotation(arriving))) noteKeystroke();
  });
  // The browser's own menus and gestures undo from the studio's one history too.
  const history = EditorView.domEventHandlers({
    beforeinput({ inputType }) {
      if (!inputType.startsWith("history")) return false;
      void retrace(inputType === "historyUndo" ? "back" : "forward");
      return true;
    },
  });
  return [keystrokes, history, underlines(leaf)];
}

const TOML = [
  StreamLanguage.define(toml),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
      { tag: tags.atom, color: "var(--accent)", fontWeight: "700" },
      { tag: tags.string, color: "var(--good)" },
      { tag: tags.number, color: "var(--note)" },
    ]),
  ),
];

function BlankScript() {
  return (
    <>
      <p>Write a scene, and it is played as you type. Plain sentences will do, or a script such as this:</p>
      <pre>{`INT. STUDY - DAY

Ada sits by the window. Ben comes in with a letter.

BEN
This has just come for you.

He gives it to her.`}</pre>
    </>
  );
}

function BlankSetFile() {
  return (
    <>
      <p>
        The set file holds what you decide as director, and the script is left as it is. Whatever you drag in Correct or
        choose in Cast is written here. You can type in it too:
      </p>
      <pre>{`pace = "fast"
period = "victorian"

[[character]]
name = "ADA"
looks = "a tall woman in a green gown"`}</pre>
    </>
  );
}
