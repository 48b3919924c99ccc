import { useSignal } from "@preact/signals";
import {
  Check,
  Clapperboard,
  Compass,
  DoorOpen,
  Drama,
  Keyboard,
  Move,
  PenLine,
  Redo2,
  Undo2,
  Users,
} from "lucide-preact";
import { isAllSaved, retrace, saved, savingRefusal } from "../documents/shelf";
import { ExportMenu } from "../export/ExportMenu";
import { FileMenu } from "../project/FileMenu";
import { connection, project, subject } from "../server/link";
import { Button } from "../ui/Button";
import { keycaps, useShortcuts } from "../ui/shortcuts";
import { capitalised } from "../ui/words";
import { Help } from "./Help";
import mark from "./mark.svg";
import { ThemeButton } from "./ThemeButton";
import { show, view, VIEWS } from "./view";

const ICONS = {
  write: PenLine,
  watch: Clapperboard,
  correct: Move,
  cast: Users,
  rehearse: Drama,
  host: DoorOpen,
  map: Compass,
};

export function Header() {
  const isHelping = useSignal(false);
  const isOpen = subject.value !== "nothing";
  useShortcuts([
    ...VIEWS.map((it, index) => ({ keys: `Alt+${index + 1}`, label: capitalised(it), act: () => show(it) })),
    { keys: "Mod+Z", label: "Undo", act: () => retrace("back") },
    { keys: "Mod+Shift+Z", label: "Redo", act: () => retrace("forward") },
    { keys: "Mod+Y", act: () => retrace("forward") },
    { keys: "Mod+S", act: saved },
    { keys: "?", label: "This list", act: () => (isHelping.value = true) },
  ]);
  return (
    <header class="masthead">
      <div>
        <img src={mark} alt="Footlights" width={26} height={26} />
        <FileMenu />
        {isOpen && <Saving />}
      </div>
      <nav aria-label="Views">{isOpen && VIEWS.map((it, index) => <Tab to={it} keys={`Alt+${index + 1}`} />)}</nav>
      <div>
        {isOpen && <Retracing />}
        <ThemeButton />
        <Button icon={Keyboard} label="Keyboard shortcuts" keys="?" onClick={() => (isHelping.value = true)} />
        {isOpen && <ExportMenu />}
      </div>
      {isHelping.value && <Help onClose={() => (isHelping.value = false)} />}
    </header>
  );
}

function Tab({ to, keys }: { to: keyof typeof ICONS; keys: string }) {
  const [Icon, name] = [ICONS[to], capitalised(to)];
  return (
    <a
      href={`#${to}`}
      aria-label={name}
      aria-current={view.value === to}
      title={`${name} (${keycaps(keys).join("+")})`}
    >
      <Icon size={16} aria-hidden />
      <span>{name}</span>
    </a>
  );
}

function Retracing() {
  const { undo, redo } = project.value ?? {};
  const label = (verb: string, what?: string | null) => (what ? `${verb} ${what}` : verb);
  return (
    <>
      <Button icon={Undo2} label={label("Undo", undo)} keys="Mod+Z" disabled={!undo} onClick={() => retrace("back")} />
      <Button
        icon={Redo2}
        label={label("Redo", redo)}
        keys="Mod+Shift+Z"
        disabled={!redo}
        onClick={() => retrace("forward")}
      />
    </>
  );
}

function Saving() {
  const isStuck = connection.value !== "open" || savingRefusal.value;
  const state = isAllSaved.value ? "saved" : isStuck ? "unsaved" : "saving";
  return (
    <span class="saving" data-state={state}>
      {state === "saved" && <Check size={14} aria-hidden />}
      {{ saved: "Saved", saving: "Saving", unsaved: "Not saved" }[state]}
    </span>
  );
}
