import { useSignal } from "@preact/signals";
import { ChevronDown, Dices, FilePlus, FolderOpen, LayoutGrid, RotateCcw, Upload } from "lucide-preact";
import { ask } from "../server/ask";
import { project, subject } from "../server/link";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { MenuButton, MenuItem } from "../ui/Menu";
import { complain, tell } from "../ui/notices";
import { keycaps, useShortcuts } from "../ui/shortcuts";
import { Examples } from "./Examples";
import { FolderList, useFolder } from "./FolderList";
import { NewScript } from "./NewScript";
import { opening, pickFile } from "./opening";

const DIALOGS = { folder: FolderDialog, examples: ExamplesDialog, blank: NewScript };

/** The name of what is open, and the ways to something else. */
export function FileMenu() {
  return subject.value === "nothing" ? <strong class="wordmark">Footlights</strong> : <OpenFileMenu />;
}

function OpenFileMenu() {
  const dialog = useSignal<keyof typeof DIALOGS | undefined>(undefined);
  useShortcuts([{ keys: "Mod+O", label: "Open another file", act: () => (dialog.value = "folder") }]);
  const Shown = dialog.value && DIALOGS[dialog.value];
  const name = project.value?.name ?? "";
  const face = (
    <>
      <span>{opening.value === undefined ? name.slice(name.lastIndexOf("/") + 1) : "Opening…"}</span>
      <ChevronDown size={14} aria-hidden />
    </>
  );
  return (
    <>
      <MenuButton class="file-menu" label={`File: ${name}`} face={face}>
        <MenuItem icon={FolderOpen} detail={keycaps("Mod+O").join("+")} onClick={() => (dialog.value = "folder")}>
          Open another…
        </MenuItem>
        <MenuItem icon={FilePlus} onClick={() => (dialog.value = "blank")}>
          Start a blank page…
        </MenuItem>
        <MenuItem icon={LayoutGrid} onClick={() => (dialog.value = "examples")}>
          Start from an example…
        </MenuItem>
        <MenuItem icon={Upload} onClick={pickFile}>
          Bring in a script…
        </MenuItem>
        {subject.value !== "performance" && <Seeds />}
      </MenuButton>
      {Shown && <Shown onClose={() => (dialog.value = undefined)} />}
    </>
  );
}

function Seeds() {
  const seed = project.value?.seed ?? 0;
  const noun = subject.value === "drama" ? "story" : "cast";
  // The command line takes larger numbers than a page can count in.
  const isExact = Number.isSafeInteger(seed + 1);
  const reseed = (to: number) =>
    ask("Reseed", { seed: to }).then(() => tell(`--seed ${to} gives this ${noun} on the command line too`), complain);
  return (
    <>
      <hr />
      <h3>
        This {noun} is from seed {seed}
      </h3>
      <MenuItem icon={Dices} onClick={() => reseed(isExact ? seed + 1 : 0)}>
        Another {noun}
      </MenuItem>
      <MenuItem icon={RotateCcw} disabled={seed === 0 || !isExact} onClick={() => reseed(seed - 1)}>
        The {noun} before
      </MenuItem>
    </>
  );
}

function FolderDialog({ onClose }: { onClose: () => void }) {
  const entries = useFolder();
  const elsewhere = (
    <Button icon={Upload} look="outlined" onClick={() => (onClose(), pickFile())}>
      Bring in a script from elsewhere
    </Button>
  );
  return (
    <Dialog
      title={`In the folder “${project.value?.folder}”`}
      class="folder-dialog"
      onClose={onClose}
      actions={elsewhere}
    >
      {entries && entries.length > 0 && <FolderList entries={entries} onOpened={onClose} />}
      {entries?.length === 0 && <p class="bare-folder">There are no other scripts here yet.</p>}
    </Dialog>
  );
}

function ExamplesDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Start from an example" class="examples-dialog" onClose={onClose}>
      <Examples onOpened={onClose} />
    </Dialog>
  );
}
