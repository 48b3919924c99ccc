export function Prompt() {
  return null;
}
