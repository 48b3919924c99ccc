import { FileQuestionMark } from "lucide-preact";
import type { ExportChoices } from "../protocol";
import { useAnswer } from "../server/answers";
import { staged } from "../server/link";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { explained } from "../ui/words";
import { scene } from "../watch/playhead";
import { Form } from "./Form";
import { Outbox } from "./Outbox";

const chosen = remembered("export", "Film");

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const { reply, refusal } = useAnswer("AskExportChoices", () => ({ scene: scene.value }));
  return (
    <Dialog title="Export" class="export" onClose={onClose}>
      {reply ? (
        <Shop choices={reply} />
      ) : (
        <div class="export-nothing">
          {(refusal || staged.value === undefined) && (
            <Empty icon={FileQuestionMark} title="Nothing is on stage">
              {refusal ? explained(refusal) : "Once there is a scene, it can be a film, a comic or a prompt book."}
            </Empty>
          )}
        </div>
      )}
      <Outbox />
    </Dialog>
  );
}

function Shop({ choices }: { choices: ExportChoices }) {
  const wares = choices.groups.flatMap((group) => group.wares);
  const ware = wares.find((it) => it.title === chosen.value) ?? wares[0];
  return (
    <>
      <div class="export-wares" role="radiogroup" aria-label="What to export">
        <div>
          {choices.groups.map((group) => (
            <section>
              <h3>{group.title}</h3>
              {group.wares.map(({ title, about, obstacle }) => (
                <label title={about} class={obstacle ? "faint" : ""}>
                  <input
                    type="radio"
                    name="ware"
                    checked={title === ware?.title}
                    onChange={() => (chosen.value = title)}
                  />
                  {title}
                </label>
              ))}
            </section>
          ))}
        </div>
      </div>
      {ware && <Form key={ware.title} ware={ware} choices={choices} />}
    </>
  );
}
