import { ChartNoAxesGantt, Maximize2, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { staged } from "../server/link";
import { Button, Segments } from "../ui/Button";
import { Empty, Panel } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { useShortcuts } from "../ui/shortcuts";
import { explained } from "../ui/words";
import { Graph } from "./Graph";
import { followScene, refusal, tracks } from "./rows";
import "./timeline.css";
import { Tracks } from "./Tracks";
import { showWhole, zoom } from "./viewport";

const TABS = [
  { value: "tracks", label: "Tracks" },
  { value: "graph", label: "Graph" },
] as const;
const STEP = 1.6;
const tab = remembered<(typeof TABS)[number]["value"]>("timeline.tab", "tracks");

export function Timeline() {
  useEffect(followScene, []);
  const tools = (
    <>
      {tab.value === "tracks" && tracks.value && <TrackTools />}
      <Segments label="Show" value={tab.value} options={TABS} onChange={(it) => (tab.value = it)} />
    </>
  );
  return (
    <Panel title="Timeline" class="timeline" tools={tools}>
      {staged.value === undefined || refusal.value ? (
        <Empty icon={ChartNoAxesGantt} title="Nothing is played yet">
          {refusal.value ? explained(refusal.value) : "Each line, step and shot of the scene will be laid out here."}
        </Empty>
      ) : tab.value === "graph" ? (
        <Graph />
      ) : (
        tracks.value && <Tracks />
      )}
    </Panel>
  );
}

function TrackTools() {
  useShortcuts([
    { keys: "=", act: () => zoom(STEP) },
    { keys: "+", label: "Zoom the timeline in", act: () => zoom(STEP) },
    { keys: "-", label: "Zoom the timeline out", act: () => zoom(1 / STEP) },
    { keys: "0", label: "Fit the scene to the timeline", act: showWhole },
  ]);
  return (
    <>
      <ul class="timeline-key" aria-label="Key">
        <li class="speech">Spoken</li>
        <li class="asked">Asked for</li>
        <li class="needed">Needed</li>
        <li class="added">Added</li>
      </ul>
      <Button icon={ZoomOut} label="Zoom the timeline out" keys="-" onClick={() => zoom(1 / STEP)} />
      <Button icon={ZoomIn} label="Zoom the timeline in" keys="+" onClick={() => zoom(STEP)} />
      <Button icon={Maximize2} label="Fit the scene to the timeline" keys="0" onClick={showWhole} />
    </>
  );
}
