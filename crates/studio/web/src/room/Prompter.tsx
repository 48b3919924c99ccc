// The script of a reading, on each side of the cue that is next.

import { signal } from "@preact/signals";
import { Eye, EyeOff } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { RoomView } from "../protocol";
import { Button } from "../ui/Button";
import { make, view as latest } from "./seat";

const isOffBook = signal(false);

export function Prompter({ view: { cast, role, situation } }: { view: RoomView }) {
  useEffect(() => {
    addEventListener("keydown", takeCue);
    return () => removeEventListener("keydown", takeCue);
  }, []);
  const next = situation.script.findIndex((line) => line.isNext);
  return (
    <section class="card prompter" aria-label="Script">
      <ol>
        {situation.script.map((line, index) => {
          const isOwn = role !== null && line.role === role;
          const isHidden = isOwn && line.isSpoken && isOffBook.value && next >= 0 && index >= next;
          return (
            <li aria-current={line.isNext} class={`${isOwn ? "is-own" : ""} ${index < next ? "faint" : ""}`}>
              <b>{cast[line.role ?? -1]?.name}</b>
              {line.isSpoken ? <span>{isHidden ? "…" : line.words}</span> : <i>{line.words}</i>}
            </li>
          );
        })}
      </ol>
      {role !== null && (
        <Button
          icon={isOffBook.value ? EyeOff : Eye}
          label="Hide my lines"
          isPressed={isOffBook.value}
          onClick={() => (isOffBook.value = !isOffBook.value)}
        />
      )}
    </section>
  );
}

function takeCue(event: KeyboardEvent): void {
  const cue = latest.peek()?.situation.offers.find(({ about }) => about.length === 0);
  if (event.key !== " " || !cue || event.repeat) return;
  event.preventDefault();
  void make({ kind: "choose", id: cue.id });
}
