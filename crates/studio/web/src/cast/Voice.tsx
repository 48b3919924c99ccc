import { useSignal } from "@preact/signals";
import { Square, Volume2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Dressing, RoleKey } from "../protocol";
import { order } from "../server/ask";
import { Button, Select } from "../ui/Button";
import { complain } from "../ui/notices";
import { setKey } from "./role";
import { KeyRow, KeySlider } from "./rows";

const semitones = (it: number) => `${it > 0 ? "+" : ""}${it.toFixed(1)}`;
const times = (it: number) => `${it.toFixed(2)}×`;

export function Voice({ role }: { role: Dressing }) {
  const isNaming = useSignal(false);
  const { voice } = role;
  if (!voice) return <p class="faint">This performance was saved without voices.</p>;
  const listed = [...new Set([...role.voices, voice.model])].map((it) => ({ value: it, label: it }));
  function take(key: RoleKey, { value }: HTMLInputElement) {
    isNaming.value = false;
    return setKey(role.name, key, value.trim() || null);
  }
  return (
    <>
      <Sample role={role} />
      <fieldset disabled={role.bar !== null}>
        <KeyRow role={role} label="Voice" name="voice">
          {isNaming.value ? (
            <input
              class="input"
              aria-label="Name of a Piper voice"
              placeholder="en_GB-vctk-medium"
              ref={(it) => it?.focus()}
              onBlur={(event) => event.currentTarget.value || (isNaming.value = false)}
              onChange={(event) => take("voice", event.currentTarget)}
            />
          ) : (
            <Select<string | undefined>
              label="Voice"
              value={voice.model}
              options={[...listed, { value: undefined, label: "Another Piper voice…" }]}
              onChange={(it) => (it ? setKey(role.name, "voice", it) : (isNaming.value = true))}
            />
          )}
        </KeyRow>
        <KeyRow role={role} label="Speaker" name="speaker">
          <input
            key={voice.speaker}
            class="input"
            aria-label="Speaker"
            placeholder="If the voice has several"
            defaultValue={voice.speaker ?? ""}
            onChange={(event) => take("speaker", event.currentTarget)}
          />
        </KeyRow>
        <KeySlider
          role={role}
          label="Pitch"
          name="pitch"
          value={voice.pitch}
          range={[-12, 12, 0.5]}
          shown={semitones}
        />
        <KeySlider
          role={role}
          label="Timbre"
          name="timbre"
          value={voice.timbre}
          range={[0.7, 1.5, 0.01]}
          shown={times}
        />
        <KeySlider role={role} label="Rate" name="rate" value={voice.rate} range={[0.5, 2, 0.01]} shown={times} />
      </fieldset>
      <p class="faint">
        Pitch is in semitones. Timbre runs from a giant's throat to a doll's. Rate changes how long their lines take.
      </p>
    </>
  );
}

/** One of their own lines, to be heard. */
function Sample({ role }: { role: Dressing }) {
  const state = useSignal<"quiet" | "waiting" | "speaking">("quiet");
  const speaker = useRef<AudioContext | undefined>(undefined);
  function stop() {
    void speaker.current?.close();
    [speaker.current, state.value] = [undefined, "quiet"];
  }
  useEffect(() => stop, []);
  async function speak() {
    // A browser lets sound start only from the click itself.
    const own = (speaker.current = new AudioContext());
    state.value = "waiting";
    try {
      const sound = await (await order("HearRole", { name: role.name })).arrayBuffer();
      const buffer = await own.decodeAudioData(sound);
      if (speaker.current !== own) return;
      const source = new AudioBufferSourceNode(own, { buffer });
      source.addEventListener("ended", () => speaker.current === own && stop());
      source.connect(own.destination);
      source.start();
      state.value = "speaking";
    } catch (error) {
      if (speaker.current !== own) return;
      complain(error);
      stop();
    }
  }
  const isQuiet = state.value === "quiet";
  return (
    <div class="cast-sample">
      {role.line ? <q>{role.line}</q> : <span class="faint">They have no lines, and so will say their name.</span>}
      <Button look="primary" icon={isQuiet ? Volume2 : Square} onClick={isQuiet ? speak : stop}>
        {{ quiet: "Hear it", waiting: "Finding the voice…", speaking: "Stop" }[state.value]}
      </Button>
    </div>
  );
}
