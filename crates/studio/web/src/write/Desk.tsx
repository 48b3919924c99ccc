import { openSearchPanel } from "@codemirror/search";
import { EditorView } from "@codemirror/view";
import { computed, useSignalEffect } from "@preact/signals";
import { ChevronDown, FileText, Search } from "lucide-preact";
import { useRef } from "preact/hooks";
import { summons } from "../documents/shelf";
import { subject } from "../server/link";
import { Button } from "../ui/Button";
import { MenuButton, MenuItem } from "../ui/Menu";
import { remembered } from "../ui/remembered";
import { useShortcuts } from "../ui/shortcuts";
import { counted } from "../ui/words";
import { editing } from "./editing";
import { leaves, type Leaf } from "./leaf";
import { Page } from "./Page";
import { showReading } from "./reading";
import { remarks } from "./remarks";
import { goToNextRemark, mendAtCursor } from "./underlines";

/** With more documents than this, all but the first two are in a menu. */
const MOST_TABS = 4;

const chosen = remembered("write.leaf", "");
const open = computed(() => leaves.value.find((it) => it.name === chosen.value) ?? leaves.value[0]);

/** The editor, with a tab for each text. */
export function Desk() {
  const desk = useRef<HTMLElement>(null);
  const inEditor = (command: (view: EditorView) => unknown) => () => {
    const view = desk.current && EditorView.findFromDOM(desk.current);
    view?.focus();
    if (view) command(view);
  };
  useSignalEffect(() => void (summons.value && (chosen.value = summons.value.document)));
  useShortcuts([
    { keys: "Mod+F", label: "Find and replace", act: inEditor(openSearchPanel) },
    { keys: "Mod+I", label: "How this sentence is read", act: inEditor(showReading) },
    { keys: "Mod+;", label: "The next note", act: inEditor(goToNextRemark) },
    { keys: "Mod+.", label: "Take the fix on this line", act: inEditor(mendAtCursor) },
  ]);
  const leaf = open.value;
  return (
    <section ref={desk} class="card desk" aria-label="Editor">
      <header>
        <Tabs />
        <Button icon={Search} label="Find and replace" keys="Mod+F" onClick={inEditor(openSearchPanel)} />
      </header>
      {leaf?.kind === "story" && (
        <p class="desk-note">
          {subject.value === "drama"
            ? "The characters improvised this story. To change it, change the drama’s files or the seed."
            : "This is a saved performance, which cannot be changed. To rewrite it, open its script."}
        </p>
      )}
      {leaf && <Page key={leaf.name} leaf={leaf} extensions={editing} />}
    </section>
  );
}

function Tabs() {
  const all = leaves.value;
  const others = all.length > MOST_TABS ? all.slice(2) : [];
  const tabs = all.filter((leaf) => !others.includes(leaf) || leaf === open.value);
  return (
    <>
      <div class="tabs" role="tablist" aria-label="Files">
        {tabs.map((leaf) => (
          <button
            type="button"
            role="tab"
            title={leaf.name}
            aria-selected={leaf === open.value}
            onClick={() => (chosen.value = leaf.name)}
          >
            <span>{leaf.title}</span>
            {warningsIn(leaf) > 0 && <i title={counted(warningsIn(leaf), "warning")} />}
          </button>
        ))}
      </div>
      {others.length > 0 && (
        <MenuButton icon={ChevronDown} label="The other files" face={counted(others.length, "file")}>
          {others.map((leaf) => (
            <MenuItem
              icon={FileText}
              detail={warningsIn(leaf) > 0 ? counted(warningsIn(leaf), "warning") : ""}
              onClick={() => (chosen.value = leaf.name)}
            >
              {leaf.title}
            </MenuItem>
          ))}
        </MenuButton>
      )}
      <span class="spacer" />
    </>
  );
}

function warningsIn({ name }: Leaf): number {
  return remarks.value.filter((it) => it.gravity !== "note" && it.place?.document === name).length;
}
