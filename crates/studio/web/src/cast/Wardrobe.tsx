import type { Dressing, WardrobeItem } from "../protocol";
import { Select } from "../ui/Button";
import { Row, titled } from "./controls";
import { choose } from "./role";

interface WardrobeProps {
  role: Dressing;
  label: string;
  /** Of a costume, as the library calls it. */
  part: string;
}

/** Chooses the garment for one part. What was dealt can be changed for another, but only what is pinned comes off. */
export function Wardrobe({ role, label, part }: WardrobeProps) {
  const items = role.wardrobe.filter((it) => it.part === part);
  if (items.length === 0) return null;
  const worn = role.racks.findLast(
    ({ feature }) => feature.kind === "garment" && items.some((it) => it.name === feature.name),
  );
  const current = items.find((it) => worn?.feature.kind === "garment" && it.name === worn.feature.name);
  const takeOff = () => worn && choose(role.name, worn.feature, null);
  const bare = !worn || worn.isPinned ? [{ value: undefined, label: worn ? "As cast" : "None" }] : [];
  return (
    <Row label={label} isSet={worn?.isPinned ?? false} onReset={takeOff}>
      <Select<WardrobeItem | undefined>
        label={label}
        value={current}
        options={[...bare, ...items.map((it) => ({ value: it, label: titled(it.name) }))]}
        onChange={(it) => (it ? putOn(role, it) : takeOff())}
      />
    </Row>
  );
}

export function putOn(role: Dressing, { name, offer }: WardrobeItem): Promise<boolean> {
  return choose(role.name, { kind: "garment", name }, offer.words);
}
