// Plays the server's sound for one run of a clock.
//
// Pieces are fetched one at a time, a little ahead, and laid end to end on the output's clock. A piece that comes late
// loses its beginning, so sound is never behind the pictures. Times here are the listener's: the scene's over its speed.

import type { SoundSpot } from "../protocol";
import { order, Refused } from "../server/ask";
import { complain } from "../ui/notices";
import type { Run } from "../watch/clock";
import { outputTime, SAMPLE_RATE } from "./output";

/** Seconds: the length of a piece, and how much is kept in hand. */
const [SETTLED, LIVE] = [
  { piece: 0.5, ahead: 2.5 },
  { piece: 0.25, ahead: 0.75 },
];
/** Seconds that a first piece is given to arrive in, that a cut is faded over, and that the two clocks may drift by. */
const [LEAD, FADE, DRIFT] = [0.08, 0.008, 0.06];
/** Seconds. Up to this, it is quicker to catch up piece by piece than to have the server start again. */
const FURTHEST_BEHIND = 2;
const WAV_HEADER = 44;

let lastComplaint = "";

export class Feed {
  private readonly context: AudioContext;
  private readonly run: Run;
  private readonly wanted: Omit<SoundSpot, "from">;
  private readonly pace: typeof SETTLED;
  /** All that has been laid since the scene last changed goes through it. */
  private fader: GainNode | undefined;
  /** When the scene's opening would have been heard, on the output's clock. */
  private origin = -Infinity;
  private isStale = false;
  private isStopped = false;
  private rouse = () => {};

  constructor(context: AudioContext, run: Run, wanted: Omit<SoundSpot, "from">, isLive: boolean) {
    this.context = context;
    this.run = run;
    this.wanted = wanted;
    this.pace = isLive ? LIVE : SETTLED;
    void this.keepAhead();
  }

  /** The scene has changed. What is in hand plays on until its replacement comes. */
  refresh(): void {
    this.isStale = true;
    this.rouse();
  }

  stop(): void {
    this.isStopped = true;
    this.fadeOut(this.context.currentTime);
    this.rouse();
  }

  private async keepAhead(): Promise<void> {
    for (let next = -Infinity; !this.isStopped; next += this.pace.piece) {
      const isFresh = this.isStale || next + FURTHEST_BEHIND < this.now();
      // Hundredths are whole samples, so pieces meet exactly.
      if (isFresh) next = Math.floor(Math.max(this.run.time / this.run.speed, this.now() + LEAD) * 100) / 100;
      this.isStale = false;
      const piece = await this.fetch(next);
      if (this.isStopped) return;
      if (piece) this.lay(piece, next, isFresh);
      await this.rest(piece ? next + this.pace.piece - this.pace.ahead - this.now() : this.pace.piece);
    }
  }

  private async fetch(from: number): Promise<AudioBuffer | undefined> {
    try {
      const wav = await order("SoundPiece", { spot: { ...this.wanted, from }, length: this.pace.piece });
      const levels = new Int16Array(await wav.arrayBuffer(), WAV_HEADER);
      const piece = this.context.createBuffer(1, levels.length, SAMPLE_RATE);
      const samples = piece.getChannelData(0);
      levels.forEach((level, index) => (samples[index] = level / 32768));
      return piece;
    } catch (error) {
      // The rest of the page tells of a lost server or a scene that has gone.
      const { message, status } = Refused.from(error);
      if (status === 422 && message !== lastComplaint && !this.isStopped) complain(error);
      lastComplaint = message;
      return undefined;
    }
  }

  private lay(buffer: AudioBuffer, from: number, isFresh: boolean): void {
    const { context, run } = this;
    const origin = outputTime(context, run.at) - run.time / run.speed;
    const hasDrifted = Math.abs(origin - this.origin) > DRIFT;
    if (hasDrifted) this.origin = Math.round(origin * SAMPLE_RATE) / SAMPLE_RATE;
    const due = this.origin + from;
    const start = Math.max(due, context.currentTime + FADE);
    if (!this.fader || isFresh || hasDrifted || start > due) {
      this.fadeOut(start);
      this.fader = new GainNode(context, { gain: 0 });
      this.fader.gain.setTargetAtTime(1, start, FADE);
      this.fader.connect(context.destination);
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.fader);
    source.start(start, start - due);
  }

  private fadeOut(when: number): void {
    const { fader } = this;
    fader?.gain.cancelScheduledValues(when).setTargetAtTime(0, when, FADE);
    setTimeout(() => fader?.disconnect(), (when - this.context.currentTime + 10 * FADE) * 1000);
  }

  private now(): number {
    return this.run.time / this.run.speed + (performance.now() - this.run.at) / 1000;
  }

  private rest(seconds: number): Promise<void> {
    return new Promise((resolve) => {
      this.rouse = resolve;
      if (seconds > 0 && !this.isStale) setTimeout(resolve, seconds * 1000);
      else resolve();
    });
  }
}
