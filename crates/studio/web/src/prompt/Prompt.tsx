import { useSignal } from "@preact/signals";
import { ChevronRight, CornerDownLeft, Crosshair, History, Play, Undo2, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { retrace } from "../documents/shelf";
import { project, subject } from "../server/link";
import { Button } from "../ui/Button";
import { useShortcuts } from "../ui/shortcuts";
import { clock, goTo } from "../watch/playhead";
import { exchanges, recalled, say, type Exchange } from "./conversation";
import { nameOf, pointed } from "./pointing";
import "./prompt.css";

/** One line for sentences and questions, which are taken at the playhead. */
export function Prompt() {
  const input = useRef<HTMLInputElement>(null);
  const typed = useSignal("");
  const shown = useSignal<"none" | "last" | "all">("none");
  /** How far back among earlier lines the arrow keys have gone, and what was being typed before that. */
  const recall = useRef({ back: 0, unsent: "" }).current;
  const isWaiting = exchanges.value.length > 0 && !exchanges.value.at(-1)?.reply;
  const focus = () => input.current?.focus();
  useShortcuts([
    { keys: "/", label: "Go to the prompt", act: focus },
    { keys: "Mod+K", label: "Go to the prompt, while writing", act: focus },
  ]);

  async function submit(event: Event) {
    event.preventDefault();
    const line = typed.value.trim();
    if (!line || isWaiting) return;
    [typed.value, shown.value, recall.back] = ["", shown.value === "all" ? "all" : "last", 0];
    // What was not taken comes back to be mended.
    if ((await say(line)) || typed.value) return;
    typed.value = line;
    requestAnimationFrame(() => input.current?.value === line && input.current.select());
  }

  function pressKey(event: KeyboardEvent) {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) {
      event.preventDefault();
      if (recall.back === 0) recall.unsent = typed.value;
      recall.back = Math.min(Math.max(0, recall.back + by), recalled.value.length);
      typed.value = recalled.value[recall.back - 1] ?? recall.unsent;
    } else if (event.key === "Escape") {
      [shown.value, pointed.value] = ["none", undefined];
      input.current?.blur();
    } else if (event.key === "Backspace" && !typed.value) {
      pointed.value = undefined;
    } else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !typed.value) {
      // With nothing typed, it is the last sentence that is meant.
      event.preventDefault();
      void retrace(event.shiftKey ? "forward" : "back");
    }
  }

  const told = { none: [], last: exchanges.value.slice(-1), all: exchanges.value }[shown.value];
  return (
    <section class="card prompt" aria-label="Prompt">
      {told.length > 0 && <Exchanges told={told} onClose={() => (shown.value = "none")} />}
      <form onSubmit={submit}>
        <ChevronRight size={16} aria-hidden />
        {pointed.value && (
          <button type="button" class="prompt-chip" title="Stop pointing" onClick={() => (pointed.value = undefined)}>
            <Crosshair size={13} aria-hidden />
            <span>{nameOf(pointed.value)}</span>
            <X size={13} aria-hidden />
          </button>
        )}
        <input
          ref={input}
          aria-label="Direct or ask"
          placeholder={invitation()}
          autocomplete="off"
          enterkeyhint="send"
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
          onKeyDown={pressKey}
        />
        {exchanges.value.length > 0 && (
          <Button
            icon={History}
            label="All that has been said"
            isPressed={shown.value === "all"}
            onClick={() => (shown.value = shown.value === "all" ? "none" : "all")}
          />
        )}
        <Button icon={CornerDownLeft} label="Say it" type="submit" disabled={isWaiting || !typed.value.trim()} />
      </form>
    </section>
  );
}

function invitation(): string {
  const [picked, canDirect] = [pointed.value, subject.value === "script"];
  if (exchanges.value.at(-1)?.reply?.kind === "query") return "Say which you mean";
  if (picked?.target?.kind === "person") return canDirect ? "“Sit down”, or “Who is that?”" : "“Who is that?”";
  if (picked?.target) return canDirect ? "“… picks that up”, or “What is that?”" : "“What is that?”";
  if (picked) return canDirect ? "“…, go there”" : "“Who is there?”";
  return canDirect ? "Say what happens next, or ask a question" : "Ask a question, such as “Who is on stage?”";
}

function Exchanges({ told, onClose }: { told: Exchange[]; onClose: () => void }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [told.length, told.at(-1)]);
  return (
    <div class="prompt-exchanges">
      <div ref={list} role="log" aria-label="Replies">
        {told.map((exchange) => (
          <Reply {...exchange} />
        ))}
      </div>
      <Button icon={X} label="Hide the replies" onClick={onClose} />
    </div>
  );
}

function Reply({ said, scene, reply }: Exchange) {
  const added = reply?.kind === "added" ? reply : undefined;
  return (
    <div class={`prompt-reply ${reply?.kind ?? ""}`}>
      <p>
        <q title={added && `${added.document}, line ${added.line}`}>{added?.written ?? said}</q>{" "}
        <span>{reply?.words ?? "…"}</span>
      </p>
      {added && added.revision === project.value?.revision && (
        <>
          <Button icon={Play} label="Watch it" onClick={() => (goTo(scene, added.start), clock.play())} />
          <Button icon={Undo2} label="Take it back" onClick={() => retrace("back")} />
        </>
      )}
    </div>
  );
}
