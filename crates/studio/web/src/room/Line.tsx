import { useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import { Button } from "../ui/Button";
import { sentence } from "../ui/words";
import { make, rebuff } from "./seat";

interface LineProps {
  kind: "say" | "try";
  label: string;
  action: string;
  icon: LucideIcon;
  /** Whether it can be sent. It can always be typed. */
  isOpen: boolean;
}

/** Words to type. They stay until the room has taken them. */
export function Line({ kind, label, action, icon, isOpen }: LineProps) {
  const [words, refusal] = [useSignal(""), useSignal<unknown>(undefined)];
  async function submit(event: Event) {
    event.preventDefault();
    const sent = words.value;
    if (!(await make({ kind, words: sent }))) refusal.value = rebuff.value;
    else if (words.value === sent) words.value = "";
  }
  return (
    <form class="line" onSubmit={submit}>
      <input
        class="input"
        aria-label={label}
        placeholder={label}
        maxLength={500}
        autoComplete="off"
        enterKeyHint="send"
        value={words}
        onInput={(event) => (words.value = event.currentTarget.value)}
      />
      <Button type="submit" look="outlined" icon={icon} label={action} disabled={!isOpen || !words.value.trim()} />
      {kind === "say" && rebuff.value && refusal.value === rebuff.value && (
        <small>{sentence(rebuff.value.message)}</small>
      )}
    </form>
  );
}
