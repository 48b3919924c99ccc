import { Pin } from "lucide-preact";
import type { Dressing } from "../protocol";
import { Button, Segments } from "../ui/Button";
import { titled } from "./controls";
import { setKey } from "./role";
import { KeyRow } from "./rows";

const HANDS = [
  { value: "left", label: "Left" },
  { value: "right", label: "Right" },
];

export function Character({ role }: { role: Dressing }) {
  function toggle(name: string) {
    const pinned = role.traits.filter((it) => it.isPinned !== (it.name === name)).map((it) => it.name);
    return setKey(role.name, "traits", pinned.length > 0 ? pinned : null);
  }
  return (
    <fieldset disabled={role.bar !== null}>
      <KeyRow role={role} label="Better hand" name="handed">
        <Segments
          label="Better hand"
          value={role.isLeftHanded ? "left" : "right"}
          options={HANDS}
          onChange={(it) => setKey(role.name, "handed", it)}
        />
      </KeyRow>
      <h3>Traits</h3>
      <p class="faint">They show in how someone walks and waits, and in what they do while others talk.</p>
      <div class="cast-traits" role="group" aria-label="Traits">
        {role.traits.map(({ name, isPinned, isInferred }) => (
          <Button
            look="outlined"
            icon={isPinned ? Pin : undefined}
            label={isInferred ? "The script or their age gives them this" : undefined}
            isPressed={isPinned || isInferred}
            onClick={() => toggle(name)}
          >
            {titled(name)}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
