import { useSignal } from "@preact/signals";
import { project } from "../server/link";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Panel";
import { startScript } from "./opening";

/** Asks for the name of a blank page. */
export function NewScript({ onClose }: { onClose: () => void }) {
  const name = useSignal("");
  function start(event: Event) {
    event.preventDefault();
    onClose();
    void startScript(name.value.trim() || "untitled");
  }
  return (
    <Dialog title="A blank page" onClose={onClose}>
      <form class="new-script" onSubmit={start}>
        <Field label="Name" hint={`It is saved in “${project.value?.folder}” as you type, as a Fountain file.`}>
          <input
            class="input"
            placeholder="untitled"
            maxLength={60}
            autofocus
            onInput={(event) => (name.value = event.currentTarget.value)}
          />
        </Field>
        <Button type="submit" look="primary">
          Start writing
        </Button>
      </form>
    </Dialog>
  );
}
