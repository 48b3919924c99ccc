let state = 1;

/** From 0 to 1, and the same in each run. */
export const chance = () => (state = (state * 48271) % 2147483647) / 2147483647;

export function report(what, times, share = 0.95) {
  if (times.length === 0) return;
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  const figures = `median ${at(0.5)} ms, ${share * 100}th percentile ${at(share)} ms, worst ${at(1)} ms`;
  console.log(`${what}: ${figures}, of ${times.length}`);
}
