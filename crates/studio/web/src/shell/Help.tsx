import { Dialog } from "../ui/Dialog";
import { keycaps, shortcuts } from "../ui/shortcuts";

/** The shortcuts of the view that is showing. */
export function Help({ onClose }: { onClose: () => void }) {
  const all = shortcuts.value.flatMap((it) => it.current).filter((it) => it.label);
  return (
    <Dialog title="Keyboard shortcuts" class="help" onClose={onClose}>
      <dl>
        {[...new Map(all.map((it) => [it.keys, it.label]))].map(([keys, label]) => (
          <div>
            <dt>{label}</dt>
            <dd>
              {keycaps(keys).map((cap) => (
                <kbd>{cap}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p class="faint">Each view has its own. Plain keys work when the cursor is not in a text.</p>
    </Dialog>
  );
}
