// What one role and the story controller have decided, with the reasons for any of it.

import { useSignal } from "@preact/signals";
import { Rewind } from "lucide-preact";
import type { Decided, Minds } from "../protocol";
import { ask } from "../server/ask";
import { Button } from "../ui/Button";
import { Panel } from "../ui/Panel";
import { clockTime } from "../ui/words";
import type { Conductor } from "./Debugger";
import { Named } from "./Named";
import { usePolled } from "../server/polling";

const VERBS: Record<string, string> = {
  react: "reacts by",
  adopt: "takes up",
  start: "starts on",
  freeze: "sets aside",
  resume: "goes back to",
  succeed: "succeeds in",
  fail: "fails in",
  drop: "drops",
  act: "does",
  go: "goes to",
  accept: "accepts",
  refuse: "refuses",
  beat: "plays",
  end: "ends it with",
};

interface HistoryProps {
  room: number;
  state: Minds;
  role: number;
  conduct: Conductor;
}

export function History({ room, state, role, conduct }: HistoryProps) {
  const asked = useSignal<number | undefined>(undefined);
  const own = state.history.filter((it) => it.role === role || it.role === null).toReversed();
  return (
    <Panel title="History" class="history" tools={<span class="faint">Click a line to ask why</span>}>
      {own.map((decision) => {
        const isAsked = asked.value === decision.index;
        return (
          <div key={decision.index} class={decision.turn}>
            <button
              type="button"
              aria-expanded={isAsked}
              onClick={() => (asked.value = isAsked ? undefined : decision.index)}
            >
              <Told decision={decision} state={state} />
            </button>
            {isAsked && <Why room={room} decision={decision} state={state} conduct={conduct} />}
          </div>
        );
      })}
    </Panel>
  );
}

function Told({ decision: { time, role, turn, about }, state }: { decision: Decided; state: Minds }) {
  return (
    <>
      <time class="faint">{clockTime(time)}</time> {state.minds[role ?? -1]?.name ?? "The story"} {VERBS[turn]}{" "}
      <code>{about}</code>
    </>
  );
}

function Why({ room, decision, state, conduct }: Omit<HistoryProps, "role"> & { decision: Decided }) {
  const { reply } = usePolled(() => ask("AskReasons", { room, decision: decision.index }), 60_000, [decision.index]);
  return (
    <section class="reasons" aria-label="Why">
      {reply?.chain.map((link, index) => (
        <p>
          {index > 0 && (
            <b>
              <Told decision={link} state={state} />.{" "}
            </b>
          )}
          <Named words={link.why} />
        </p>
      ))}
      {reply?.feeling && <p class="faint">The strongest emotion then was {reply.feeling}.</p>}
      <Button look="outlined" icon={Rewind} onClick={() => conduct({ kind: "rewind", time: decision.time - 0.05 })}>
        Rewind to just before
      </Button>
    </section>
  );
}
