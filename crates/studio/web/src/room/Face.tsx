// What you say, and how you look.

import { SendHorizontal } from "lucide-preact";
import type { RoomView } from "../protocol";
import { Line } from "./Line";
import { addressOf, make } from "./seat";

export function Face({ view: { situation } }: { view: RoomView }) {
  return (
    <section class="card face" aria-label="Face">
      <div class="looks">
        {situation.face && <img class="portrait" src={addressOf(situation.face)} alt="Your face" />}
        <div role="group" aria-label="Put on an expression">
          {situation.expressions.map(({ emotion, label, picture, isWorn }) => (
            <button
              type="button"
              class="tile"
              aria-pressed={isWorn}
              onClick={() => make({ kind: "express", emotion: isWorn ? null : emotion })}
            >
              <img src={addressOf(picture)} alt="" />
              {label}
            </button>
          ))}
        </div>
      </div>
      <Line kind="say" label="Say anything" action="Say it" icon={SendHorizontal} isOpen={situation.maySpeak} />
    </section>
  );
}
