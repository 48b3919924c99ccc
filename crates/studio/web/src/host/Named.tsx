/** A sentence in which the author's own names and formulas are between backticks. */
export function Named({ words }: { words: string }) {
  return <>{words.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}
