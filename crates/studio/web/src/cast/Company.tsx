import { Users } from "lucide-preact";
import type { ComponentChild } from "preact";
import { correct } from "../documents/shelf";
import type { CastCard, CastList } from "../protocol";
import { useAnswer } from "../server/answers";
import { staged, subject } from "../server/link";
import { Select } from "../ui/Button";
import { Empty, Panel } from "../ui/Panel";
import { useShortcuts } from "../ui/shortcuts";
import { capitalised, explained } from "../ui/words";
import { Card } from "./Card";
import { DressingRoom } from "./DressingRoom";
import { Portrait } from "./Portrait";
import { chosenName } from "./role";

export function Company({ tabs }: { tabs: ComponentChild }) {
  const { reply: list, refusal } = useAnswer("AskCastList", () => ({}));
  const roles = list?.roles ?? [];
  const chosen = roles.find((it) => it.name === chosenName.value) ?? roles[0];
  const step = (by: number) =>
    chosen && (chosenName.value = roles.at((roles.indexOf(chosen) + by) % roles.length)?.name ?? "");
  useShortcuts([
    { keys: "]", label: "Next role", act: () => step(1) },
    { keys: "[", label: "Previous role", act: () => step(-1) },
  ]);
  const mostWords = Math.max(1, ...roles.map((it) => it.words));
  return (
    <div class="workroom">
      <section class="card workroom-list" aria-label="The cast">
        <header>{tabs}</header>
        <div class="cast-cards">
          {roles.map((it) => (
            <Card key={it.name} role={it} share={it.words / mostWords} isChosen={it === chosen} />
          ))}
        </div>
        {list && chosen && subject.value !== "performance" && <Period list={list} />}
      </section>
      {list && chosen ? (
        <Role role={chosen} feelings={list.feelings} />
      ) : (
        <Panel title="Cast" class="workroom-rest">
          {(list || refusal || staged.value === undefined) && (
            <Empty icon={Users} title="Nobody is in the cast yet">
              {refusal
                ? explained(refusal)
                : "Give someone a line or a direction in the script, and they are cast at once."}
            </Empty>
          )}
        </Panel>
      )}
    </div>
  );
}

function Role({ role, feelings }: { role: CastCard; feelings: string[] }) {
  const { reply } = useAnswer("AskDressing", () => ({ name: role.name }), [role.name]);
  const dressing = reply?.name === role.name ? reply : undefined;
  return (
    <>
      <Portrait role={role} feelings={feelings} said={dressing?.said} />
      <DressingRoom dressing={dressing} />
    </>
  );
}

function Period({ list }: { list: CastList }) {
  const inferred = list.isPeriodPinned ? "As the script suggests" : `${capitalised(list.period)} (inferred)`;
  const periods = list.periods.map((it) => ({ value: it, label: capitalised(it) }));
  return (
    <footer>
      <span>Period</span>
      <Select<string | null>
        label="Period"
        value={list.isPeriodPinned ? list.period : null}
        options={[{ value: null, label: inferred }, ...periods]}
        onChange={(period) => correct("SetPeriod", { period })}
      />
    </footer>
  );
}
