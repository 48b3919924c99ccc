import type { Minds } from "../protocol";
import { Segments } from "../ui/Button";
import { capitalised, clockTime } from "../ui/words";
import type { Conductor } from "./Debugger";
import { Named } from "./Named";

interface MindPanelProps {
  state: Minds;
  role: number;
  onRole: (role: number) => unknown;
  conduct: Conductor;
}

const AXES = ["Pleasure", "Arousal", "Dominance"];

export function MindPanel({ state: { minds }, role, onRole, conduct }: MindPanelProps) {
  const mind = minds[role];
  if (!mind) return null;
  const roles = minds.map(({ name }, value) => ({ value, label: name }));
  return (
    <section class="panel inside" aria-label="Mind">
      <header>
        <Segments label="Role" value={role} options={roles} onChange={onRole} />
      </header>
      <div class="panel-body">
        <p class="faint">
          {capitalised(mind.place ?? "off stage")} · {mind.isHeld ? "in a player's hands" : "played by their mind"}
        </p>
        {mind.thought && <blockquote>{mind.thought}</blockquote>}
        <h3>Goals</h3>
        {mind.aims.length === 0 && <p class="faint">None.</p>}
        {mind.aims.map(({ goals, priority, standing, steps }) => (
          <div class={`aim ${standing}`}>
            <span>{goals.join(" › ")}</span>
            <small>
              {standing} · {priority.toFixed(0)}
            </small>
            {steps.length > 0 && <p class="faint">Intends: {steps.join(", ")}</p>}
          </div>
        ))}
        <h3>Emotions</h3>
        {mind.emotions.length === 0 && <p class="faint">None.</p>}
        {mind.emotions.map(([emotion, intensity, causes]) => (
          <details key={emotion}>
            <summary>
              <Gauge label={capitalised(emotion)} value={intensity} least={0} />
            </summary>
            {causes.map(([cause, left]) => (
              <p>
                {left.toFixed(2)} from <Named words={cause} />
              </p>
            ))}
          </details>
        ))}
        <h3>Mood{mind.mood && `: ${mind.mood}`}</h3>
        {AXES.map((axis, index) => (
          <Gauge label={axis} value={mind.pad[index] ?? 0} least={-1} />
        ))}
        <h3>Feelings</h3>
        {mind.feelings.map(([name, feeling]) => (
          <Gauge label={`For ${name}`} value={feeling} least={-1} />
        ))}
        {mind.rules.length > 0 && <h3>Rules</h3>}
        {mind.rules.map(([rule, isOn, fired]) => (
          <label key={rule} class="rule">
            <input type="checkbox" checked={isOn} onChange={() => conduct({ kind: "switch", role, rule, on: !isOn })} />
            <span>{rule}</span>
            {fired !== null && <small class="faint">fired at {clockTime(fired)}</small>}
          </label>
        ))}
      </div>
    </section>
  );
}

function Gauge({ label, value, least }: { label: string; value: number; least: number }) {
  const [zero, at] = [0, value].map((it) => ((it - least) / (1 - least)) * 100) as [number, number];
  return (
    <span class="gauge">
      <span>{label}</span>
      <span class={value < 0 ? "is-negative" : ""}>
        <i style={{ left: `${Math.min(zero, at)}%`, width: `${Math.abs(at - zero)}%` }} />
      </span>
      <span>{value.toFixed(2)}</span>
    </span>
  );
}
