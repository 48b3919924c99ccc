import type { CheckedWord } from "../protocol";

/** A line as it was typed, corrected: what should not be there is struck out, and what was dropped is put in. */
export function Checked({ words }: { words: CheckedWord[] }) {
  return (
    <p class="checked-line">
      {words.map(({ text, verdict }) => (
        <>{verdict === "right" ? text : verdict === "added" ? <del>{text}</del> : <ins>{text}</ins>} </>
      ))}
    </p>
  );
}
