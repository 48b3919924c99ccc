import { Drama } from "lucide-preact";
import type { RoomView } from "../protocol";
import { Button } from "../ui/Button";
import { sentence } from "../ui/words";
import { addressOf, make } from "./seat";

const ADVICE = {
  comic: "You choose all that you do. The story is drawn as you see it, and only you hear your thoughts.",
  live: "Your character has a mind of their own, and you nudge them. Watch how the others take it.",
  reading: "",
};

export function Lobby({ view: { cast, role, situation } }: { view: RoomView }) {
  const own = cast[role ?? -1];
  const standIn = situation.form === "reading" ? "An understudy" : "Their own mind";
  return (
    <main class="lobby">
      <section class="card">
        {own && <img class="portrait" src={addressOf(own.picture)} alt="" />}
        <h2>{own ? `You play ${own.name}` : "You are watching"}</h2>
        {own && situation.introduction && <p>{sentence(situation.introduction)}</p>}
        <p class="faint">{own ? ADVICE[situation.form] : "It starts when a player raises the curtain."}</p>
        <ul aria-label="The rest of the cast">
          {cast.map(
            (member) =>
              member !== own && (
                <li class={member.isHere ? "is-here" : ""}>
                  <img src={addressOf(member.picture)} alt="" loading="lazy" />
                  <b>{member.name}</b>
                  <small>{member.isHere ? "A player is here" : standIn}</small>
                </li>
              ),
          )}
        </ul>
        {own && (
          <>
            <Button look="primary" icon={Drama} onClick={() => make({ kind: "begin" })}>
              Raise the curtain
            </Button>
            <small class="faint">Anyone who comes later takes their role over.</small>
          </>
        )}
      </section>
    </main>
  );
}
