// Time in a scene, which runs by the wall clock while it is playing. Pictures and sound both follow it.

import { batch, signal } from "@preact/signals";

export const FRAME_RATE = 24;
/** Milliseconds that the first frames and sound are given to arrive in, after it is started or moved. */
const PRE_ROLL = 160;

/** The scene is at `time` when `performance.now()` is `at`. */
export interface Run {
  time: number;
  at: number;
  speed: number;
}

export class Clock {
  /** In seconds. While playing it changes once a frame. */
  readonly time = signal(0);
  /** There is one while it is playing, and a new one after each jump. */
  readonly run = signal<Run | undefined>(undefined);
  readonly speed = signal(1);

  play(): void {
    const run = { time: this.time.peek(), at: performance.now() + PRE_ROLL, speed: this.speed.peek() };
    this.run.value = run;
    const tick = () => {
      if (this.run.peek() !== run) return;
      this.time.value = timeOf(run, Math.max(0, Math.floor(framesInto(run))));
      // Unlike animation frames, timers go on in a tab that is out of sight.
      const next = run.at + (Math.floor(Math.max(0, framesInto(run))) + 1) * (1000 / FRAME_RATE);
      setTimeout(tick, Math.ceil(next - performance.now()));
    };
    setTimeout(tick, PRE_ROLL);
  }

  pause(): void {
    this.run.value = undefined;
  }

  seek(time: number): void {
    batch(() => {
      this.time.value = Math.max(0, time);
      if (this.run.peek()) this.play();
    });
  }

  setSpeed(speed: number): void {
    this.speed.value = speed;
    if (this.run.peek()) this.play();
  }
}

/** How many frames a run has had by now, with the fraction. It is below zero during the pre-roll. */
export function framesInto(run: Run): number {
  return ((performance.now() - run.at) / 1000) * FRAME_RATE;
}

export function timeOf(run: Run, frame: number): number {
  return run.time + (frame / FRAME_RATE) * run.speed;
}
