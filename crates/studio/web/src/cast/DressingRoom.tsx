import { Info, Pin, Shirt } from "lucide-preact";
import type { Dressing } from "../protocol";
import { Segments } from "../ui/Button";
import { Empty } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { explained } from "../ui/words";
import { Character } from "./Character";
import { Costume } from "./Costume";
import { Looks } from "./Looks";
import { Voice } from "./Voice";

const PAGES = [
  { value: "looks", label: "Looks", Page: Looks },
  { value: "costume", label: "Costume", Page: Costume },
  { value: "character", label: "Character", Page: Character },
  { value: "voice", label: "Voice", Page: Voice },
];
const page = remembered("cast.page", "looks");

export function DressingRoom({ dressing }: { dressing: Dressing | undefined }) {
  const Page = PAGES.find((it) => it.value === page.value)?.Page ?? Looks;
  return (
    <section class="card workroom-controls" aria-label="Dressing room">
      <header>
        <Segments label="What to change" value={page.value} options={PAGES} onChange={(it) => (page.value = it)} />
      </header>
      <div class="settings">
        {dressing?.bar && (
          <p class="remark">
            <Info size={16} aria-hidden />
            {explained(dressing.bar)}
          </p>
        )}
        {dressing ? <Page key={dressing.name} role={dressing} /> : <Empty icon={Shirt} title="Opening the wardrobe…" />}
      </div>
      {!dressing?.bar && (
        <footer class="faint">
          <Pin size={13} aria-hidden />
          Pinned in the set file; click to reset. The rest is inferred.
        </footer>
      )}
    </section>
  );
}
