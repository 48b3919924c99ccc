import { useSignal } from "@preact/signals";
import { FileDown } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { project } from "../server/link";
import { complain } from "../ui/notices";
import { bringIn } from "./opening";

const EVENTS = ["dragenter", "dragover", "dragleave", "drop"] as const;

/** Takes a file that is dropped anywhere on the page. */
export function DropZone() {
  // How many elements the file has entered and not yet left.
  const depth = useSignal(0);
  useEffect(() => {
    function follow(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The browser would leave the page to show the file, and the editor would paste it in.
      event.preventDefault();
      event.stopPropagation();
      const by = { dragenter: 1, dragleave: -1, drop: -Infinity }[event.type] ?? 0;
      depth.value = Math.max(0, depth.peek() + by);
      if (event.type === "drop") receive(event.dataTransfer);
    }
    EVENTS.forEach((name) => addEventListener(name, follow, true));
    return () => EVENTS.forEach((name) => removeEventListener(name, follow, true));
  }, []);
  if (depth.value === 0) return null;
  return (
    <div class="drop-zone">
      <div>
        <FileDown size={36} strokeWidth={1.5} aria-hidden />
        <h2>Drop it to open it</h2>
        <p class="faint">A copy goes into the folder “{project.value?.folder}”, and nothing there is replaced.</p>
      </div>
    </div>
  );
}

function receive({ files, items }: DataTransfer): void {
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    complain("a folder cannot be dropped; move it into the studio's folder, and open it from the file menu");
  } else if (files.length > 1) {
    complain("drop one script at a time");
  } else if (files[0]) {
    void bringIn(files[0]);
  }
}
