import { Copy, Eraser } from "lucide-preact";
import { Row, Slider, titled } from "../cast/controls";
import type { PoseAnchor, PoseArm, PoseShelf } from "../protocol";
import { Button, Select } from "../ui/Button";
import { reshape, sketch } from "./bench";
import { asTriple, reachOf, withArm, type Side, type Triple } from "./shaping";

const ANCHORS: { value: PoseAnchor; label: string }[] = [
  { value: "plumb", label: "The shoulder, upright" },
  { value: "shoulder", label: "The shoulder" },
  { value: "breast", label: "The chest" },
  { value: "belly", label: "The waist" },
  { value: "hip", label: "The hip" },
  { value: "back", label: "The back" },
  { value: "thigh", label: "The thigh" },
  { value: "face", label: "The face" },
];
const WAYS = ["out", "up", "forward"];

/** An arm is in a pose whole, or not at all. Moving any of its controls puts it in. */
export function ArmDials({ side, shelf }: { side: Side; shelf: PoseShelf }) {
  const own = sketch.value.arms[side];
  const arm = own ?? shelf.hanging;
  if (!arm) return null;
  const take = (it: PoseArm | null) => reshape(withArm(sketch.value, side, it));
  const set = (changes: Partial<PoseArm>) => take({ ...arm, ...changes });
  // The same numbers would mean another place, so it starts again from an arm that the library places so.
  const anchor = (from: PoseAnchor) => take(shelf.arms.find(([, it]) => it.from === from)?.[1] ?? { ...arm, from });
  const named = shelf.arms.map(([name, it]) => ({ value: it, label: titled(name) }));
  const like = named.find((it) => JSON.stringify(it.value) === JSON.stringify(own))?.value ?? null;
  const fingers = shelf.fingers.map((it) => ({ value: it, label: titled(it) }));
  return (
    <div class={own ? "pose-arm is-set" : "pose-arm"}>
      <Row label="Like">
        <Select
          label="Like an arm in the library"
          value={like}
          options={[{ value: null, label: own && !like ? "Your own" : "Not in the pose" }, ...named]}
          onChange={take}
        />
      </Row>
      <h3>Hand</h3>
      <Row label="Placed by">
        <Select label="Placed by" value={arm.from} options={ANCHORS} onChange={anchor} />
      </Row>
      <Direction label="Hand" value={arm.at} most={reachOf(arm)} onSlide={(at) => set({ at })} />
      <Row label="Elbow out">
        <Slider
          label="Elbow out"
          value={arm.elbow}
          range={[-20, 120, 1]}
          shown={(it) => `${it}°`}
          onSlide={(elbow) => set({ elbow })}
        />
      </Row>
      <h3>Which way the palm faces</h3>
      <Direction label="Palm" value={arm.palm} most={1} onSlide={(palm) => set({ palm })} />
      <h3>Fingers</h3>
      <Row label="Shape">
        <Select
          label="Shape of the fingers"
          value={arm.fingers}
          options={fingers}
          onChange={(it) => set({ fingers: it })}
        />
      </Row>
      <Direction
        label="Point"
        value={arm.along ?? [0, 0, 0]}
        most={1}
        onSlide={(it) => set({ along: it.some(Boolean) ? it : null })}
      />
      <footer>
        <Button look="outlined" icon={Copy} disabled={!own} onClick={() => reshape({ arms: [own, own] })}>
          Both arms alike
        </Button>
        <Button look="outlined" icon={Eraser} disabled={!own} onClick={() => take(null)}>
          Leave out
        </Button>
      </footer>
    </div>
  );
}

function Direction({
  label,
  value,
  most,
  onSlide,
}: {
  label: string;
  value: Triple;
  most: number;
  onSlide: (to: Triple) => void;
}) {
  return (
    <>
      {WAYS.map((way, index) => (
        <Row label={`${label} ${way}`}>
          <Slider
            label={`${label} ${way}`}
            value={value[index] ?? 0}
            range={[-most, most, 0.01]}
            shown={(it) => it.toFixed(2)}
            onSlide={(it) => onSlide(asTriple(value.with(index, it)))}
          />
        </Row>
      ))}
    </>
  );
}
