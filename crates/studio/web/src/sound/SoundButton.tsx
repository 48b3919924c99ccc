import { ChevronDown, Volume2, VolumeOff, VolumeX } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { MenuButton } from "../ui/Menu";
import { useShortcuts } from "../ui/shortcuts";
import type { Show } from "../watch/projector";
import { hasSoundAt, isMuted, sound } from "./loudspeaker";
import { canDownload, stock } from "./stock";
import { VoiceOffer } from "./VoiceOffer";

interface SoundButtonProps {
  show: Show;
  /** The place in the company of someone whose lines are not voiced. */
  silent?: number | undefined;
}

/** The show is heard for as long as this is on the page. */
export function SoundButton({ show, silent }: SoundButtonProps) {
  useEffect(() => sound(show, silent ?? null), [show, silent]);
  useShortcuts([{ keys: "M", label: "Mute or unmute", act: toggle }]);
  if (stock.value?.isSilent) return <Button icon={VolumeOff} label="The studio was started with no sound" disabled />;
  if (!hasSoundAt(show.clock.speed.value)) return <Button icon={VolumeOff} label="No sound at this speed" disabled />;
  return (
    <span class="sound">
      <Button
        icon={isMuted.value ? VolumeX : Volume2}
        label={isMuted.value ? "Unmute" : "Mute"}
        keys="M"
        onClick={toggle}
      />
      {canDownload.value && (
        <MenuButton icon={ChevronDown} label="Better voices" class="sound-more">
          <VoiceOffer />
        </MenuButton>
      )}
    </span>
  );
}

function toggle(): void {
  isMuted.value = !isMuted.value;
}
