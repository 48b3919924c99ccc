import { computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { RehearsalPassage, RehearsalReport } from "../protocol";
import { staged } from "../server/link";
import { Panel } from "../ui/Panel";
import { colourOf } from "../ui/words";
import { aid, glimpse } from "./book";
import { clock, litPassage, report as latest } from "./rehearsal";

/** The last of the player's lines to be over. Up to there they are shown, so that the player can check themselves. */
const lastSaid = computed(() => {
  const isOver = ({ isOwn, kind, played }: RehearsalPassage) =>
    isOwn && kind === "words" && played && played[1] <= clock.time.value;
  return latest.value?.script.findLastIndex(isOver) ?? -1;
});

/** The scene's script, which keeps the passage that is being played in view. */
export function Sides({ report }: { report: RehearsalReport }) {
  const [lit, page] = [litPassage.value, useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const [passage, scroller] = [page.current?.children[lit], page.current?.parentElement];
    if (!(passage instanceof HTMLElement) || !scroller) return;
    const room = Math.max(40, (scroller.clientHeight - passage.offsetHeight) * 0.4);
    scroller.scrollTo({ top: passage.offsetTop - room });
  }, [lit]);

  function wordsOf({ kind, text, isOwn }: RehearsalPassage, index: number) {
    if (kind === "parenthetical") return `(${text})`;
    if (!isOwn || kind !== "words" || index <= lastSaid.value) return text;
    const prompts = [report.cue, report.last].find((cue) => cue?.passage === index)?.prompts;
    return glimpse(text, aid.value, prompts) || <span class="withheld">your line</span>;
  }

  return (
    <Panel title={report.heading || "The scene"} class="sides" tools={<span class="sides-role">{report.role}</span>}>
      {staged.value !== report.revision && (
        <p class="sides-notice">
          The play has been edited. This run keeps to the old version, and the next has the new.
        </p>
      )}
      <div ref={page} class="sides-page">
        {report.script.map((passage, index) => (
          <p
            data-kind={passage.kind}
            data-own={passage.isOwn}
            aria-current={index === lit}
            style={passage.speaker === null ? undefined : { color: colourOf(passage.speaker) }}
          >
            {wordsOf(passage, index)}
          </p>
        ))}
      </div>
    </Panel>
  );
}
