import { useSignal } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { Dressing, Rack } from "../protocol";
import { Button } from "../ui/Button";
import { capitalised } from "../ui/words";
import { Row, Swatches, titled } from "./controls";
import { Description } from "./Description";
import { choose } from "./role";
import { RackRow, racksOf } from "./rows";
import { putOn, Wardrobe } from "./Wardrobe";

/** The parts that come first, with their headings. Any others that the library has follow. */
const PARTS: Record<string, string> = {
  whole: "Dresses and robes",
  top: "Tops",
  legs: "Legs",
  coat: "Coats",
  feet: "Feet",
};

export function Costume({ role }: { role: Dressing }) {
  if (role.bar) return null;
  if (role.isAnimal) return <p class="faint">An animal wears nothing. Describe its coat under Looks.</p>;
  return (
    <>
      <Description role={role} />
      <h3>Outfit</h3>
      <RackRow role={role} label="Dressed as" rack={racksOf(role, "calling")[0]} />
      <RackRow role={role} label="Main colour" rack={racksOf(role, "dye")[0]} />
      <Wardrobe role={role} label="Hat" part="head" />
      <h3>Wearing</h3>
      {role.racks.map(
        (rack) =>
          rack.feature.kind === "garment" && (
            <Garment key={rack.feature.name} role={role} name={rack.feature.name} rack={rack} />
          ),
      )}
      <Rail role={role} />
    </>
  );
}

function Garment({ role, name, rack }: { role: Dressing; name: string; rack: Rack }) {
  const isOpen = useSignal(false);
  const dye = rack.offers.find((it) => it.isCurrent);
  return (
    <Row label={titled(name)} isSet={rack.isPinned} onReset={() => choose(role.name, rack.feature, null)}>
      <div class="cast-garment">
        <Button
          disabled={rack.offers.length === 0}
          isPressed={isOpen.value}
          onClick={() => (isOpen.value = !isOpen.value)}
        >
          <i style={{ background: rack.colour }} role="img" aria-label={`Colour of ${titled(name).toLowerCase()}`} />
          {dye ? capitalised(dye.label) : "Its own colour"}
          <ChevronDown size={14} aria-hidden />
        </Button>
        {isOpen.value && (
          <Swatches
            label={`Dyes for ${titled(name).toLowerCase()}`}
            offers={rack.offers}
            onChoose={(it) => choose(role.name, rack.feature, it.words)}
          />
        )}
      </div>
    </Row>
  );
}

/** Every garment that could be put on, by the part that it takes up. */
function Rail({ role }: { role: Dressing }) {
  const parts = new Set([...Object.keys(PARTS), ...role.wardrobe.map((it) => it.part).toSorted()]);
  function take(list: HTMLSelectElement) {
    const item = role.wardrobe.find((it) => it.name === list.value);
    list.value = "";
    if (item) void putOn(role, item);
  }
  return (
    <select class="select cast-rail" aria-label="Put on a garment" onChange={(event) => take(event.currentTarget)}>
      <option value="">Put on a garment…</option>
      {[...parts].map((part) => (
        <optgroup label={PARTS[part] ?? titled(part)}>
          {role.wardrobe.map(
            (it) => it.part === part && !it.offer.isCurrent && <option value={it.name}>{titled(it.name)}</option>,
          )}
        </optgroup>
      ))}
    </select>
  );
}
