// The controls that put another shot in the place of one. They come to the words that a screenplay would use.

import { useSignal } from "@preact/signals";
import type { ShotMakings } from "../protocol";
import { Button, Select } from "../ui/Button";
import { capitalised } from "../ui/words";
import { swapShot } from "./corrections";
import { selectedBar } from "./rows";

interface Framing {
  size: string;
  subject: string;
  /** Whoever shares the shot, or whose shoulder or eyes it is seen from. */
  partner: string;
  angle: string;
}

interface Size {
  label: string;
  words: (subject: string, partner: string) => string;
  /** What the partner is called, if it has one. */
  partner?: string;
}

const WIDE: Size = { label: "Wide", words: () => "WIDE SHOT" };
const SIZES: Record<string, Size> = {
  establishing: { label: "Establishing", words: () => "ESTABLISHING SHOT" },
  master: WIDE,
  full: { label: "Full", words: (subject) => `FULL SHOT of ${subject}` },
  "two-shot": { label: "Two-shot", partner: "With", words: (one, other) => `TWO SHOT of ${one} and ${other}` },
  medium: { label: "Medium", words: (subject) => `MEDIUM SHOT of ${subject}` },
  "over-shoulder": {
    label: "Over the shoulder",
    partner: "Whose shoulder",
    words: (subject, partner) => `OVER ${partner}'S SHOULDER on ${subject}`,
  },
  close: { label: "Close", words: (subject) => `CLOSE ON ${subject}` },
  "extreme-close": { label: "Extreme close", words: (subject) => `EXTREME CLOSE ON ${subject}` },
  view: { label: "Point of view", partner: "Whose view", words: (subject, partner) => `${partner}'S POV - ${subject}` },
};
/** The sizes that only the camera has a name for, and the nearest that can be asked for. */
const NEAREST: Record<string, string> = { insert: "close", eyes: "extreme-close", group: "full", few: "full" };
const ANGLES = [
  { value: "", label: "Eye level", words: "" },
  { value: "low", label: "Low angle", words: "LOW ANGLE " },
  { value: "high", label: "High angle", words: "HIGH ANGLE " },
  { value: "overhead", label: "Overhead", words: "OVERHEAD " },
  { value: "tilted", label: "Tilted", words: "DUTCH ANGLE " },
];

export function ShotSwap({ makings, revision }: { makings: ShotMakings; revision: number }) {
  const { people, things, subjects } = makings;
  const all = [...people, ...things];
  const size = NEAREST[makings.size] ?? (makings.size in SIZES ? makings.size : "master");
  const framing = withPartner(people, {
    size: /\bPOV\b/.test(makings.words ?? "") ? "view" : size,
    subject: subjects[0] ?? all[0] ?? "",
    partner: subjects[1] ?? "",
    angle: makings.angle ?? "",
  });
  const typed = useSignal(makings.words ?? "");

  function swap(words: string) {
    const shot = selectedBar.peek();
    if (shot && words.trim()) void swapShot(shot, revision, words);
  }
  function change(part: Partial<Framing>) {
    // A shot of everyone has no subject, so choosing one comes in closer.
    const closer = part.subject && !hasSubject(framing) ? { size: "full" } : {};
    swap(inWords(withPartner(people, { ...framing, ...closer, ...part })));
  }

  const named = (names: string[]) => names.map((value) => ({ value, label: capitalised(value) }));
  const sizes = Object.entries(SIZES).filter(([, it]) => !it.partner || framing.partner);
  const partner = SIZES[framing.size]?.partner;
  return (
    <form
      class="shot-swap"
      aria-label="Swap the shot"
      onSubmit={(event) => (event.preventDefault(), swap(typed.value))}
    >
      <Select
        label="Size of shot"
        value={framing.size}
        options={sizes.map(([value, { label }]) => ({ value, label }))}
        onChange={(size) => change({ size })}
      />
      <Select label="Angle" value={framing.angle} options={ANGLES} onChange={(angle) => change({ angle })} />
      <Select
        label="Subject"
        value={hasSubject(framing) ? framing.subject : ""}
        options={[{ value: "", label: "Everyone" }, ...named(all)]}
        onChange={(subject) => change(subject ? { subject } : { size: "master" })}
      />
      {partner && (
        <Select
          label={partner}
          value={framing.partner}
          options={named(people.filter((name) => name !== framing.subject))}
          onChange={(partner) => change({ partner })}
        />
      )}
      <div>
        <input
          class="input"
          aria-label="The shot in words"
          placeholder="Or type one: PUSH IN on…"
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <Button type="submit" look="outlined" disabled={!typed.value.trim() || typed.value === makings.words}>
          Swap
        </Button>
      </div>
    </form>
  );
}

function withPartner(people: string[], framing: Framing): Framing {
  const others = people.filter((name) => name !== framing.subject);
  return { ...framing, partner: others.includes(framing.partner) ? framing.partner : (others[0] ?? "") };
}

function hasSubject({ size }: Framing): boolean {
  return size !== "master" && size !== "establishing";
}

function inWords({ size, subject, partner, angle }: Framing): string {
  return (ANGLES.find((it) => it.value === angle)?.words ?? "") + (SIZES[size] ?? WIDE).words(subject, partner);
}
