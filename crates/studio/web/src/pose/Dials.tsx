import { signal } from "@preact/signals";
import { Pin } from "lucide-preact";
import { Row, Slider } from "../cast/controls";
import type { PoseField, PosePart, PoseShelf } from "../protocol";
import { Segments } from "../ui/Button";
import { ArmDials } from "./ArmDials";
import { reshape, sketch } from "./bench";
import { numbersOf, stepOf, withNumbers, type Side } from "./shaping";

const PAGES = [
  { value: "body", label: "Body" },
  { value: "arms", label: "Arms" },
  { value: "legs", label: "Legs" },
  { value: "face", label: "Face" },
  { value: "motion", label: "Motion" },
] as const;
const ARMS = [
  { value: 0, label: "Right arm" },
  { value: 1, label: "Left arm" },
] as const;

export const page = signal<(typeof PAGES)[number]["value"]>("body");
export const armShown = signal<Side>(0);

export function Dials({ shelf }: { shelf: PoseShelf }) {
  const dials = (part: PosePart) =>
    shelf.fields.filter((it) => it.part === part).map((it) => <FieldDials key={it.key} field={it} />);
  const pages = {
    body: () => [<h3>Trunk</h3>, dials("trunk"), <h3>Head</h3>, dials("head")],
    arms: () => (
      <>
        <Segments label="Which arm" value={armShown.value} options={ARMS} onChange={(it) => (armShown.value = it)} />
        <ArmDials side={armShown.value} shelf={shelf} />
      </>
    ),
    legs: () => dials("legs"),
    face: () => dials("face"),
    motion: () => [<Timing />, <h3>While it lasts</h3>, dials("life")],
  };
  return (
    <section class="card workroom-controls" aria-label="Parts of the pose">
      <header>
        <Segments label="Part" value={page.value} options={PAGES} onChange={(it) => (page.value = it)} />
      </header>
      <div key={page.value} class="settings">
        {pages[page.value]()}
      </div>
      <footer class="faint">
        <Pin size={13} aria-hidden />
        Part of the pose; click to reset. The rest is left to the actor.
      </footer>
    </section>
  );
}

function FieldDials({ field }: { field: PoseField }) {
  const numbers = numbersOf(sketch.value, field);
  return (
    <>
      {field.dials.map(({ label, least, most }, index) => {
        const [value, step] = [numbers[index] ?? 0, stepOf(least, most)];
        const set = (to: number) => reshape(withNumbers(sketch.value, field.key, numbers.with(index, to)));
        const shown = (it: number) => (step < 1 ? it.toFixed(2) : `${Math.round(it)}°`);
        return (
          <Row label={label} isSet={value !== 0} onReset={() => set(0)}>
            <Slider
              label={label}
              value={value}
              range={[Number(least.toFixed(2)), most, step]}
              shown={shown}
              onSlide={set}
            />
          </Row>
        );
      })}
    </>
  );
}

function Timing() {
  const { seconds, hold } = sketch.value;
  const shown = (it: number) => `${it.toFixed(1)} s`;
  return (
    <>
      <h3>Timing</h3>
      <Row label="Takes">
        <Slider
          label="Takes"
          value={seconds}
          range={[0.5, 8, 0.1]}
          shown={shown}
          onSlide={(it) => reshape({ seconds: it })}
        />
      </Row>
      <Row label="Held for up to">
        <Slider
          label="Held for up to"
          value={hold}
          range={[0, 20, 0.5]}
          shown={shown}
          onSlide={(it) => reshape({ hold: it })}
        />
      </Row>
      <p class="faint">It is held only until the actor has something else to do.</p>
    </>
  );
}
