// Passing word of what was done, or why it was not.

import { signal } from "@preact/signals";
import { CircleAlert, X } from "lucide-preact";
import { Refused } from "../server/ask";
import { Button } from "./Button";
import { capitalised, explained } from "./words";

interface Notice {
  words: string;
  isBad: boolean;
  offer?: { label: string; act: () => unknown } | undefined;
}

const notice = signal<Notice | undefined>(undefined);
let timer: number | undefined;

export function tell(words: string, offer?: Notice["offer"]): void {
  post({ words: capitalised(words), isBad: false, offer }, 5000);
}

/** For the `catch` of a request. */
export function complain(error: unknown): undefined {
  post({ words: explained(Refused.from(error)), isBad: true }, 12000);
}

function post(latest: Notice, milliseconds: number): void {
  clearTimeout(timer);
  notice.value = latest;
  timer = setTimeout(dismiss, milliseconds);
}

function dismiss(): void {
  notice.value = undefined;
}

export function Notices() {
  const { words, isBad, offer } = notice.value ?? {};
  return (
    <div class="notices" aria-live="polite">
      {words && (
        <div class="notice" role={isBad ? "alert" : "status"}>
          {isBad && <CircleAlert size={16} />}
          <span>{words}</span>
          {offer && <Button onClick={() => (dismiss(), offer.act())}>{offer.label}</Button>}
          <Button icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
