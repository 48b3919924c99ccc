import { computed } from "@preact/signals";
import { CircleHelp, PinOff, X } from "lucide-preact";
import { selectedKind, selection, type Selection } from "../correct/selection";
import { correct, summons } from "../documents/shelf";
import type { WhyAccount } from "../protocol";
import { useAnswer } from "../server/answers";
import { project } from "../server/link";
import { show } from "../shell/view";
import { Button } from "../ui/Button";
import { Empty, Panel } from "../ui/Panel";
import { capitalised, clockTime, colourOf, explained } from "../ui/words";
import { clock, cuts, isPlaying, scene, seek } from "../watch/playhead";
import "./inspector.css";
import { ShotSwap } from "./ShotSwap";

const TIMELESS: (Selection["kind"] | undefined)[] = ["step", "line", "shot", "cue", "incident"];
/** The moment that is asked about. While the scene plays, twice a second is as fast as anyone can read. */
const moment = computed(() => {
  if (TIMELESS.includes(selectedKind.value)) return 0;
  return isPlaying.value ? Math.floor(clock.time.value * 2) / 2 : clock.time.value;
});

export function Inspector() {
  const { reply, refusal } = useAnswer("AskWhy", () => {
    void cuts.value;
    return { scene: scene.value, time: moment.value, of: selection.value ?? null };
  });
  const [first] = reply?.accounts ?? [];
  const close = <Button icon={X} label="Back to what is happening now" onClick={() => (selection.value = undefined)} />;
  return (
    <Panel title="Why?" class="inspector" tools={selection.value && close}>
      {!reply || !first ? (
        <Empty icon={CircleHelp} title={refusal ? "One moment" : "Ask why"}>
          {refusal ? explained(refusal) : "Choose a step, a shot, a person or a thing to see why it is as it is."}
        </Empty>
      ) : selection.value ? (
        <Account account={first} revision={reply.revision} />
      ) : (
        <ul class="why-now" aria-label="Happening now">
          {reply.accounts.map((account) => (
            <li>
              <button type="button" onClick={() => (selection.value = account.of)}>
                <Title account={account} />
                <span class="faint">{account.why}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

function Title({ account: { of, person, title } }: { account: WhyAccount }) {
  const colour = person !== null ? colourOf(person) : of.kind === "situation" ? "var(--note)" : "var(--faint)";
  return (
    <strong class="why-title">
      <i style={{ background: colour }} />
      {capitalised(title)}
    </strong>
  );
}

function Account({ account, revision }: { account: WhyAccount; revision: number }) {
  const { of, sort, why, times, facts, source, isPinned, makings } = account;
  const unpin = () => correct("UnpinInspected", { scene: scene.value, revision, of });
  return (
    <article class="why">
      <header>
        <Title account={account} />
        <p class="faint">
          {capitalised(sort)}
          {times && " · "}
          {times && (
            <button type="button" class="why-link" title="Go to its start" onClick={() => seek(times[0])}>
              {clockTime(times[0], true)}
              {times[1] > times[0] && ` to ${clockTime(times[1], true)}`}
            </button>
          )}
        </p>
      </header>
      {why && <p>{why}</p>}
      {makings && <ShotSwap key={`${revision} ${of.index}`} makings={makings} revision={revision} />}
      {isPinned && (
        <Button icon={PinOff} look="outlined" onClick={unpin}>
          {of.kind === "shot" ? "Let the director choose" : "Remove the pin"}
        </Button>
      )}
      {source && <Source words={source[0]} line={source[1].line} />}
      <dl>
        {facts.map(({ label, mentions }) => (
          <>
            <dt>{label}</dt>
            <dd>
              {mentions.map(({ words, of }) =>
                of ? (
                  <button type="button" class="why-link" onClick={() => (selection.value = of)}>
                    {words}
                  </button>
                ) : (
                  <span>{words}</span>
                ),
              )}
            </dd>
          </>
        ))}
      </dl>
    </article>
  );
}

function Source({ words, line }: { words: string; line: number }) {
  const script = project.value?.documents.find((document) => document.kind === "script");
  function open() {
    if (script) summons.value = { document: script.name, line };
    show("write");
  }
  return (
    <button type="button" class="why-source" title="Show it in the script" disabled={!script} onClick={open}>
      <q>{words}</q>
      {script && <small>Line {line}</small>}
    </button>
  );
}
