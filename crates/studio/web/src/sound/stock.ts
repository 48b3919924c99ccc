// Which neural voices the server has, and how far it has got with downloading the rest.

import { computed, effect, signal } from "@preact/signals";
import { answerTo } from "../server/answers";
import { ask } from "../server/ask";
import { complain } from "../ui/notices";
import { show } from "../watch/playhead";

const BETWEEN_LOOKS = 400;
const looks = signal(0);
const look = () => void looks.value++;

export const stock = answerTo("AskVoiceStock", () => (void looks.value, { source: show.source.value }));
export const canDownload = computed(() => !!stock.value?.canDownload && stock.value.missing.length > 0);

effect(() => {
  const timer = stock.value?.download ? setTimeout(look, BETWEEN_LOOKS) : undefined;
  return () => clearTimeout(timer);
});

export function download(): void {
  ask("DownloadVoices", { source: show.source.peek() }).then(look, complain);
}

export function stopDownloading(): void {
  ask("StopDownloadingVoices", {}).then(look, complain);
}
