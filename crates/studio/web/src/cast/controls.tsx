// The rows of controls that roles are dressed with, and poses shaped.

import { useSignal } from "@preact/signals";
import { Pin } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { RackOffer } from "../protocol";
import { Button } from "../ui/Button";
import { capitalised } from "../ui/words";

interface RowProps {
  label: string;
  /** Whether the user has set it, and so can reset it. */
  isSet?: boolean;
  onReset?: () => unknown;
  children: ComponentChildren;
}

export function Row({ label, isSet, onReset, children }: RowProps) {
  return (
    <div class={`setting ${isSet ? "is-set" : ""}`}>
      <span>{label}</span>
      <div>{children}</div>
      {isSet && <Button icon={Pin} label={`Reset ${label.toLowerCase()}`} onClick={onReset} />}
    </div>
  );
}

interface SliderProps {
  label: string;
  value: number;
  range: [least: number, most: number, step: number];
  shown: (value: number) => string;
  /** While it moves. */
  onSlide?: (value: number) => unknown;
  /** When it is let go. It tells whether the value was taken. */
  onSettle?: (value: number) => Promise<boolean>;
}

/** Keys send a change with each press, and a run of them should be saved as one. */
const SETTLING = 250;
const settling = new Map<string, number>();

export function Slider({ label, value, range: [least, most, step], shown, onSlide, onSettle }: SliderProps) {
  // It stays where it was let go until the saved value arrives.
  const moved = useSignal<number | undefined>(undefined);
  useEffect(() => void (settling.has(label) || (moved.value = undefined)), [value]);
  function slide(to: number) {
    if (onSettle) moved.value = to;
    onSlide?.(to);
  }
  function settle(to: number) {
    async function save() {
      settling.delete(label);
      if (!(await onSettle?.(to)) || to === value) moved.value = undefined;
    }
    clearTimeout(settling.get(label));
    if (onSettle) settling.set(label, setTimeout(save, SETTLING));
  }
  const now = moved.value ?? value;
  return (
    <>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={shown(now)}
        min={least}
        max={most}
        step={step}
        value={now}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        onChange={(event) => settle(event.currentTarget.valueAsNumber)}
      />
      <span class="reading">{shown(now)}</span>
    </>
  );
}

interface SwatchesProps {
  label: string;
  offers: RackOffer[];
  onChoose: (offer: RackOffer) => unknown;
}

export function Swatches({ label, offers, onChoose }: SwatchesProps) {
  const current = offers.find((it) => it.isCurrent);
  return (
    <div class="swatches" role="group" aria-label={label}>
      {offers.map((it) => (
        <button
          type="button"
          aria-label={capitalised(it.label)}
          title={capitalised(it.label)}
          aria-pressed={it === current}
          style={{ background: it.swatch }}
          onClick={() => onChoose(it)}
        />
      ))}
    </div>
  );
}

/** The library's name for something, as a label. */
export function titled(name: string): string {
  return capitalised(name.replaceAll(/(?<=\w\w)-/g, " "));
}
