import type { Show } from "../watch/projector";

export function SoundButton(_: { show: Show }) {
  return null;
}
