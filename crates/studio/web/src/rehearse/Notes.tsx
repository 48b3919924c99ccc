import { Check, CircleSlash, Crosshair, LifeBuoy, RotateCcw, SpellCheck, Timer, type LucideIcon } from "lucide-preact";
import type { RehearsalFault, RehearsalGround, RehearsalNote, RehearsalNotes, RehearsalReport } from "../protocol";
import { Button } from "../ui/Button";
import { useShortcuts } from "../ui/shortcuts";
import { counted } from "../ui/words";
import { Checked } from "./Checked";
import { begin, leave } from "./rehearsal";

const KINDS: Record<RehearsalFault["kind"], { icon: LucideIcon; name: string }> = {
  mark: { icon: Crosshair, name: "Off your mark" },
  late: { icon: Timer, name: "Late" },
  "left-out": { icon: CircleSlash, name: "Left out" },
  prompt: { icon: LifeBuoy, name: "Prompted" },
  words: { icon: SpellCheck, name: "Wrong words" },
};

/** What the stage manager has to say after a run. */
export function Notes({ report, notes }: { report: RehearsalReport; notes: RehearsalNotes }) {
  const { role, scene, from, heading, taken, cues } = report;
  const again = () => begin({ role, scene, from });
  useShortcuts([{ keys: "A", label: "Rehearse it again", act: again }]);
  return (
    <section class="card rehearsal-sheet" aria-label="Notes">
      <header>
        <h2>Notes for {role}</h2>
        <p class="faint">
          {[heading, taken < cues && `${taken} of ${counted(cues, "cue")}`].filter(Boolean).join(" · ")}
        </p>
      </header>
      <div class="notes-body">
        {taken === 0 && <p>You stopped before your first cue, so there is nothing to note.</p>}
        <dl class="notes-scores">
          {notes.scores.map(({ name, right, of }) => (
            <div data-perfect={right === of}>
              <dt>{name}</dt>
              <dd>
                <strong>{right}</strong> of {of}
              </dd>
            </div>
          ))}
        </dl>
        <ul class="notes-praise" aria-label="What went well">
          {notes.praise.map((words) => (
            <li>
              <Check size={16} aria-hidden />
              {words}
            </li>
          ))}
        </ul>
        <ol class="notes-faults" aria-label="To work on">
          {notes.faults.map((note) => (
            <Note note={note} ground={report.ground} />
          ))}
        </ol>
      </div>
      <footer>
        <Button look="outlined" class="large" onClick={leave}>
          Choose another part
        </Button>
        <Button look="primary" class="large" icon={RotateCcw} keys="A" onClick={again}>
          Again
        </Button>
      </footer>
    </section>
  );
}

function Note({ note: { words, remark, fault }, ground }: { note: RehearsalNote; ground: RehearsalGround }) {
  const { icon: Icon, name } = KINDS[fault.kind];
  return (
    <li>
      <Icon size={18} aria-hidden />
      <div>
        <h3>{name}</h3>
        <p>{remark}</p>
        <blockquote>{fault.kind === "words" ? <Checked words={fault.checked} /> : <p>{words}</p>}</blockquote>
      </div>
      {fault.kind === "mark" && <Plan ground={ground} mark={fault.mark} stood={fault.stood} />}
    </li>
  );
}

/** The floor from above, with the audience at the foot. */
function Plan({ ground, mark, stood }: { ground: RehearsalGround; mark: [number, number]; stood: [number, number] }) {
  const corners = [...ground.floors.flat(), mark, stood];
  const [across, down] = [corners.map(([x]) => x), corners.map(([, y]) => -y)];
  const [left, top] = [Math.min(...across), Math.min(...down)];
  const [width, height] = [Math.max(...across) - left, Math.max(...down) - top];
  const unit = Math.max(width, height) / 32;
  const shape = (points: [number, number][]) => points.map(([x, y]) => `${x},${-y}`).join(" ");
  return (
    <figure class="notes-plan">
      <svg
        role="img"
        aria-label="A plan of where you stood, and your mark"
        viewBox={`${left - unit} ${top - unit} ${width + 2 * unit} ${height + 2 * unit}`}
      >
        {ground.floors.map((it) => (
          <polygon class="floor" points={shape(it)} />
        ))}
        {ground.furniture.map((it) => (
          <polygon class="furniture" points={shape(it)} />
        ))}
        <polyline points={shape([stood, mark])} />
        <circle class="mark" cx={mark[0]} cy={-mark[1]} r={unit * 1.4} />
        <circle class="stood" cx={stood[0]} cy={-stood[1]} r={unit} />
      </svg>
      <figcaption>
        <span class="stood">●</span> you <span class="mark">○</span> your mark
      </figcaption>
    </figure>
  );
}
