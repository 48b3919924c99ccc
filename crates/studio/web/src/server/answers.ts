// Answers that are kept up to date as the play changes.

import { computed, effect, signal, useSignal, type ReadonlySignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Requests } from "../protocol";
import { answered, ask, type Answer, type Asked, type Reply } from "./ask";
import { connection, staged } from "./link";

/** The picture comes first: after a change to the text, other questions wait this many milliseconds. */
const COURTESY = 140;

/** The revision that is on stage, a moment after it got there. */
export const settled = signal<number | undefined>(undefined);
let settling: number | undefined;
effect(() => {
  if (staged.value === undefined || settled.peek() === undefined) settled.value = staged.value;
  else settling ??= setTimeout(() => ((settling = undefined), (settled.value = staged.peek())), COURTESY);
});

/**
 * Asks, and asks again whenever the play or any signal that `request` reads changes. One question is out at a time.
 * With no request, or nothing on stage, there is no answer. Gives the way to stop.
 */
export function keepAsking<Name extends keyof Requests>(
  name: Name,
  request: () => Asked<Name> | undefined,
  tell: (answer: Answer<Reply<Name>>) => void,
): () => void {
  let wanted: Asked<Name> | undefined;
  let [isAsking, isBehind] = [false, false];
  async function catchUp() {
    isAsking = true;
    while (isBehind && wanted) {
      isBehind = false;
      const answer = await answered(ask(name, wanted));
      // What was last seen stays in view while the server is away.
      if (wanted && answer.refusal?.status !== 0) tell(answer);
    }
    isAsking = false;
  }
  const stop = effect(() => {
    if (connection.value !== "open") return;
    wanted = settled.value === undefined ? undefined : request();
    isBehind = true;
    if (!wanted) tell({});
    else if (!isAsking) void catchUp();
  });
  return () => ((wanted = undefined), stop());
}

/** For as long as the page is open. */
export function answerTo<Name extends keyof Requests>(
  name: Name,
  request: () => Asked<Name> | undefined,
): ReadonlySignal<Reply<Name> | undefined> {
  const answer = signal<Answer<Reply<Name>>>({});
  keepAsking(name, request, (latest) => (answer.value = latest));
  return computed(() => answer.value.reply);
}

/** For as long as a component is shown. It starts again when any of `inputs` changes. */
export function useAnswer<Name extends keyof Requests>(
  name: Name,
  request: () => Asked<Name> | undefined,
  inputs: unknown[] = [],
): Answer<Reply<Name>> {
  const answer = useSignal<Answer<Reply<Name>>>({});
  useEffect(() => keepAsking(name, request, (latest) => (answer.value = latest)), [name, ...inputs]);
  return answer.value;
}
