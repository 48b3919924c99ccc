// The bar over the stage: where you are, who else is playing, the score and the clock.

import { BookOpen, Pause, Play, Star, Video } from "lucide-preact";
import type { RoomView } from "../protocol";
import { Button, Select } from "../ui/Button";
import { capitalised } from "../ui/words";
import { addressOf, isLive, make, prefersLive } from "./seat";

const SPEEDS = [0.5, 1, 2, 4, 8].map((value) => ({ value, label: `${value}×` }));

export function Marquee({ view }: { view: RoomView }) {
  const { title, cast, role, phase, speed, isAlone, situation } = view;
  const [isOn, isPaused] = [phase === "playing" || phase === "paused", phase === "paused"];
  const others = cast.filter((member, index) => member.isHere && index !== role);
  const where = isPaused ? "Paused" : capitalised(situation.whereabouts);
  return (
    <header class="marquee">
      <div class="titles">
        <h1>{title}</h1>
        <p class="faint">{[cast[role ?? -1]?.name ?? "Watching", isOn && where].filter(Boolean).join(" · ")}</p>
      </div>
      {phase !== "lobby" && (
        <ul aria-label="Also playing">
          {others.slice(0, 6).map(({ name, picture }) => (
            <li title={`${name} is being played`}>
              <img src={addressOf(picture)} alt={name} />
            </li>
          ))}
        </ul>
      )}
      {situation.score !== null && (
        <output class="score" aria-label="Score">
          <Star size={15} aria-hidden /> {situation.score}
        </output>
      )}
      {isOn && isAlone && (
        <>
          <Button
            icon={isPaused ? Play : Pause}
            label={isPaused ? "Play" : "Pause"}
            onClick={() => make({ kind: "speed", speed: isPaused ? speed : 0 })}
          />
          <Select label="Speed" value={speed} options={SPEEDS} onChange={(it) => make({ kind: "speed", speed: it })} />
        </>
      )}
      {phase !== "lobby" && situation.form !== "reading" && (
        <Button
          icon={isLive.value ? BookOpen : Video}
          label={isLive.value ? "Read it as a comic" : "Watch it live"}
          onClick={() => (prefersLive.value = !isLive.value)}
        />
      )}
    </header>
  );
}
