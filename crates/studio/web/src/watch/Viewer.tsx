import { computed } from "@preact/signals";
import { Theater } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { pointAt, Pointer } from "../prompt/pointing";
import { staged, status } from "../server/link";
import { Empty } from "../ui/Panel";
import { clock, show, vantage } from "./playhead";
import { Screen } from "./Screen";
import { Transport } from "./Transport";

const emptiness = computed(() => {
  if (staged.value !== undefined) return undefined;
  return status.value?.trouble ? "troubled" : status.value?.read ? "blank" : "reading";
});

let showing = 0;

/** The play's picture, with its controls. */
export function Viewer() {
  // It plays on from one view to the next, but not where nothing would show it.
  useEffect(() => {
    showing++;
    return () => (showing--, void setTimeout(() => showing || clock.pause(), 200));
  }, []);
  return (
    <section class="card viewer" aria-label="Stage">
      {emptiness.value === "reading" && <Empty icon={Theater} title="Setting the stage…" />}
      {emptiness.value === "troubled" && (
        <Empty icon={Theater} title="Nothing can be staged yet">
          Mend the mistake above, and the curtain will go up.
        </Empty>
      )}
      {emptiness.value === "blank" && (
        <Empty icon={Theater} title="The stage is waiting">
          Write a sentence, such as “Ada sits by the window and reads a letter.” It is played as you type.
        </Empty>
      )}
      {!emptiness.value && (
        <>
          <Screen
            show={show}
            onPick={pointAt}
            onCamera={(camera) => (vantage.value = { kind: "free", camera })}
            overlay={(camera) => <Pointer camera={camera} />}
          />
          <Transport />
        </>
      )}
    </section>
  );
}
