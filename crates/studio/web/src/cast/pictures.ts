// Pictures that follow their controls as fast as they can be drawn.

import { useEffect, useRef } from "preact/hooks";

export function paint(canvas: HTMLCanvasElement | null, picture: ImageBitmap): void {
  if (!canvas) return;
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
}

/** Does `work` whenever `inputs` change, but one at a time: what changes meanwhile is caught up with at one go. */
export function useLatestWork(work: () => Promise<void>, inputs: unknown[]): void {
  const state = useRef({ work, isBehind: false, isBusy: false }).current;
  state.work = work;
  async function catchUp() {
    state.isBusy = true;
    while (state.isBehind) {
      state.isBehind = false;
      await state.work();
    }
    state.isBusy = false;
  }
  useEffect(() => {
    state.isBehind = true;
    if (!state.isBusy) void catchUp();
    return () => void (state.isBehind = false);
  }, inputs);
}
