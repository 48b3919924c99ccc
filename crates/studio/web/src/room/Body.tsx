// What you do: pick someone or something to narrow the goals on offer, or type it.

import { useSignal } from "@preact/signals";
import { ChevronsRight, CornerDownLeft } from "lucide-preact";
import type { RoomOffer, RoomView } from "../protocol";
import { Button } from "../ui/Button";
import { capitalised, sentence } from "../ui/words";
import { Line } from "./Line";
import { addressOf, make, rebuff } from "./seat";

export function Body({ view }: { view: RoomView }) {
  const { form, sights, offers, isAsked, hindrance } = view.situation;
  const wanted = useSignal<string | undefined>(undefined);
  const picked = isAsked ? undefined : sights.find((sight) => sight.id === wanted.value);
  // A reading has a few things to do with each sight, which would be a wall of buttons all together.
  const isShown = ({ about }: RoomOffer) =>
    about.length === 0 || (picked ? about.includes(picked.id) : form !== "reading");
  const suggested = rebuff.value?.suggestions.filter(({ id }) => offers.some((offer) => offer.id === id)) ?? [];
  const shown = suggested.length > 0 ? suggested : offers.filter(isShown);
  const [isWaiting, mayGoOn] = [view.hasPassed && !view.isAlone, form === "comic" && !isAsked];
  return (
    <section class={`card body ${isAsked ? "is-asked" : ""}`} aria-label="Body">
      <header>
        <h2 aria-live="polite">{heading(view)}</h2>
        {mayGoOn && (
          <Button
            look="outlined"
            icon={ChevronsRight}
            isPressed={isWaiting}
            label="With others playing, it skips ahead once all have pressed"
            onClick={() => make({ kind: "go-on" })}
          >
            {view.isAwaited ? "Do nothing" : "Go on"}
          </Button>
        )}
      </header>
      {!isAsked && (
        <div class="sights" role="group" aria-label="In sight">
          {sights.map(({ id, name, picture }) => (
            <button
              key={id}
              type="button"
              class={`tile ${offers.some((offer) => offer.about.includes(id)) ? "" : "is-idle"}`}
              aria-pressed={id === picked?.id}
              onClick={() => ((wanted.value = id === picked?.id ? undefined : id), (rebuff.value = undefined))}
            >
              {picture && <img src={addressOf(picture)} alt="" />}
              {capitalised(name)}
            </button>
          ))}
        </div>
      )}
      {rebuff.value && (
        <p class="rebuff" role="alert">
          {sentence(rebuff.value.message)}
        </p>
      )}
      <div class="offers" role="group" aria-label="Goals">
        {shown.map(({ id, label, cost, about }) => (
          <button
            key={id}
            type="button"
            class={about.length === 0 || isAsked ? "is-cue" : ""}
            onClick={() => ((wanted.value = undefined), make({ kind: "choose", id }))}
          >
            {label}
            {cost > 0 && <small title="What it takes from your score">−{cost}</small>}
          </button>
        ))}
        {picked && shown.length === 0 && !hindrance && <p class="faint">Nothing comes to mind for that just now.</p>}
      </div>
      {form !== "reading" && (
        <Line kind="try" label="Or type what to do" action="Do it" icon={CornerDownLeft} isOpen={!hindrance} />
      )}
    </section>
  );
}

function heading({ phase, isAwaited, situation: { form, offers, hindrance, isAsked, isPending } }: RoomView): string {
  if (phase === "paused") return "Paused";
  if (isAsked) return "What is your answer?";
  if (hindrance) return capitalised(hindrance);
  if (form === "reading") return offers.some(({ about }) => about.length === 0) ? "Your cue" : "Listen for your cue";
  if (isPending) return "Your choice is coming up";
  if (offers.length === 0) return "Wait for your moment";
  return isAwaited ? "Your turn" : "What do you do?";
}
