// The rehearsal that is under way. The server plans it, and the clock is kept here.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { BeginRehearsal, RehearsalMove, RehearsalReport, Vantage } from "../protocol";
import { ask } from "../server/ask";
import { complain, tell } from "../ui/notices";
import { remembered } from "../ui/remembered";
import { Clock } from "../watch/clock";
import type { Show } from "../watch/projector";

/** Seconds. Frames are drawn a little ahead, so a move takes effect this long after it is made. */
const LEAD = 0.35;
/** More of the scene is asked for when this many seconds of it are left. */
const RESERVE = 25;

/** It is `null` when nobody is rehearsing, and undefined until that is known. */
export const report = signal<RehearsalReport | null | undefined>(undefined);
export const isPaused = signal(true);
export const clock = new Clock();
export const vantage = signal<Vantage>({ kind: "house", across: 0, up: 0.6 });
export const show: Show = {
  clock,
  source: signal({ kind: "rehearsal" }),
  version: computed(() => report.value?.version),
  vantage,
  // Subtitles would give the player's lines away.
  hasTitles: signal(false),
  isLive: true,
};

/** The moment of the move that the server is planning, which the clock must not pass until it has. */
const barrier = signal<number | undefined>(undefined);
/** The cue that is being answered, so that it is not offered twice. */
const answering = signal<number | undefined>(undefined);
/** How far the clock had got with a plan, for after a reload. */
const bookmark = remembered("rehearsal.bookmark", { version: -1, time: 0 });

/** The player's cue, once it can be taken. */
export const dueCue = computed(() => {
  const cue = report.value?.cue;
  return cue && clock.time.value > (cue.ready ?? Infinity) + 0.01 && answering.value !== cue.index ? cue : undefined;
});

/** The line that the player is in the middle of. */
export const spokenCue = computed(() => {
  const { last, script } = report.value ?? {};
  return last?.isLine && clock.time.value < (script?.[last.passage]?.played?.[1] ?? 0) ? last : undefined;
});

/** The index of the passage that is being played, or waited for. */
export const litPassage = computed(() => {
  const [script, time] = [report.value?.script ?? [], clock.time.value];
  const begun = script.findLastIndex(({ played }) => played && played[0] <= time);
  const isHeard = script[begun]?.kind === "words" && time < (script[begun].played?.[1] ?? 0);
  return dueCue.value && !isHeard ? dueCue.value.passage : begun;
});

export async function begin(terms: BeginRehearsal): Promise<void> {
  const begun = await ask("BeginRehearsal", terms).catch(complain);
  if (begun) batch(() => ((report.value = begun), clock.seek(begun.time), (isPaused.value = false)));
}

export async function leave(): Promise<void> {
  await ask("LeaveRehearsal", {}).then(() => (report.value = null), complain);
}

/** Finds out how things stand, after a reload or a lost connection. */
export async function rejoin(): Promise<void> {
  const [before, now] = [report.peek(), await ask("AskRehearsal", {}).catch(() => undefined)];
  if (now === undefined) return;
  if (before && !before.notes && !now) tell("that rehearsal is over, but you can begin again from any speech");
  batch(() => {
    report.value = now;
    if (!now || now.version === before?.version) return;
    const marked = bookmark.peek().version === now.version ? bookmark.peek().time : 0;
    clock.seek(Math.min(now.until, Math.max(now.time, marked)));
  });
}

let moves = Promise.resolve();

/** Moves are made one at a time, in order. */
export function make(move: RehearsalMove): Promise<void> {
  if (move.kind === "take-cue" || move.kind === "leave-out") answering.value = move.cue;
  if (move.kind !== "wait" && move.kind !== "prompt") isPaused.value = move.kind === "finish";
  return (moves = moves.then(() => send(move)));
}

async function send(move: RehearsalMove): Promise<void> {
  if (!report.peek() || report.peek()?.notes) return;
  const time = clock.time.peek() + LEAD;
  // Neither of these changes what is about to be seen.
  if (move.kind !== "wait" && move.kind !== "prompt") barrier.value = time;
  const reply = await ask("Rehearse", { time, move }).catch(complain);
  if (!reply) await rejoin();
  batch(() => {
    if (reply) report.value = reply;
    if (reply && (move.kind === "skip" || move.kind === "go-back")) clock.seek(reply.time);
    if (move.kind === "take-cue" || move.kind === "leave-out") answering.value = undefined;
    barrier.value = undefined;
  });
}

/** Keeps the rehearsal going for as long as it is in view. Gives the way to stop. */
export function run(): () => void {
  const limit = computed(() => Math.min(barrier.value ?? Infinity, report.value?.until ?? 0));
  const isRunning = computed(() => !isPaused.value && clock.time.value < limit.value);
  const need = computed(() => {
    const now = report.value;
    if (!now || now.until - clock.time.value > (now.isLast ? 0 : RESERVE) || isPaused.value) return undefined;
    return now.isLast ? "finish" : "wait";
  });
  const second = computed(() => Math.floor(clock.time.value));
  const stops = [
    effect(() => (isRunning.value ? clock.play() : clock.pause())),
    effect(() => {
      const kind = need.value;
      if (kind) untracked(() => void make({ kind }));
    }),
    effect(() => void (bookmark.value = { version: report.value?.version ?? -1, time: second.value })),
  ];
  const lookAway = () => document.hidden && (isPaused.value = true);
  document.addEventListener("visibilitychange", lookAway);
  return () => {
    isPaused.value = true;
    stops.forEach((stop) => stop());
    document.removeEventListener("visibilitychange", lookAway);
  };
}
