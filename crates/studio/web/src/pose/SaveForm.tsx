import { useSignal } from "@preact/signals";
import type { PoseShelf } from "../protocol";
import { Button } from "../ui/Button";
import { Field } from "../ui/Panel";
import { asWork, save, work, type Work } from "./bench";

export function SaveForm({ shelf }: { shelf: PoseShelf }) {
  const isSaving = useSignal(false);
  const { name, was, phrases } = work.value;
  const shelved = shelf.own.find((it) => it.name === was);
  const isSaved = shelved !== undefined && gist(asWork(shelved)) === gist(work.value);
  const first = phrases.trim().split("\n")[0];
  async function submit(event: Event) {
    event.preventDefault();
    isSaving.value = true;
    await save();
    isSaving.value = false;
  }
  return (
    <form class="pose-form" onSubmit={submit}>
      <Field label="Name">
        <input
          class="input"
          required
          maxLength={60}
          placeholder="heroic"
          value={name}
          onInput={(event) => (work.value = { ...work.value, name: event.currentTarget.value })}
        />
      </Field>
      <Field label="Called up by">
        <textarea
          class="input"
          required
          rows={1}
          placeholder="strikes a heroic pose"
          value={phrases}
          onInput={(event) => (work.value = { ...work.value, phrases: event.currentTarget.value })}
        />
      </Field>
      <Button look="primary" type="submit" disabled={isSaved || isSaving.value}>
        {isSaved ? "Saved" : "Save pose"}
      </Button>
      <small class="faint">
        {isSaved ? (
          <>
            In the script, write <q>Ada {first}.</q>
          </>
        ) : (
          "What someone does, as the script will put it after their name. One phrase to a line."
        )}
      </small>
    </form>
  );
}

/** All that would be saved of it, in a form that can be compared. */
function gist({ name, phrases, sketch: { numbers, arms, seconds, hold } }: Work): string {
  // Phrases are saved as they would be for a woman.
  const hers = phrases
    .toLowerCase()
    .replaceAll(/\b(his|their)\b/g, "her")
    .replaceAll(/himself|themselves/g, "herself");
  const words = hers.match(/[^\s.]+/g);
  const parts = [
    name.trim(),
    words,
    Object.entries(numbers).toSorted(([one], [other]) => one.localeCompare(other)),
    arms,
    seconds,
    hold,
  ];
  return JSON.stringify(parts, (_, it: unknown) => (typeof it === "number" ? Math.round(it * 100) : it));
}
