/** A style from lengths in pixels. One that is undefined is left to the stylesheet. */
export function inPixels(lengths: Record<string, number | undefined>): Record<string, string> {
  const given = Object.entries(lengths).filter(([, length]) => length !== undefined);
  return Object.fromEntries(given.map(([property, length]) => [property, `${length}px`]));
}
