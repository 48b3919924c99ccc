import type { Dressing, LooksFeature } from "../protocol";
import { Segments } from "../ui/Button";
import { titled } from "./controls";
import { Description } from "./Description";
import { setKey } from "./role";
import { KeyRow, KeySlider, RackRow, racksOf } from "./rows";
import { Wardrobe } from "./Wardrobe";

const GENDERS = [
  { value: "female", label: "Female" },
  { value: "male", label: "Male" },
];
const PARTS: Record<string, string> = { brow: "Brows", eye: "Size of eyes" };

export function Looks({ role }: { role: Dressing }) {
  const row = (label: string, kind: LooksFeature["kind"]) => (
    <RackRow role={role} label={label} rack={racksOf(role, kind)[0]} />
  );
  const height = (metres: number) => (role.isInFeet ? inFeet(metres) : `${metres.toFixed(2)} m`);
  return (
    <fieldset disabled={role.bar !== null}>
      {!role.bar && <Description role={role} />}
      <h3>Figure</h3>
      <KeyRow role={role} label="Gender" name="gender">
        <Segments
          label="Gender"
          value={role.isFemale ? "female" : "male"}
          options={GENDERS}
          onChange={(it) => setKey(role.name, "gender", it)}
        />
      </KeyRow>
      {!role.isAnimal && (
        <KeySlider
          role={role}
          label="Age"
          name="age"
          value={role.age}
          range={[1, 100, 1]}
          shown={(it) => `${Math.round(it)}`}
          isSeen
        />
      )}
      <KeySlider
        role={role}
        label="Height"
        name="height"
        value={role.height}
        range={[0.6, 2.6, 0.01]}
        shown={height}
        isSeen
      />
      {row("Build", "build")}
      {row("Skin", "skin")}
      {role.racks.length > 0 && (
        <>
          <h3>Hair</h3>
          {row("Hairstyle", "haircut")}
          {row("Hair colour", "hair-colour")}
          {row("Whiskers", "whiskers")}
          <h3>Face</h3>
          {row("Eyes", "eyes")}
          <Wardrobe role={role} label="Spectacles" part="eyes" />
          {row("Freckles", "freckles")}
          {role.racks.map(
            (rack) =>
              rack.feature.kind === "face" && (
                <RackRow role={role} label={PARTS[rack.feature.part] ?? titled(rack.feature.part)} rack={rack} />
              ),
          )}
        </>
      )}
    </fieldset>
  );
}

function inFeet(metres: number): string {
  const inches = Math.round(metres / 0.0254);
  return `${Math.floor(inches / 12)}′ ${inches % 12}″`;
}
