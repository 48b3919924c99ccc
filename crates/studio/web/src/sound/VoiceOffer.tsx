import { Download } from "lucide-preact";
import { Button } from "../ui/Button";
import { counted, explained } from "../ui/words";
import "./sound.css";
import { canDownload, download, stock, stopDownloading } from "./stock";

/** Offers the neural voices that are missing, if any is. */
export function VoiceOffer() {
  if (!stock.value?.missing.length) return null;
  const { missing, download: under, trouble } = stock.value;
  if (under) {
    return (
      <div class="voice-offer">
        <p>Downloading {under.voice}…</p>
        <progress aria-label="Downloading the voices" value={under.share} />
        <Button look="outlined" onClick={stopDownloading}>
          Stop
        </Button>
      </div>
    );
  }
  const need = `The plain built-in voice stands in for ${counted(missing.length, "natural voice")}.`;
  const way = canDownload.value ? "Each is 60 to 120 MB, fetched once from Hugging Face." : "Downloads are turned off.";
  return (
    <div class="voice-offer">
      <p>
        {need} {way}
      </p>
      {trouble && <p role="alert">{explained(trouble)}</p>}
      {canDownload.value && (
        <Button icon={Download} look="outlined" onClick={download}>
          {trouble ? "Try again" : "Download natural voices"}
        </Button>
      )}
    </div>
  );
}
