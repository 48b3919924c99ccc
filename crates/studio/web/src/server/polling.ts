// Some things change by themselves, as a room does, so the page asks about them again and again.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answered, type Answer } from "./ask";

const impatient = new Set<() => void>();

/** For when something has just been changed. */
export function askAgain(): void {
  impatient.forEach((wake) => wake());
}

/** Asks, with so many milliseconds between an answer and the next question. It starts again when `inputs` change. */
export function usePolled<T>(question: () => Promise<T>, between: number, inputs: unknown[]): Answer<T> {
  const polled = useSignal<Answer<T>>({});
  useEffect(() => {
    let [isWanted, wake] = [true, () => {}];
    const own = () => wake();
    async function poll() {
      const answer = await answered(question());
      if (!isWanted) return;
      polled.value = answer;
      const timer = setTimeout(own, between);
      wake = () => (clearTimeout(timer), (wake = () => {}), void (isWanted && poll()));
    }
    impatient.add(own);
    void poll();
    return () => ((isWanted = false), void impatient.delete(own));
  }, inputs);
  return polled.value;
}

/** The address of a picture that is asked for in the same way. */
export function usePolledPicture(order: () => Promise<Blob>, between: number, inputs: unknown[]): Answer<string> {
  const polled = usePolled(async () => URL.createObjectURL(await order()), between, inputs);
  const { reply } = polled;
  useEffect(() => () => void (reply && setTimeout(() => URL.revokeObjectURL(reply), 1000)), [reply]);
  return polled;
}
