// One room as its author sees it.

import { useSignal } from "@preact/signals";
import { Pause, Play, RefreshCw, Rewind, StepForward, Theater } from "lucide-preact";
import type { Minds, RoomCommand } from "../protocol";
import { ask, order } from "../server/ask";
import { Button, Segments, Select } from "../ui/Button";
import { complain, tell } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { useShortcuts } from "../ui/shortcuts";
import { clockTime, explained } from "../ui/words";
import { History } from "./History";
import { MindPanel } from "./MindPanel";
import { askAgain, usePolled, usePolledPicture } from "../server/polling";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8].map((value) => ({ value, label: `${value}×` }));
const SIGHTS = [
  { value: "stage", label: "Stage" },
  { value: "plots", label: "Plots" },
];

export type Conductor = (command: RoomCommand) => Promise<void>;

export function Debugger({ room }: { room: number }) {
  const { reply: state, refusal } = usePolled(() => ask("AskMinds", { room }), 350, [room]);
  const [wanted, sight] = [useSignal(0), useSignal("stage")];
  const conduct: Conductor = async (command) => {
    const note = await ask("Conduct", { room, command }).catch(complain);
    if (note) tell(note);
    askAgain();
  };
  if (!state) return <section class="card">{refusal && <Empty icon={Theater} title={explained(refusal)} />}</section>;
  const role = Math.min(wanted.value, state.minds.length - 1);
  const mind = state.minds[role];
  return (
    <div class={`debugger ${mind ? sight.value : "reading"}`}>
      <Transport state={state} conduct={conduct} />
      <section class="card sight" aria-label="Stage">
        {mind && <Segments label="Show" value={sight.value} options={SIGHTS} onChange={(it) => (sight.value = it)} />}
        {sight.value === "plots" ? (
          <Plots room={room} time={Math.floor(state.time / 2)} />
        ) : (
          <Stage room={room} role={mind ? role : null} isRunning={state.isRunning} />
        )}
      </section>
      {mind && <MindPanel state={state} role={role} onRole={(it) => (wanted.value = it)} conduct={conduct} />}
      {mind && <History room={room} state={state} role={role} conduct={conduct} />}
    </div>
  );
}

function Transport({ state, conduct }: { state: Minds; conduct: Conductor }) {
  const { phase, time, speed, isRunning, isStale, seed, score, ending } = state;
  const [isOver, hasMinds] = [phase === "over", state.minds.length > 0];
  const toggle = () => conduct({ kind: "speed", speed: isRunning ? 0 : speed });
  const back = () => conduct({ kind: "rewind", time: time - 10 });
  useShortcuts([
    { keys: "Space", label: "Run or pause the room", act: toggle },
    { keys: "ArrowRight", label: "Step to the next decision", act: () => conduct({ kind: "step" }) },
  ]);
  return (
    <section class="card conductor" aria-label="Clock">
      <Button
        look="primary"
        icon={isRunning ? Pause : Play}
        label={isRunning ? "Pause" : "Run"}
        keys="Space"
        disabled={isOver}
        onClick={toggle}
      />
      {hasMinds && <Button icon={Rewind} label="Rewind ten seconds" disabled={time === 0} onClick={back} />}
      <Button icon={StepForward} label="Step" disabled={isOver} onClick={() => conduct({ kind: "step" })} />
      <span role="timer">{clockTime(time, true)}</span>
      <Select label="Speed" value={speed} options={SPEEDS} onChange={(it) => conduct({ kind: "speed", speed: it })} />
      <span class="spacer" />
      {isStale && (
        <Button look="outlined" icon={RefreshCw} onClick={() => conduct({ kind: "reload" })}>
          Take up the drama as it is now
        </Button>
      )}
      {ending && <b>{ending}</b>}
      {hasMinds && (
        <span class="faint">{[score !== null && `Score ${score}`, `Seed ${seed}`].filter(Boolean).join(" · ")}</span>
      )}
    </section>
  );
}

function Stage({ room, role, isRunning }: { room: number; role: number | null; isRunning: boolean }) {
  const draw = () => order("DrawRoom", { room, role });
  const { reply, refusal } = usePolledPicture(draw, isRunning ? 80 : 1000, [room, role, isRunning]);
  if (refusal) return <Empty icon={Theater} title={explained(refusal)} />;
  return <img class="view" src={reply} alt="What they see" />;
}

function Plots({ room, time }: { room: number; time: number }) {
  const { reply } = usePolledPicture(() => order("PlotRoom", { room }), 5000, [room, time]);
  return (
    <div class="plots" tabIndex={0}>
      {reply && <img src={reply} alt="Plots of tension, feelings, moods and goals so far" />}
    </div>
  );
}
