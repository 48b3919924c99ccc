// A player's screen, in Gerber's four parts: the stage, the face, the body and the mind.

import { signal, useSignalEffect } from "@preact/signals";
import { Brain, DoorClosed, Hand, Map as MapIcon, MessageCircle, ScrollText, Unplug } from "lucide-preact";
import type { RoomView } from "../protocol";
import { Segments } from "../ui/Button";
import { Empty } from "../ui/Panel";
import { Body } from "./Body";
import { Curtain } from "./Curtain";
import { Face } from "./Face";
import { Live } from "./Live";
import { Lobby } from "./Lobby";
import { Marquee } from "./Marquee";
import { Mind } from "./Mind";
import { Pages } from "./Pages";
import { Prompter } from "./Prompter";
import "./room.css";
import { connection, isLive, view } from "./seat";
import { TownMap } from "./TownMap";

/** On a phone, one part at a time is under the stage. */
const part = signal("body");

export function Room() {
  useSignalEffect(() => {
    const { title, cast, role } = view.value ?? {};
    document.title = [cast?.[role ?? -1]?.name, title ?? "Footlights"].filter(Boolean).join(" · ");
  });
  const shown = view.value;
  if (connection.value === "barred") {
    return (
      <main class="porch">
        <Empty icon={DoorClosed} title="There is no room at this link">
          It may have been closed, or the link may have been cut short. Ask your host for yours.
        </Empty>
      </main>
    );
  }
  if (!shown) return <main class="porch">{connection.value === "lost" && <Lost />}</main>;
  return (
    <div class="room">
      <Marquee view={shown} />
      {connection.value === "lost" && (
        <p class="lost" role="status">
          <Unplug size={14} aria-hidden /> Finding the room again. Nothing that you have done is lost.
        </p>
      )}
      {shown.phase === "lobby" ? <Lobby view={shown} /> : <Game view={shown} />}
    </div>
  );
}

function Lost() {
  return (
    <Empty icon={Unplug} title="The room is not answering">
      This page will find it when it is back. One link can be open in only a few pages at once.
    </Empty>
  );
}

function Game({ view: shown }: { view: RoomView }) {
  const { form, places, isAsked } = shown.situation;
  const [isPlayer, isOver, hasMap] = [shown.role !== null, shown.phase === "over", isLive.value && places.length > 1];
  const parts = [
    { value: "body", label: "Do", icon: Hand, is: isPlayer },
    { value: "face", label: "Say", icon: MessageCircle, is: isPlayer && form !== "reading" },
    { value: "mind", label: "Think", icon: Brain, is: isPlayer && form !== "reading" },
    { value: "map", label: "Map", icon: MapIcon, is: hasMap },
    { value: "script", label: "Script", icon: ScrollText, is: form === "reading" },
  ].filter((it) => it.is);
  const chosen = isAsked ? "body" : (parts.find((it) => it.value === part.value) ?? parts[0])?.value;
  return (
    <main class={`game ${isLive.value ? "is-live" : ""}`} data-part={chosen}>
      <div class="scene">
        {isLive.value ? <Live view={shown} /> : <Pages view={shown} />}
        {hasMap && <TownMap view={shown} />}
        {form === "reading" && <Prompter view={shown} />}
      </div>
      {(isPlayer || isOver) && (
        <aside class="self">
          {isPlayer && form !== "reading" && !isOver && <Face view={shown} />}
          {isPlayer && form !== "reading" && <Mind view={shown} />}
          {isPlayer && !isOver && <Body view={shown} />}
          {shown.souvenirs.length > 0 && <Curtain view={shown} />}
        </aside>
      )}
      {parts.length > 1 && !isOver && (
        <nav>
          <Segments label="Part" value={chosen} options={parts} onChange={(it) => (part.value = it ?? "body")} />
        </nav>
      )}
    </main>
  );
}
