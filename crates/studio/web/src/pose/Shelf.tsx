import { useSignal } from "@preact/signals";
import { Plus, Trash2 } from "lucide-preact";
import { titled } from "../cast/controls";
import type { PoseShelf, ShelvedPose } from "../protocol";
import { Button } from "../ui/Button";
import { discard, open, reshape, work } from "./bench";

/** The user's own poses, and those of the library to start from. */
export function Shelf({ shelf }: { shelf: PoseShelf }) {
  const sought = useSignal("");
  const isSought = (it: ShelvedPose) => titled(it.name).toLowerCase().includes(sought.value.trim().toLowerCase());
  const starts = [
    { heading: "Start from a pose", poses: shelf.poses.filter(isSought) },
    { heading: "Start from a skill", poses: shelf.skills.filter(isSought) },
    { heading: "Start from one of yours", poses: shelf.own.filter(isSought) },
  ].filter((it) => it.poses.length > 0);
  return (
    <div class="pose-shelf">
      <div class="pose-own">
        <header>
          <h3>Your poses</h3>
          <Button icon={Plus} onClick={() => open()}>
            New pose
          </Button>
        </header>
        {shelf.own.length === 0 && (
          <p class="faint">A pose that you save is kept here, for any script in this folder.</p>
        )}
        <ul>
          {shelf.own.map((it) => (
            <li key={it.name}>
              <Button isPressed={it.name === work.value.was} onClick={() => open(it)}>
                <span>{it.name}</span>
              </Button>
              <Button icon={Trash2} label={`Delete ${it.name}`} onClick={() => discard(it.name)} />
            </li>
          ))}
        </ul>
      </div>
      <div class="pose-starts">
        <input
          class="input"
          type="search"
          aria-label="Search the library"
          placeholder="Search the library"
          onInput={(event) => (sought.value = event.currentTarget.value)}
        />
        <div>
          {starts.length === 0 && <p class="faint">Nothing in the library is called that.</p>}
          {starts.map(({ heading, poses }) => (
            <section aria-label={heading}>
              <h3>{heading}</h3>
              {poses.map(({ name, sketch: { numbers, arms } }) => (
                <Button onClick={() => reshape({ numbers, arms })}>
                  <span>{titled(name)}</span>
                </Button>
              ))}
            </section>
          ))}
        </div>
      </div>
    </div>
  );
}
