// Keeps a canvas showing the server's frames for a clock.
//
// While the clock is stopped one frame is out at a time, for the latest moment, and a sharper one follows once things
// are still. While it runs, frames are asked for ahead. If they cannot keep up they are made smaller, not fewer.

import { effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import type { Frame, FrameLabel, Source, Vantage } from "../protocol";
import { askForFrame, connection, forgetFrames, status, type Picture } from "../server/link";
import { framesInto, FRAME_RATE, timeOf, type Clock, type Run } from "./clock";
import { Gauge } from "./gauge";

/** What a projector shows. */
export interface Show {
  clock: Clock;
  source: ReadonlySignal<Source>;
  /** It changes when the same moment may look different. There is nothing to show while it is undefined. */
  version: ReadonlySignal<number | undefined>;
  vantage: ReadonlySignal<Vantage>;
  hasTitles: ReadonlySignal<boolean>;
  /** What happens next may change at any moment, so little is drawn ahead. */
  isLive?: boolean;
}

type Wanted = Omit<Frame, "ticket">;

/** Frames that are drawn ahead: enough to ride out a cut, or as few as will do when a hand is on the camera. */
const [FAR_AHEAD, JUST_AHEAD] = [14, 4];
const MOST_OUT = 4;
/** Milliseconds of stillness before a sharper frame is asked for, and the most that a frame may take during a drag. */
const [STILLNESS, PATIENCE] = [220, 70];
const [QUICK_WIDTH, DRAGGING_WIDTH, SHARPEST] = [960, 640, 1920];

export class Projector {
  /** What is on the canvas. */
  readonly shown = signal<{ label: FrameLabel; time: number } | undefined>(undefined);
  /** The canvas's width in the screen's own pixels. */
  readonly width = signal(0);

  private readonly canvas: HTMLCanvasElement;
  private readonly show: Show;
  private readonly gauge = new Gauge();
  private next: Wanted | undefined;
  private isWaiting = false;
  private isSlow = false;
  private sharpening: number | undefined;

  constructor(canvas: HTMLCanvasElement, show: Show) {
    this.canvas = canvas;
    this.show = show;
  }

  /** Gives the way to stop it. */
  start(): () => void {
    const { clock, version } = this.show;
    const isReady = () => connection.value === "open" && this.width.value > 0;
    let cuts = status.peek()?.cuts;
    const stops = [
      effect(() => {
        const run = clock.run.value;
        return run && isReady() ? untracked(() => this.roll(run)) : undefined;
      }),
      effect(() => {
        if (clock.run.value || !isReady() || version.value === undefined) return;
        this.hold(this.wanted(clock.time.value, this.width.value, false));
        return () => ((this.next = undefined), clearTimeout(this.sharpening));
      }),
      effect(() => {
        const now = status.value?.cuts;
        if (now === cuts || !this.shown.value?.label.isMakeshift || clock.run.value) return;
        cuts = now;
        untracked(() => this.hold(this.wanted(clock.time.value, this.width.value, false)));
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  private wanted(time: number, width: number, isMoving: boolean): Wanted {
    const { source, vantage, hasTitles } = this.show;
    // Few sizes, since the server keeps a backdrop for each.
    width = Math.min(SHARPEST, Math.ceil(width / 160) * 160);
    return { source: source.value, vantage: vantage.value, hasTitles: hasTitles.value, time, width, isMoving };
  }

  private hold(frame: Wanted): void {
    const most = this.isWaiting && this.isSlow && frame.vantage.kind === "free" ? DRAGGING_WIDTH : QUICK_WIDTH;
    clearTimeout(this.sharpening);
    if (frame.width > most) this.sharpening = setTimeout(() => void this.fetch(frame), STILLNESS);
    void this.fetch({ ...frame, width: Math.min(frame.width, most) });
  }

  private async fetch(frame: Wanted): Promise<void> {
    this.next = frame;
    if (this.isWaiting) return;
    this.isWaiting = true;
    while (this.next) {
      const [wanted, asked]: [Wanted, number] = [this.next, performance.now()];
      this.next = undefined;
      const picture = await askForFrame(wanted);
      if (wanted.width === QUICK_WIDTH) this.isSlow = performance.now() - asked > PATIENCE;
      if (picture) this.put(picture, wanted.time);
    }
    this.isWaiting = false;
  }

  /** Plays a run, and gives the way to stop. */
  private roll(run: Run): () => void {
    const ready = new Map<number, Picture>();
    let [asked, out, last, isRolling] = [-1, 0, -1, true];
    const ahead = () => (this.show.isLive || this.show.vantage.value.kind === "free" ? JUST_AHEAD : FAR_AHEAD);
    const askAhead = () => {
      const now = Math.floor(framesInto(run));
      // It is no use asking for a frame that will be late.
      asked = Math.max(asked, now >= 0 ? now + 1 : -1);
      while (isRolling && out < MOST_OUT && asked < Math.max(0, now) + ahead()) {
        const frame = ++asked;
        out++;
        void askForFrame(this.wanted(timeOf(run, frame), this.gauge.width(this.width.value), true)).then((picture) => {
          out--;
          if (!picture || !isRolling) return picture?.image.close();
          ready.set(frame, picture);
          this.gauge.note((frame - framesInto(run)) / ahead(), frame / FRAME_RATE);
          askAhead();
        });
      }
    };
    const paint = () => {
      if (!isRolling) return;
      const due = [...ready].filter(([frame]) => frame <= framesInto(run)).toSorted(([one], [other]) => other - one);
      for (const [frame, picture] of due) {
        ready.delete(frame);
        if (frame > last) this.put(picture, timeOf(run, (last = frame)));
        else picture.image.close();
      }
      askAhead();
      requestAnimationFrame(paint);
    };
    paint();
    return () => {
      isRolling = false;
      forgetFrames();
      ready.forEach((picture) => picture.image.close());
    };
  }

  private put({ label, image }: Picture, time: number): void {
    const { canvas } = this;
    if (canvas.width !== image.width) [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext("bitmaprenderer", { alpha: false })?.transferFromImageBitmap(image);
    this.shown.value = { label, time };
    canvas.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: { ...label, time, width: canvas.width } }));
  }
}
