// The plan that is in view, and the changes to it that are not yet part of it.

import { batch, computed, effect, signal } from "@preact/signals";
import { selection } from "../correct/selection";
import { correct } from "../documents/shelf";
import type { Plan, PlanChange, PlanShots } from "../protocol";
import { keepAsking } from "../server/answers";
import type { Answer } from "../server/ask";
import { clock, cuts, scene } from "../watch/playhead";

export const answer = signal<Answer<Plan>>({});
export const plan = computed(() => answer.value.reply);
const chosen = signal<PlanShots | undefined>(undefined);
export const shots = computed(() => (chosen.value?.scene === plan.value?.scene && chosen.value?.shots) || []);

/** What the pointer or the arrow keys are in the middle of. */
export const inHand = signal<PlanChange | undefined>(undefined);
/** These stay as they were dropped until a plan comes that has them in it. */
const dropped = signal<readonly PlanChange[]>([]);
export const isSettling = computed(() => dropped.value.length > 0);

/** Keeps the plan up to date, until what it gives is called. */
export function follow(): () => void {
  const stops = [
    keepAsking(
      "AskPlan",
      () => ({ scene: scene.value }),
      (latest) => (answer.value = latest),
    ),
    keepAsking(
      "AskPlanShots",
      () => (void cuts.value, { scene: scene.value }),
      // The camera stays where it was while the shots are chosen again.
      ({ reply }) => reply?.shots !== null && (chosen.value = reply),
    ),
  ];
  return () => {
    stops.forEach((stop) => stop());
    batch(() => ((answer.value = {}), (chosen.value = inHand.value = undefined)));
  };
}

type Kind = Exclude<PlanChange["kind"], "unpin">;
export type Change<K extends Kind> = Extract<PlanChange, { kind: K }>;

/** The latest change to something that the plan does not show yet. */
export function pending<K extends Kind>(kind: K, index: number | null): Change<K> | undefined {
  const isIt = (change?: PlanChange): change is Change<K> => change?.kind === kind && change.index === index;
  return [...dropped.value, inHand.value].findLast(isIt);
}

let turn = Promise.resolve();

/** Saves a change. Each waits for the plan that the last one led to, since it is made on that. */
export function drop(change: PlanChange): void {
  batch(() => {
    dropped.value = [...dropped.value, change];
    inHand.value = undefined;
  });
  const where = scene.peek();
  turn = turn.then(async () => {
    if (plan.peek()?.scene === where) await save(change);
    dropped.value = dropped.value.filter((it) => it !== change);
  });
}

async function save(change: PlanChange): Promise<void> {
  const before = plan.peek();
  if (!before) return;
  const done = await correct("CorrectPlan", {
    scene: before.scene,
    revision: before.revision,
    time: clock.time.peek(),
    change,
  });
  if (!done) return;
  const isOutdated = (known?: { scene: number; revision: number }) =>
    scene.value === before.scene && known !== undefined && known.revision < done.revision;
  await until(() => !isOutdated(plan.value));
  const after = plan.peek();
  if (after?.scene !== before.scene) return;
  if (done.showsAt !== null) clock.seek(done.showsAt);
  reselect(change, before, after);
  if (change.kind === "shot") await until(() => !plan.value || !isOutdated(chosen.value));
}

/** Steps and marks are numbered afresh when the scene is staged again. */
function reselect(change: PlanChange, before: Plan, after: Plan): void {
  if (change.kind === "unpin" && change.of !== "person" && change.of !== "thing") selection.value = undefined;
  if (change.kind === "region") {
    const mark = after.marks.find((it) => it.name === change.name.trim());
    selection.value = mark && { kind: "region", index: mark.index };
  }
  if (change.kind !== "step") return;
  const who = before.people.findIndex((person) => person.walks.some((walk) => walk.step === change.index));
  const start = before.people[who]?.walks.find((walk) => walk.step === change.index)?.start ?? 0;
  const walks = after.people[who]?.walks ?? [];
  const [nearest] = walks.toSorted((one, other) => Math.abs(one.start - start) - Math.abs(other.start - start));
  selection.value = nearest && { kind: "step", index: nearest.step };
}

async function until(isSo: () => boolean): Promise<void> {
  let stop: (() => void) | undefined;
  await new Promise<void>((resolve) => (stop = effect(() => void (isSo() && resolve()))));
  stop?.();
}
