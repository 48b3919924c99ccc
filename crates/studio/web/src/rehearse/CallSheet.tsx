import { signal } from "@preact/signals";
import { Drama, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { RehearsalRole, RehearsalScene } from "../protocol";
import { useAnswer } from "../server/answers";
import { staged, status } from "../server/link";
import { Button, Segments, Select } from "../ui/Button";
import { Empty, Field } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { counted, explained } from "../ui/words";
import { aid, AIDS, SWITCHES } from "./book";
import { begin } from "./rehearsal";

const choice = remembered("rehearsal.choice", { role: "", scene: 0, from: 0 });
const isBeginning = signal(false);

/** Where a role and a scene are chosen. */
export function CallSheet() {
  const { reply: roles, refusal } = useAnswer("AskRehearsalRoles", () => ({}));
  const role = roles?.find((it) => it.name === choice.value.role) ?? roles?.[0];
  const scene = role?.scenes.find((it) => it.scene === choice.value.scene) ?? role?.scenes[0];
  if (roles && role && scene) return <Form roles={roles} role={role} scene={scene} />;
  const isBare = roles || (staged.value === undefined && status.value?.read);
  return (
    <div class="card">
      {refusal ? (
        <Empty icon={Drama} title="There is nothing to rehearse">
          {explained(refusal)}
        </Empty>
      ) : isBare ? (
        <Empty icon={Drama} title="There are no parts yet">
          Write a scene in which someone speaks or moves, and you can play them here.
        </Empty>
      ) : (
        <Empty icon={Drama} title="Reading the play…" />
      )}
    </div>
  );
}

function Form({ roles, role, scene }: { roles: RehearsalRole[]; role: RehearsalRole; scene: RehearsalScene }) {
  const part = { role: role.name, scene: scene.scene };
  const points = useAnswer("AskStartingPoints", () => part, [part.role, part.scene]).reply ?? [];
  const from = choice.value.from < scene.speeches ? choice.value.from : 0;
  const choose = (change: Partial<typeof choice.value>) => (choice.value = { ...part, from: 0, ...change });
  const starts = points.map((cue, value) => ({ value, label: `Speech ${value + 1}${cue ? `, after ${cue}` : ""}` }));
  useEffect(() => {
    document
      .querySelectorAll(".call-list [aria-pressed=true]")
      .forEach((it) => it.scrollIntoView({ block: "nearest" }));
  }, []);
  async function start(event: Event) {
    event.preventDefault();
    isBeginning.value = true;
    await begin({ ...part, from });
    isBeginning.value = false;
  }
  return (
    <form class="card rehearsal-sheet" aria-label="Choose a part" onSubmit={start}>
      <header>
        <h2>Rehearse a part</h2>
        <p class="faint">The company plays round you, follows you about the stage, and waits for your cue.</p>
      </header>
      <div class="call-body">
        <div class="call-lists">
          <List title="Role">
            {roles.map((it) => (
              <Option
                isChosen={it === role}
                name={it.name}
                parts={it.scenes}
                onClick={() => choose({ role: it.name })}
              />
            ))}
          </List>
          <List title="Scene">
            {role.scenes.map((it) => (
              <Option
                isChosen={it === scene}
                name={`${it.scene + 1}. ${it.heading || "Untitled"}`}
                parts={[it]}
                onClick={() => choose({ scene: it.scene })}
              />
            ))}
          </List>
        </div>
        <div class="call-options">
          <div class="field">
            <span>Your lines</span>
            <Segments label="Your lines" value={aid.value} options={AIDS} onChange={(it) => (aid.value = it)} />
            <small>{AIDS.find((it) => it.value === aid.value)?.hint}</small>
          </div>
          <Field label="Start from">
            <Select
              label="Start from"
              value={from}
              options={[{ value: 0, label: "The top of the scene" }, ...starts.slice(1)]}
              onChange={(it) => choose({ from: it })}
            />
          </Field>
        </div>
        <div class="call-switches">
          {SWITCHES.map(({ label, signal }) => (
            <label>
              <input type="checkbox" checked={signal.value} onChange={() => (signal.value = !signal.value)} />
              {label}
            </label>
          ))}
        </div>
      </div>
      <footer>
        <Button type="submit" look="primary" icon={Play} class="large" disabled={isBeginning.value}>
          {isBeginning.value ? "Setting the stage…" : `Begin as ${role.name}`}
        </Button>
      </footer>
    </form>
  );
}

function List({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="field" role="group" aria-label={title}>
      <span>{title}</span>
      <div class="call-list">{children}</div>
    </div>
  );
}

function Option(props: { name: string; parts: RehearsalScene[]; isChosen: boolean; onClick: () => unknown }) {
  const total = (count: "speeches" | "business") => props.parts.reduce((sum, part) => sum + part[count], 0);
  return (
    <button type="button" aria-pressed={props.isChosen} onClick={props.onClick}>
      <span>{props.name}</span>
      <small>{total("speeches") ? counted(total("speeches"), "line") : counted(total("business"), "move")}</small>
    </button>
  );
}
