// Rooms and their links, with the debugger of the one that is chosen.

import { useSignal } from "@preact/signals";
import { Check, Copy, DoorOpen, ExternalLink, Plus, Trash2 } from "lucide-preact";
import type { RoomCard, RoomLink } from "../protocol";
import { ask } from "../server/ask";
import { subject } from "../server/link";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { complain } from "../ui/notices";
import { Empty, Panel } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { capitalised, explained } from "../ui/words";
import { scene } from "../watch/playhead";
import { Debugger } from "./Debugger";
import "./host.css";
import { askAgain, usePolled } from "../server/polling";

const wanted = remembered("host.room", 0);

async function open(): Promise<void> {
  const room = await ask("OpenRoom", { scene: subject.value === "drama" ? 0 : scene.value }).catch(complain);
  if (room) wanted.value = room.id;
  askAgain();
}

export function HostView() {
  const { reply: rooms, refusal } = usePolled(() => ask("AskRooms", {}), 1000, []);
  const chosen = rooms?.find((room) => room.id === wanted.value) ?? rooms?.[0];
  if (!chosen) {
    return (
      <section class="card">
        {refusal && <Empty icon={DoorOpen} title={explained(refusal)} />}
        {rooms && (
          <Empty icon={DoorOpen} title={subject.value === "drama" ? "Play it with friends" : "Rehearse from afar"}>
            <p>
              A room has a link for each role. Send them out, and everyone plays in their own browser, while{" "}
              {subject.value === "drama"
                ? "you look into the characters' minds here."
                : `understudies read the rest. It starts at scene ${scene.value + 1}, which is on stage now.`}
            </p>
            <Button look="primary" icon={Plus} class="first-room" onClick={open}>
              Open a room
            </Button>
          </Empty>
        )}
      </section>
    );
  }
  const adding = (
    <Button icon={Plus} onClick={open}>
      Open a room
    </Button>
  );
  return (
    <div class="hosting">
      <Panel title="Rooms" tools={adding}>
        {rooms?.map((room) => (
          <Card key={room.id} room={room} isChosen={room === chosen} />
        ))}
      </Panel>
      <Debugger key={chosen.id} room={chosen.id} />
    </div>
  );
}

function Card({ room: { id, name, phase, links }, isChosen }: { room: RoomCard; isChosen: boolean }) {
  const isClosing = useSignal(false);
  const close = () => ask("CloseRoom", { room: id }).then(askAgain, complain);
  return (
    <article class="room-card" aria-label={`Room ${id}`} aria-current={isChosen}>
      <header>
        <button type="button" onClick={() => (wanted.value = id)}>
          <b>Room {id}</b>
          <span class="faint">
            {name} · {phase === "lobby" ? "not begun" : (phase ?? "empty")}
          </span>
        </button>
        {isChosen && <Button icon={Trash2} label="Close the room" onClick={() => (isClosing.value = true)} />}
      </header>
      {isChosen && links.map((link) => <Link key={link.address} link={link} />)}
      {isChosen && links.some(({ address }) => /\/\/(127\.|\[::1])/.test(address)) && (
        <small class="faint">
          These work on this machine only. For others, start with <code>--listen</code> or <code>--public-url</code>.
        </small>
      )}
      {isClosing.value && (
        <Dialog
          title={`Close room ${id}?`}
          onClose={() => (isClosing.value = false)}
          actions={
            <Button look="primary" onClick={close}>
              Close it for good
            </Button>
          }
        >
          Its links will stop working, and its story will be removed from the store.
        </Dialog>
      )}
    </article>
  );
}

function Link({ link: { role, address, pages } }: { link: RoomLink }) {
  const [isCopied, whose] = [useSignal(false), role ?? "spectators"];
  async function copy() {
    // A page that is not on this machine, and not behind TLS, has no clipboard.
    if (!navigator.clipboard) return void prompt(`The link for ${whose}`, address);
    isCopied.value = (await navigator.clipboard.writeText(address).then(() => true, complain)) ?? false;
    setTimeout(() => (isCopied.value = false), 1500);
  }
  return (
    <div class="room-link">
      <i class={pages > 0 ? "is-here" : ""} role="img" aria-label={pages > 0 ? "Here" : "Not here"} />
      <span>{capitalised(whose)}</span>
      <Button icon={isCopied.value ? Check : Copy} label={`Copy the link for ${whose}`} onClick={copy} />
      <a
        class="button square"
        href={address}
        target="_blank"
        rel="noreferrer"
        aria-label={`Open the link for ${whose}`}
      >
        <ExternalLink size={16} aria-hidden />
      </a>
    </div>
  );
}
