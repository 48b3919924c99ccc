import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Dressing } from "../protocol";
import { useAnswer } from "../server/answers";
import { alter } from "./role";

/** Their `looks`, in the set file's own words. The other controls write here too. */
export function Description({ role }: { role: Dressing }) {
  const typed = useSignal(role.looks);
  useEffect(() => void (typed.value = role.looks), [role.looks]);
  const unknown = useAnswer("ProofLooks", () => ({ words: typed.value })).reply ?? [];
  function save() {
    if (typed.value.trim() !== role.looks) void alter(role.name, { kind: "describe", words: typed.value });
  }
  function finish(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key === "Escape") typed.value = role.looks;
    else if (event.key !== "Enter") return;
    event.preventDefault();
    event.currentTarget.blur();
  }
  return (
    <div class="field cast-description">
      <textarea
        class="input"
        aria-label="Description"
        rows={2}
        placeholder={`Describe them: ${role.isAnimal ? "a small ginger cat" : "a stout old woman in a green gown"}`}
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value.replaceAll("\n", " "))}
        onKeyDown={finish}
        onBlur={save}
      />
      {unknown.length > 0 && (
        <small role="note">
          Not understood, and passed over:
          {unknown.map((word) => (
            <mark>{word}</mark>
          ))}
        </small>
      )}
    </div>
  );
}
