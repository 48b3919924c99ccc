// The rows that change one thing about a role.

import type { ComponentChildren } from "preact";
import type { Dressing, LooksFeature, Rack, RackOffer, RoleKey } from "../protocol";
import { Select } from "../ui/Button";
import { capitalised } from "../ui/words";
import { Row, Slider, Swatches } from "./controls";
import { choose, setKey, trial } from "./role";

interface KeyProps {
  role: Dressing;
  label: string;
  name: RoleKey;
}

/** For a key of their entry in the set file. */
export function KeyRow({ role, label, name, children }: KeyProps & { children: ComponentChildren }) {
  return (
    <Row label={label} isSet={role.pinned.includes(name)} onReset={() => setKey(role.name, name, null)}>
      {children}
    </Row>
  );
}

interface KeySliderProps extends KeyProps {
  value: number;
  range: [number, number, number];
  shown: (value: number) => string;
  /** The portrait follows it as it moves. */
  isSeen?: boolean;
}

export function KeySlider({ role, label, name, isSeen, ...slider }: KeySliderProps) {
  return (
    <KeyRow role={role} label={label} name={name}>
      <Slider
        {...slider}
        label={label}
        onSlide={(value) => isSeen && (trial.value = { kind: "set", key: name, value })}
        onSettle={(value) => setKey(role.name, name, value)}
      />
    </KeyRow>
  );
}

export function racksOf(role: Dressing, kind: LooksFeature["kind"]): Rack[] {
  return role.racks.filter((it) => it.feature.kind === kind);
}

/** For a feature of their looks: swatches if it is a colour, and otherwise a list. */
export function RackRow({ role, label, rack }: { role: Dressing; label: string; rack: Rack | undefined }) {
  if (!rack?.offers.length) return null;
  const { feature, offers, isPinned } = rack;
  const take = (offer: RackOffer | undefined) => choose(role.name, feature, offer?.words ?? null);
  // Callings share their outfits, so one that was not asked for cannot be told from the clothes.
  const current = offers.find((it) => it.isCurrent && (isPinned || feature.kind !== "calling"));
  const unlisted = current ? [] : [{ value: undefined, label: isPinned ? "As described" : "As cast" }];
  const listed = offers.map((it) => ({ value: it, label: capitalised(it.label) }));
  return (
    <Row label={label} isSet={isPinned} onReset={() => take(undefined)}>
      {offers.every((it) => it.swatch) ? (
        <Swatches label={label} offers={offers} onChoose={take} />
      ) : (
        <Select<RackOffer | undefined>
          label={label}
          value={current}
          options={[...unlisted, ...listed]}
          onChange={take}
        />
      )}
    </Row>
  );
}
