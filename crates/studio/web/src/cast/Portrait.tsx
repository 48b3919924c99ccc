import { signal } from "@preact/signals";
import { RotateCcw, ScanFace } from "lucide-preact";
import type { CastCard } from "../protocol";
import { order } from "../server/ask";
import { subject } from "../server/link";
import { Button, Select } from "../ui/Button";
import { Panel } from "../ui/Panel";
import { capitalised, counted } from "../ui/words";
import { alter, trial } from "./role";
import { Turntable, type Size } from "./Turntable";

const turn = signal(20);
const isFaceLarge = signal(false);
const feeling = signal<string | null>(null);

interface PortraitProps {
  role: CastCard;
  feelings: string[];
  /** What the script says of them, once that is known. */
  said: string[] | undefined;
}

export function Portrait({ role, feelings, said }: PortraitProps) {
  const { name, speeches, words, scenes } = role;
  const sitting = { name, feeling: feeling.value, trial: trial.value };
  const draw = (isClose: boolean) => (size: Size) =>
    order("DrawPortrait", { ...sitting, size, isClose, turn: turn.value });
  const inputs = [role.likeness, feeling.value, trial.value, isFaceLarge.value];
  const spoken = speeches ? [`${speeches} ${speeches === 1 ? "speech" : "speeches"}`, counted(words, "word")] : [];
  const tools = (
    <>
      {role.isPinned && subject.value !== "performance" && (
        <Button
          icon={RotateCcw}
          label="Let go of their looks, character and voice"
          onClick={() => alter(name, { kind: "reset" })}
        >
          Reset
        </Button>
      )}
      <Button
        icon={ScanFace}
        label="Show the face large"
        isPressed={isFaceLarge.value}
        onClick={() => (isFaceLarge.value = !isFaceLarge.value)}
      />
      <Select
        label="Try a feeling"
        value={feeling.value}
        options={[
          { value: null, label: "Try a feeling" },
          ...feelings.map((it) => ({ value: it, label: capitalised(it) })),
        ]}
        onChange={(it) => (feeling.value = it)}
      />
    </>
  );
  return (
    <Panel title={name} class="workroom-figure" tools={tools}>
      <Turntable label={`Portrait of ${name}`} turn={turn} draw={draw(isFaceLarge.value)} inputs={inputs}>
        <Turntable
          class="inset"
          label={`${isFaceLarge.value ? "Figure" : "Face"} of ${name}`}
          turn={turn}
          draw={draw(!isFaceLarge.value)}
          inputs={inputs}
        />
        <small>Drag to turn</small>
      </Turntable>
      <footer class="cast-billing">
        <strong>{[...spoken, counted(scenes, "scene")].join(" · ")}</strong>
        <p class="faint">
          {said?.map((phrase) => (
            <q>{phrase.trim()}</q>
          ))}
          {said?.length === 0 && subject.value === "script" && "The script does not describe them."}
        </p>
      </footer>
    </Panel>
  );
}
