import { TriangleAlert, Unplug } from "lucide-preact";
import { savingRefusal, saved, summons } from "../documents/shelf";
import { connection, status } from "../server/link";
import { Button } from "../ui/Button";
import { explained } from "../ui/words";
import { show } from "./view";

/** The one thing that most needs mending, if anything does. */
export function Banner() {
  const trouble = status.value?.trouble;
  if (connection.value !== "open") {
    return (
      <div class="banner" role="alert">
        <Unplug size={16} />
        {connection.value === "barred"
          ? "The studio has a new key. Open the address that it printed."
          : "The studio is not answering. Keep writing: this page will reconnect, and save what you have typed."}
      </div>
    );
  }
  if (savingRefusal.value) {
    return (
      <div class="banner" role="alert">
        <TriangleAlert size={16} />
        {explained(savingRefusal.value)} Your words are still on this page.
        <Button onClick={saved}>Try again</Button>
      </div>
    );
  }
  if (!trouble) return null;
  const { document, line } = trouble;
  return (
    <div class="banner" role="alert">
      <TriangleAlert size={16} />
      {explained(trouble)}
      {document && line && (
        <Button onClick={() => (show("write"), (summons.value = { document, line }))}>
          Go to {document}, line {line}
        </Button>
      )}
    </div>
  );
}
