import { useSignal } from "@preact/signals";
import { Clapperboard, Drama, FileText } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { FolderEntry } from "../protocol";
import { ask } from "../server/ask";
import { connection, project } from "../server/link";
import { openFile, opening } from "./opening";

const SORTS = {
  script: { icon: FileText, label: "" },
  nothing: { icon: FileText, label: "" },
  drama: { icon: Drama, label: "Drama" },
  performance: { icon: Clapperboard, label: "Performance" },
};
/** A list of more than this many can be searched. */
const FEW = 8;

/** What there is to open. It is asked again when the user comes back from another window, where they may have added to it. */
export function useFolder(): FolderEntry[] | undefined {
  const entries = useSignal<FolderEntry[] | undefined>(undefined);
  useEffect(() => {
    // The banner tells of a server that is away.
    const refresh = () => ask("AskFolder", {}).then((reply) => (entries.value = reply), Boolean);
    void refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [connection.value]);
  return entries.value;
}

export function FolderList({ entries, onOpened }: { entries: FolderEntry[]; onOpened?: () => void }) {
  const sought = useSignal("");
  const shown = entries.filter(({ name }) => name.toLowerCase().includes(sought.value.trim().toLowerCase()));
  return (
    <div class="folder-list">
      {entries.length > FEW && (
        <input
          class="input"
          type="search"
          aria-label="Find a file"
          placeholder="Find a file"
          onInput={(event) => (sought.value = event.currentTarget.value)}
        />
      )}
      <ul>
        {shown.map((entry) => (
          <li key={entry.name}>
            <Entry {...entry} onClick={async () => (await openFile(entry.name)) && onOpened?.()} />
          </li>
        ))}
      </ul>
      {shown.length === 0 && <p class="faint">No file here has that in its name.</p>}
    </div>
  );
}

function Entry({ name, subject, modified, onClick }: FolderEntry & { onClick: () => unknown }) {
  const { icon: Icon, label } = SORTS[subject];
  const path = name || (project.value?.folder ?? "");
  const cut = path.lastIndexOf("/") + 1;
  const isOpen = path === project.value?.name;
  return (
    <button type="button" title={path} aria-current={isOpen} aria-busy={opening.value === name} onClick={onClick}>
      <Icon size={16} aria-hidden />
      <span>
        <span class="faint">{path.slice(0, cut)}</span>
        {path.slice(cut)}
      </span>
      <small>{[label, isOpen ? "open" : ago(modified)].filter(Boolean).join(" · ")}</small>
    </button>
  );
}

function ago(seconds: number): string {
  const minutes = Math.max(0, Date.now() / 1000 - seconds) / 60;
  const words = new Intl.RelativeTimeFormat("en-GB", { numeric: "auto" });
  if (minutes < 1) return "just now";
  if (minutes < 60) return words.format(-Math.floor(minutes), "minute");
  if (minutes < 24 * 60) return words.format(-Math.floor(minutes / 60), "hour");
  return new Date(seconds * 1000).toLocaleDateString("en-GB", { dateStyle: "medium" });
}
