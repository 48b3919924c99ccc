import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ExportChoices, ExportOrder, ExportWare } from "../protocol";
import { useAnswer } from "../server/answers";
import { Refused } from "../server/ask";
import { VoiceOffer } from "../sound/VoiceOffer";
import { Button, Segments, Select } from "../ui/Button";
import { Field } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { clockTime, explained } from "../ui/words";
import { clock, loop, programme, scene } from "../watch/playhead";
import { inHand, made, start } from "./jobs";
import { Settings, type Chosen } from "./Settings";

interface Part {
  value: "play" | "scene" | "stretch";
  label: string;
  order: Pick<ExportOrder, "scene" | "from" | "to">;
}

/** By the title of what they are for. */
const kept = remembered<Record<string, Chosen>>("export-settings", {});

export function Form({ ware, choices }: { ware: ExportWare; choices: ExportChoices }) {
  const wantedPart = useSignal<Part["value"] | undefined>(undefined);
  const [isStarting, refusal] = [useSignal(false), useSignal<Refused | undefined>(undefined)];
  const parts = useMemo(() => partsFor(ware), [ware]);
  const part = parts.find((it) => it.value === wantedPart.value) ?? parts.at(ware.isBulky ? -1 : 0);
  const roles = part?.order.scene === undefined ? choices.roles : choices.rolesInScene;
  const order = { ...stillPossible(kept.value[ware.title] ?? {}, ware, roles, choices.styles), ...part?.order };
  const preview = useAnswer("PreviewExport", () => ({ order }), [JSON.stringify(order)]);
  const file = preview.reply?.file;
  const trouble = ware.obstacle ?? refusal.value ?? preview.refusal;

  function choose(change: Chosen) {
    kept.value = { ...kept.value, [ware.title]: { ...kept.value[ware.title], ...change } };
    refusal.value = undefined;
  }
  async function submit(event: Event) {
    event.preventDefault();
    isStarting.value = true;
    refusal.value = await start(order).then(() => undefined, Refused.from);
    isStarting.value = false;
  }
  return (
    <form class="export-form" aria-label={ware.title} onSubmit={submit}>
      <div class="export-settings">
        <header>
          <h3>{ware.title}</h3>
          <p class="faint">{ware.about}</p>
        </header>
        {ware.formats.length > 1 && (
          <Segments
            label="Format"
            value={order.format}
            options={ware.formats.map(({ name, label }) => ({ value: name, label }))}
            onChange={(format) => choose({ format })}
          />
        )}
        {part && (
          <Field label="Part of the play">
            <Select
              label="Part of the play"
              value={part.value}
              options={parts}
              onChange={(it) => (wantedPart.value = it)}
            />
          </Field>
        )}
        <Settings ware={ware} order={order} roles={roles} choices={choices} onChange={choose} />
        {ware.hasSound && !order.isSilent && <VoiceOffer />}
        {preview.reply && !ware.obstacle && (
          <details>
            <summary>The same at the command line</summary>
            <code>{preview.reply.command}</code>
          </details>
        )}
      </div>
      <footer>
        {trouble ? <p role="alert">{explained(trouble)}</p> : <Destination file={file} />}
        <Submit file={file} isBarred={isStarting.value || !!ware.obstacle} />
      </footer>
    </form>
  );
}

function Destination({ file }: { file: string | undefined }) {
  const verb = made.value.files.some(({ name }) => name === file) ? "Replaces" : "Saves";
  return <p class="faint">{file && `${verb} exports/${file}`}</p>;
}

function Submit({ file, isBarred }: { file: string | undefined; isBarred: boolean }) {
  const isInHand = inHand.value.some((job) => job.file === file);
  return (
    <Button type="submit" look="primary" disabled={isBarred || isInHand}>
      {isInHand ? "Exporting…" : "Export"}
    </Button>
  );
}

/** From the largest to the smallest, by where the playhead is now. */
function partsFor({ settings }: ExportWare): Part[] {
  const [index, time, looped] = [scene.peek(), clock.time.peek(), loop.peek()];
  const scenes = programme.peek()?.scenes ?? [];
  if (settings.includes("moment")) {
    const label = `Scene ${index + 1}, at ${clockTime(time, true)}`;
    return [{ value: "stretch", label, order: { scene: index, from: time } }];
  }
  if (!settings.includes("scene")) return [];
  const parts: Part[] = [{ value: "play", label: "The whole play", order: {} }];
  if (scenes.length > 1) {
    const label = `Scene ${index + 1}: ${scenes[index]?.heading || "Untitled"}`;
    parts.push({ value: "scene", label, order: { scene: index } });
  }
  if (settings.includes("stretch") && Array.isArray(looped)) {
    const [from, to] = looped;
    const label = `The loop, ${clockTime(from, true)} to ${clockTime(to, true)}`;
    parts.push({ value: "stretch", label, order: { scene: index, from, to } });
  }
  return parts;
}

/** What was last chosen may have been for another play. */
function stillPossible(chosen: Chosen, ware: ExportWare, roles: string[], styles: string[]): ExportOrder {
  const format = ware.formats.find(({ name }) => name === chosen.format) ?? ware.formats[0];
  const role = roles.find((it) => it === chosen.role) ?? (ware.settings.includes("role") ? roles[0] : undefined);
  return { ...chosen, format: format?.name ?? "", role, style: styles.find((it) => it === chosen.style) };
}
