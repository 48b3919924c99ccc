import { computed } from "@preact/signals";
import { Captions, Pause, Play, Repeat, SkipBack, SkipForward } from "lucide-preact";
import { SoundButton } from "../sound/SoundButton";
import { Button, Select } from "../ui/Button";
import { useShortcuts } from "../ui/shortcuts";
import { clockTime } from "../ui/words";
import { FRAME_RATE } from "./clock";
import * as playhead from "./playhead";
import { clock, cueSheet, goTo, hasScene, hasTitles, isPlaying, length, loop, scene, seek } from "./playhead";
import { VantageMenu } from "./VantageMenu";

const SPEEDS = [0.25, 0.5, 0.75, 1, 1.5, 2, 4].map((value) => ({ value, label: `${value}×` }));
const elapsed = computed(() => clockTime(Math.min(clock.time.value, length.value ?? Infinity)));

export function Transport() {
  const scenes = playhead.programme.value?.scenes ?? [];
  const toggleLoop = () => (loop.value = loop.value ? undefined : "scene");
  useShortcuts([
    { keys: "Space", label: "Play or pause", act: playhead.playOrPause },
    { keys: "Mod+Enter", label: "Play or pause, while writing", act: playhead.playOrPause },
    { keys: "ArrowLeft", label: "Back five seconds", act: () => seek(clock.time.value - 5) },
    { keys: "ArrowRight", label: "On five seconds", act: () => seek(clock.time.value + 5) },
    { keys: "ArrowUp", label: "The line before", act: () => stepByCue(-1) },
    { keys: "ArrowDown", label: "The next line", act: () => stepByCue(1) },
    { keys: ",", label: "Back a frame", act: () => stepByFrame(-1) },
    { keys: ".", label: "On a frame", act: () => stepByFrame(1) },
    { keys: "[", label: "The scene before", act: back },
    { keys: "]", label: "The next scene", act: forward },
    { keys: "L", label: "Loop the scene", act: toggleLoop },
    { keys: "I", label: "Loop from here", act: () => markLoop(0) },
    { keys: "O", label: "Loop up to here", act: () => markLoop(1) },
    { keys: "C", label: "Subtitles", act: () => (hasTitles.value = !hasTitles.value) },
  ]);
  return (
    <div class="transport">
      <Scrubber />
      <div class="transport-controls">
        <Button
          icon={isPlaying.value ? Pause : Play}
          label={isPlaying.value ? "Pause" : "Play"}
          keys="Space"
          look="primary"
          onClick={playhead.playOrPause}
        />
        <Button icon={SkipBack} label="Start of the scene" keys="[" class="roomy" onClick={back} />
        <Button
          icon={SkipForward}
          label="Next scene"
          keys="]"
          class="roomy"
          disabled={!hasScene(scene.value + 1)}
          onClick={forward}
        />
        <span class="transport-time" role="timer">
          {elapsed} <span class="faint">/ {clockTime(length.value ?? 0)}</span>
        </span>
        {scenes.length > 1 && (
          <Select
            label="Scene"
            value={scene.value}
            options={scenes.map(({ heading }, value) => ({ value, label: `${value + 1}. ${heading || "Untitled"}` }))}
            onChange={(index) => goTo(index)}
          />
        )}
        <span class="spacer" />
        <Select label="Speed" value={clock.speed.value} options={SPEEDS} onChange={(it) => clock.setSpeed(it)} />
        <Button icon={Repeat} label="Loop" keys="L" isPressed={loop.value !== undefined} onClick={toggleLoop} />
        <Button
          icon={Captions}
          label="Subtitles"
          keys="C"
          class="roomy"
          isPressed={hasTitles.value}
          onClick={() => (hasTitles.value = !hasTitles.value)}
        />
        <SoundButton show={playhead.show} />
        <VantageMenu vantage={playhead.vantage} />
      </div>
    </div>
  );
}

function Scrubber() {
  const whole = length.value ?? 1;
  const share = (seconds: number) => `${Math.min(100, (seconds / whole) * 100).toFixed(1)}%`;
  const [from, to] = Array.isArray(loop.value) ? loop.value : [0, 0];
  return (
    <input
      type="range"
      class="scrubber"
      aria-label="Time in the scene"
      aria-valuetext={elapsed.value}
      max={whole}
      step="any"
      value={clock.time.value}
      style={{ "--played": share(clock.time.value), "--from": share(from), "--to": share(to) }}
      onInput={(event) => seek(event.currentTarget.valueAsNumber)}
    />
  );
}

function back(): void {
  goTo(clock.time.value < 2 && hasScene(scene.value - 1) ? scene.value - 1 : scene.value);
}

function forward(): void {
  if (hasScene(scene.value + 1)) goTo(scene.value + 1);
}

function stepByFrame(by: number): void {
  clock.pause();
  seek(clock.time.value + by / FRAME_RATE);
}

function stepByCue(by: 1 | -1): void {
  const [cues, now] = [cueSheet.value?.cues ?? [], clock.time.value];
  const cue = by > 0 ? cues.find((it) => it.start > now + 0.05) : cues.findLast((it) => it.start < now - 0.5);
  seek(cue?.start ?? (by > 0 ? Infinity : 0));
}

function markLoop(end: 0 | 1): void {
  const [now, whole] = [clock.time.value, length.value ?? Infinity];
  const [from, to] = Array.isArray(loop.value) ? loop.value : [0, whole];
  const marked: [number, number] = end === 0 ? [now, to > now ? to : whole] : [from < now ? from : 0, now];
  if (marked[1] - marked[0] > 0.25) loop.value = marked;
}
