// Chooses the size of moving pictures by how far ahead of their moment they arrive.

const WIDTHS = [320, 480, 640, 800, 960, 1280];
/** A frame is in hand by a share of the time that it could have been. Under the first is too tight, over the second easy. */
const [TIGHT, EASY] = [0.15, 0.6];
/** Seconds at the start of a run in which frames are always tight. */
const WARMING = 0.75;

export class Gauge {
  private step = WIDTHS.indexOf(960);
  private tight = 0;
  private easy = 0;
  /** How many easy frames in a row earn a larger size. It doubles each time that one has to be given up. */
  private proof = 96;

  /** The widest that is worth drawing for a canvas of so many pixels. */
  width(canvas: number): number {
    const enough = WIDTHS.findIndex((width) => width >= canvas);
    if (enough >= 0) this.step = Math.min(this.step, enough);
    return WIDTHS[this.step] ?? canvas;
  }

  note(inHand: number, secondsIntoRun: number): void {
    if (secondsIntoRun < WARMING) return;
    this.tight = inHand < TIGHT ? this.tight + 1 : Math.max(0, this.tight - 0.25);
    this.easy = inHand > EASY ? this.easy + 1 : 0;
    if (this.tight >= 6 && this.step > 0) {
      [this.step, this.tight, this.proof] = [this.step - 1, 0, Math.min(this.proof * 2, 1500)];
    } else if (this.easy >= this.proof && this.step < WIDTHS.length - 1) {
      [this.step, this.easy] = [this.step + 1, 0];
    }
  }
}
