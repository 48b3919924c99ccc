import type { ExportChoices, ExportOrder, ExportSetting, ExportWare } from "../protocol";
import { Select } from "../ui/Button";
import { Field } from "../ui/Panel";
import { capitalised } from "../ui/words";

export type Chosen = Partial<Omit<ExportOrder, "scene" | "from" | "to">>;

interface SettingsProps {
  ware: ExportWare;
  order: ExportOrder;
  roles: string[];
  choices: ExportChoices;
  onChange: (change: Chosen) => void;
}

const SIZES = ["320x180", "480x270", "640x360", "960x540", "1280x720", "1920x1080", "3840x2160"];
const RATES = [12, 24, 25, 30, 50];
const SHAPES = [
  [undefined, "Wide, 16:9"],
  ["2.39", "Cinema, 2.39:1"],
  ["4:3", "Classic, 4:3"],
  ["1:1", "Square"],
  ["9:16", "Upright, 9:16"],
] as const;
const COUNTS = [6, 12, 24, 48, 96];
const PAPERS = [
  [undefined, "A4"],
  [true, "Letter"],
] as const;
const RESOLUTIONS = [
  [72, "Draft, 72 dpi"],
  [undefined, "Screen, 180 dpi"],
  [300, "Print, 300 dpi"],
] as const;

/** The controls for those settings that a ware takes. The usual value of each is `undefined`. */
export function Settings({ ware, order, roles, choices, onChange }: SettingsProps) {
  type Options<Key extends keyof Chosen> = readonly (readonly [Chosen[Key], string])[];
  const select = <Key extends keyof Chosen>(label: string, key: Key, options: Options<Key>) => (
    <Field label={label}>
      <Select<Chosen[Key]>
        label={label}
        value={(order as Chosen)[key]}
        options={options.map(([value, label]) => ({ value, label }))}
        onChange={(value) => onChange({ [key]: value })}
      />
    </Field>
  );
  const tick = (label: string, key: "hasCards" | "isClean" | "isSilent") => (
    <label class="export-tick">
      <input type="checkbox" checked={!!order[key]} onChange={() => onChange({ [key]: !order[key] || undefined })} />
      {label}
    </label>
  );
  const controls: Partial<Record<ExportSetting, () => unknown>> = {
    role: () => select("Role", "role", listed(roles)),
    observer: () =>
      select("As seen by", "role", [[undefined, choices.isImprovised ? "The lead" : "The audience"], ...listed(roles)]),
    size: () =>
      select(
        "Size",
        "size",
        listed(SIZES, ware.usualSize, (size) => size.replace("x", " × ")),
      ),
    shape: () => select("Shape", "shape", SHAPES),
    rate: () => select("Frames a second", "rate", listed(RATES, ware.usualRate)),
    count: () => select("Frames", "count", listed(COUNTS, 12)),
    style: () =>
      select("Camera style", "style", [[undefined, "As on stage"], ...listed(choices.styles, "", capitalised)]),
    paper: () => select("Paper", "isLetter", PAPERS),
    resolution: () => select("Sharpness", "resolution", RESOLUTIONS),
    cards: () => order.scene === undefined && tick("Title cards", "hasCards"),
    clean: () => tick("No subtitles", "isClean"),
    silent: () => tick("No sound", "isSilent"),
  };
  return <div class="export-fields">{ware.settings.map((setting) => controls[setting]?.())}</div>;
}

function listed<T>(values: T[], usual?: T, inWords: (value: T) => string = String): [T | undefined, string][] {
  return values.map((value) => [value === usual ? undefined : value, inWords(value)]);
}
