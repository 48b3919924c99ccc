import { Share } from "lucide-preact";
import { Button } from "../ui/Button";
import { useShortcuts } from "../ui/shortcuts";
import "./export.css";
import { ExportDialog } from "./ExportDialog";
import { inHand, isOpen } from "./jobs";

export function ExportMenu() {
  useShortcuts([{ keys: "Mod+E", label: "Export", act: open }]);
  return (
    <>
      <Button icon={Share} label="Export" keys="Mod+E" look="outlined" class="export-button" onClick={open}>
        Export
        <Gauge />
      </Button>
      {isOpen.value && <ExportDialog onClose={() => (isOpen.value = false)} />}
    </>
  );
}

/** Shows from any view that something is being made. */
function Gauge() {
  const state = inHand.value[0]?.state;
  if (!state) return null;
  const share = state.kind === "running" ? state.share : null;
  return <span class="export-meter" data-is-vague={share === null} style={{ "--share": share ?? 0 }} />;
}

function open(): void {
  isOpen.value = true;
}
