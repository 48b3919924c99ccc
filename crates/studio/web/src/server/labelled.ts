/** A picture as the server sends it: the length of its label in four bytes, the label as JSON, and a JPEG. */
export function labelled<Label>(bytes: ArrayBuffer): { label: Label; develop: () => Promise<ImageBitmap> } {
  const length = new DataView(bytes).getUint32(0, true);
  return {
    label: JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length))),
    develop: () => createImageBitmap(new Blob([new Uint8Array(bytes, 4 + length)], { type: "image/jpeg" })),
  };
}
