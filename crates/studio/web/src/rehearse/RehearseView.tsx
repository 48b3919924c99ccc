import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { connection } from "../server/link";
import { CallSheet } from "./CallSheet";
import { Controls } from "./Controls";
import { CueCard } from "./CueCard";
import { Floor } from "./Floor";
import { Notes } from "./Notes";
import { isPaused, rejoin, report, run } from "./rehearsal";
import "./rehearse.css";
import "./sheets.css";
import { Sides } from "./Sides";

export function RehearseView() {
  useSignalEffect(() => void (connection.value === "open" ? rejoin() : (isPaused.value = true)));
  const now = report.value;
  if (now === undefined) return null;
  if (now === null) return <CallSheet />;
  return now.notes ? <Notes report={now} notes={now.notes} /> : <Run />;
}

function Run() {
  useEffect(run, []);
  const now = report.value;
  if (!now) return null;
  return (
    <div class="rehearsal" onMouseDown={keepFocus}>
      <section class="card rehearsal-stage" aria-label="Stage">
        <Floor report={now} />
        <Controls report={now} />
      </section>
      <Sides report={now} />
      <CueCard report={now} />
    </div>
  );
}

/** A button that took the focus would have the next Space for itself, and would put a tablet's keyboard away. */
function keepFocus(event: MouseEvent) {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
}
