// The tracks of the scene as they are laid out, and how the selection keeps up with them as the play changes.

import { computed, effect, signal, untracked } from "@preact/signals";
import { isSame, selection, type Selection } from "../correct/selection";
import type { SceneTracks, ShotTrack, TimelineBar } from "../protocol";
import { keepAsking } from "../server/answers";
import type { Refused } from "../server/ask";
import { colourOf } from "../ui/words";
import { cuts, scene } from "../watch/playhead";

export interface Row {
  name: string;
  colour: string;
  /** Their place in the company, if it is one person's. */
  person: number | null;
  offStage: [number, number][];
  /** No two bars of a lane overlap. */
  lanes: TimelineBar[][];
}

/** Bars that overlap by less than this many seconds can share a lane. */
const SLACK = 0.06;
/** Seconds that are kept clear after a cue, for its words. */
const CUE_ROOM = 3;

const [latestTracks, latestShots] = [signal<SceneTracks | undefined>(), signal<ShotTrack | undefined>()];
export const refusal = signal<Refused | undefined>(undefined);
export const tracks = computed(() => (latestTracks.value?.scene === scene.value ? latestTracks.value : undefined));
/** Those that were last chosen, which stay in view while the next are. */
export const shots = computed(() => (latestShots.value?.scene === scene.value ? latestShots.value : undefined));
export const areShotsBehind = computed(() => (shots.value?.revision ?? 0) < (tracks.value?.revision ?? 0));

export const cameraRow = computed<Row>(() => {
  return { name: "Camera", colour: "var(--faint)", person: null, offStage: [], lanes: [shots.value?.bars ?? []] };
});

export const rows = computed(() =>
  (tracks.value?.tracks ?? []).map(({ name, person, offStage, bars }): Row => {
    const [spoken, done] = [bars.filter((it) => it.look === "speech"), bars.filter((it) => it.look !== "speech")];
    const colour = person === null ? "var(--note)" : colourOf(person);
    return { name, colour, person, offStage, lanes: [...inLanes(spoken), ...inLanes(done.map(untilTheNext))] };
  }),
);

const bars = computed(() => [...(tracks.value?.tracks.flatMap((it) => it.bars) ?? []), ...(shots.value?.bars ?? [])]);
export const selectedBar = computed(() => bars.value.find((bar) => isSame(bar.of, selection.value)));

/** What a correction has made of the selection, for when its revision arrives. */
const awaited = signal<
  { revision: number; find: (bar: TimelineBar) => boolean; kind: Selection["kind"] } | undefined
>();

export function selectWhenStaged(revision: number, kind: Selection["kind"], find: (bar: TimelineBar) => boolean): void {
  awaited.value = { revision, kind, find };
}

/** Keeps the tracks fresh, and gives the way to stop. */
export function followScene(): () => void {
  const stops = [
    keepAsking(
      "AskTracks",
      () => ({ scene: scene.value }),
      (answer) => keepingSelection(() => ((latestTracks.value = answer.reply), (refusal.value = answer.refusal))),
    ),
    keepAsking(
      "AskShotTrack",
      () => (void cuts.value, { scene: scene.value }),
      ({ reply }) => reply && keepingSelection(() => (latestShots.value = reply)),
    ),
    effect(() => {
      const wanted = awaited.value;
      if (!wanted || ((wanted.kind === "shot" ? shots : tracks).value?.revision ?? 0) < wanted.revision) return;
      selection.value = untracked(() => bars.value.find((bar) => bar.of.kind === wanted.kind && wanted.find(bar))?.of);
      awaited.value = undefined;
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** An index means something else once the scene has been played again. */
function keepingSelection(change: () => void): void {
  const [old, wanted] = [selectedBar.peek(), awaited.peek()];
  change();
  if (!old || wanted !== awaited.peek()) return;
  const middle = (old.start + old.end) / 2;
  const isIt = (bar: TimelineBar) =>
    old.of.kind === "shot" ? bar.of.kind === "shot" && bar.start <= middle && middle < bar.end : bar.key === old.key;
  const now = bars.peek().find(isIt)?.of;
  if (!isSame(now, selection.peek())) selection.value = now;
}

/** The last of a group leave off one thing after the first have begun the next, which is no reason for another lane. */
function untilTheNext(bar: TimelineBar, index: number, all: TimelineBar[]): TimelineBar {
  const next = all[index + 1];
  const isOvertaken = bar.of.kind === "situation" && next && bar.start < next.start && next.start < bar.end;
  return isOvertaken ? { ...bar, end: next.start } : bar;
}

function inLanes(all: TimelineBar[]): TimelineBar[][] {
  const lanes: TimelineBar[][] = [];
  const endOf = (bar?: TimelineBar) => (bar?.look === "moment" ? bar.start + CUE_ROOM : (bar?.end ?? 0));
  for (const bar of all) {
    const lane = lanes.find((it) => endOf(it.at(-1)) <= bar.start + SLACK);
    if (lane) lane.push(bar);
    else lanes.push([bar]);
  }
  return lanes;
}
