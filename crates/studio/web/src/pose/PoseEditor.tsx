import { computed, useSignal } from "@preact/signals";
import { BookX } from "lucide-preact";
import type { ComponentChild } from "preact";
import { useLatestWork } from "../cast/pictures";
import type { PoseShelf } from "../protocol";
import { answered, ask, type Answer } from "../server/ask";
import { connection, project } from "../server/link";
import { Empty, Panel } from "../ui/Panel";
import { explained } from "../ui/words";
import { Dials } from "./Dials";
import { Figure } from "./Figure";
import "./pose.css";
import { Shelf } from "./Shelf";

const libraryHashes = computed(() =>
  project.value?.documents.map((it) => (it.kind === "library" ? it.hash : "")).join(""),
);

export function PoseEditor({ tabs }: { tabs: ComponentChild }) {
  const answer = useSignal<Answer<PoseShelf>>({});
  // It depends on the library alone, and so is there even while nothing is on stage.
  useLatestWork(async () => {
    if (connection.value !== "open") return;
    answer.value = await answered(ask("AskPoseShelf", {}));
  }, [libraryHashes.value, connection.value]);
  const { reply: shelf, refusal } = answer.value;
  return (
    <div class="workroom pose-editor">
      <section class="card workroom-list" aria-label="Poses">
        <header>{tabs}</header>
        {shelf && <Shelf shelf={shelf} />}
      </section>
      {shelf && <Figure shelf={shelf} />}
      {shelf && <Dials shelf={shelf} />}
      {refusal && (
        <Panel title="Poses" class="workroom-rest">
          <Empty icon={BookX} title="The library cannot be read">
            {explained(refusal)}
          </Empty>
        </Panel>
      )}
    </div>
  );
}
