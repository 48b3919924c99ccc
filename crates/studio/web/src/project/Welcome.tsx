export function Welcome() {
  return null;
}

export function DropZone() {
  return null;
}
