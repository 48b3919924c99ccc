import { useSignal } from "@preact/signals";
import { Footprints, LifeBuoy, MessageCircle } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { RehearsalCue, RehearsalReport } from "../protocol";
import { Button } from "../ui/Button";
import { useShortcuts } from "../ui/shortcuts";
import { capitalised } from "../ui/words";
import { aid, glimpse, typesLines } from "./book";
import { Checked } from "./Checked";
import { dueCue, isPaused, make, spokenCue } from "./rehearsal";

/** What the player is to do now, or next. Its buttons keep their places, so that a thumb can rest on them. */
export function CueCard({ report }: { report: RehearsalReport }) {
  const [due, spoken, typed] = [dueCue.value, spokenCue.value, useSignal("")];
  const cue = due ?? spoken ?? report.cue;
  const checked = due ? null : report.checked;
  const isTyping = typesLines.value && due?.isLine;
  const isLine = cue?.isLine ?? true;
  const canPrompt =
    (due ?? spoken)?.isLine && !checked && cue && glimpse(cue.words, aid.value, cue.prompts) !== cue.words;

  function take() {
    if (!due) return void (isPaused.value = false);
    void make({ kind: "take-cue", cue: due.index, typed: isTyping ? typed.value : null });
    typed.value = "";
  }
  const prompt = () => canPrompt && make({ kind: "prompt", cue: cue.index });
  useShortcuts([
    { keys: "Space", label: "Take your cue", act: take },
    { keys: "Enter", act: take },
    { keys: "L", label: "Call for a line", act: prompt },
  ]);

  return (
    <section class="card cue-card" aria-label="Your cue" data-due={due !== undefined}>
      <div class="cue-text">
        <header>
          <h2 aria-live="assertive">{heading(report, due, spoken)}</h2>
          {cue && (
            <span class="faint">
              Cue {report.taken + (cue === spoken ? 0 : 1)} of {report.cues}
            </span>
          )}
        </header>
        <div class="cue-words">
          {checked ? <Checked words={checked} /> : cue && <Words cue={cue} isNow={cue === (due ?? spoken)} />}
          {due?.isByHand && <small>Choose it on the stage yourself, or have it done for you.</small>}
          {!cue && !checked && <small>Your notes follow when the scene ends.</small>}
        </div>
        {isTyping && <LineInput value={typed.value} onInput={(it) => (typed.value = it)} onEnter={take} />}
      </div>
      <div class="cue-buttons">
        <Button look="primary" class="large" icon={isLine ? MessageCircle : Footprints} disabled={!due} onClick={take}>
          {isLine ? "Say my line" : cue?.isByHand ? "Do it for me" : "Do it"}
        </Button>
        <Button look="outlined" icon={LifeBuoy} keys="L" disabled={!canPrompt} onClick={prompt}>
          Line!
        </Button>
        <Button look="outlined" disabled={!due} onClick={() => due && make({ kind: "leave-out", cue: due.index })}>
          Leave it out
        </Button>
      </div>
    </section>
  );
}

function heading({ cue, checked }: RehearsalReport, due?: RehearsalCue, spoken?: RehearsalCue): string {
  if (due) return due.isLine ? "Your line" : "Your move";
  if (checked) return checked.every((word) => word.verdict === "right") ? "Word perfect" : "Not quite";
  if (spoken) return "You are speaking";
  return cue ? `Stand by for your ${cue.isLine ? "line" : "move"}` : "That was your last cue";
}

function Words({ cue, isNow }: { cue: RehearsalCue; isNow: boolean }) {
  const words = cue.isLine ? glimpse(cue.words, aid.value, cue.prompts) : capitalised(cue.words);
  if (!words) return <small>{isNow ? "Speak it from memory. Call “Line!” if you dry." : "Listen for your cue."}</small>;
  return <p class={`${cue.isLine ? "" : "business"} ${isNow ? "" : "faint"}`}>{words}</p>;
}

function LineInput(props: { value: string; onInput: (text: string) => unknown; onEnter: () => unknown }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  return (
    <input
      ref={input}
      class="input"
      aria-label="Type your line"
      placeholder="Type your line"
      autocomplete="off"
      enterKeyHint="send"
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && !event.isComposing && props.onEnter()}
    />
  );
}
