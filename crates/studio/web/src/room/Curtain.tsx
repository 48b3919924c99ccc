// The ending, and what there is to take home.

import { BookOpen, Clapperboard, Download, ScrollText } from "lucide-preact";
import type { RoomView, SouvenirState } from "../protocol";
import { Button } from "../ui/Button";
import { sentence } from "../ui/words";
import { addressOf, make } from "./seat";

const ICONS = { comic: BookOpen, story: ScrollText, film: Clapperboard };

export function Curtain({ view: { phase, role, situation, souvenirs } }: { view: RoomView }) {
  return (
    <section class={`card curtain ${phase}`} aria-label="Curtain">
      {phase === "over" && <h2>{situation.ending ?? "The end"}</h2>}
      {situation.score !== null && <p>The score is {situation.score}.</p>}
      <p class="faint">
        {phase !== "over" ? "The scenes so far." : role === null ? "Take it home." : "Take it home, as you lived it."}
      </p>
      {souvenirs.map((state) => (
        <Souvenir state={state} />
      ))}
    </section>
  );
}

function Souvenir({ state: { souvenir, progress, file, failure } }: { state: SouvenirState }) {
  if (file) {
    return (
      <a class="button primary" href={addressOf(file)} download>
        <Download size={16} aria-hidden /> Save the {souvenir}
      </a>
    );
  }
  return (
    <>
      <Button
        look="outlined"
        icon={ICONS[souvenir]}
        disabled={progress !== null}
        onClick={() => make({ kind: "order", souvenir })}
      >
        {progress === null ? `Make the ${souvenir}` : `Making the ${souvenir}: ${Math.round(progress * 100)}%`}
      </Button>
      {failure && <small role="alert">{sentence(failure)}</small>}
    </>
  );
}
