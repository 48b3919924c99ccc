import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ExamplePlay } from "../protocol";
import { ask, order } from "../server/ask";
import { connection } from "../server/link";
import { openExample, opening } from "./opening";

const examples = signal<ExamplePlay[]>([]);
/** The address of each one's picture, for as long as the page is open. */
const pictures = signal<Record<string, string>>({});

export function Examples({ onOpened }: { onOpened?: () => void }) {
  useEffect(() => {
    let isShown = true;
    // They are offered all the same without their pictures.
    fetchAll(() => isShown).catch(Boolean);
    return () => void (isShown = false);
  }, [connection.value]);
  return (
    <ul class="examples">
      {examples.value.map(({ path, sort, title, about }) => (
        <li key={path}>
          <button
            type="button"
            aria-busy={opening.value === path}
            onClick={async () => (await openExample(path)) && onOpened?.()}
          >
            <span class="example-picture">{pictures.value[path] && <img src={pictures.value[path]} alt="" />}</span>
            <strong>{title}</strong>
            <small>{sort}</small>
            <span class="faint">{about}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** One picture is asked for at a time, so that none is drawn after a choice has been made. */
async function fetchAll(isWanted: () => boolean): Promise<void> {
  examples.value = await ask("AskExamples", {});
  for (const { path } of examples.peek()) {
    if (!isWanted() || pictures.peek()[path]) continue;
    const picture = URL.createObjectURL(await order("ExamplePicture", { path }));
    pictures.value = { ...pictures.peek(), [path]: picture };
  }
}
