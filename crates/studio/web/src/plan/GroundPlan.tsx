// The scene from above at the playhead, where the director drags things to where they should be.

import { useSignalEffect } from "@preact/signals";
import { Map as MapIcon, Scan, SquareDashed, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { pointed } from "../prompt/pointing";
import type { Plan, PlanThing } from "../protocol";
import { staged } from "../server/link";
import { Button } from "../ui/Button";
import { Empty, Panel } from "../ui/Panel";
import { useShortcuts } from "../ui/shortcuts";
import { explained } from "../ui/words";
import { scene } from "../watch/playhead";
import { Camera, FieldOfView } from "./Camera";
import { Footer, stopDrawing } from "./Footer";
import { placed } from "./geometry";
import { Ground } from "./Ground";
import { People } from "./People";
import { answer, follow, isSettling, plan } from "./plan";
import "./plan.css";
import { drawing, RegionHandles, Regions } from "./Regions";
import { Sheet } from "./Sheet";
import "./symbols.css";
import { Names, Things } from "./Things";
import { Turner } from "./Turner";
import { framing, zoom } from "./viewport";
import { Walks } from "./Walks";

const ZOOM_STEP = 1.4;

export function GroundPlan() {
  useEffect(follow, []);
  useSignalEffect(() => {
    void scene.value;
    framing.value = undefined;
    stopDrawing();
  });
  const { refusal } = answer.value;
  return (
    <Panel title="Ground plan" class="ground-plan" tools={plan.value && <Tools canDraw={plan.value.canMoveThings} />}>
      {plan.value ? (
        <>
          <Drawing plan={plan.value} />
          <Footer plan={plan.value} />
          <Progress />
        </>
      ) : (
        <Empty icon={MapIcon} title={staged.value === undefined || refusal ? "No plan yet" : "Drawing the plan…"}>
          {refusal
            ? explained(refusal)
            : "Once a scene is on stage you can drag its people, furniture and camera here."}
        </Empty>
      )}
    </Panel>
  );
}

const isRug = ({ symbol }: PlanThing) => symbol === "rug";
const isProp = ({ symbol }: PlanThing) => symbol === "prop";
const isFurniture = (thing: PlanThing) => !isRug(thing) && !isProp(thing);

/** From the floor up. */
function Drawing({ plan }: { plan: Plan }) {
  return (
    <Sheet plan={plan}>
      <Ground plan={plan} />
      <Things plan={plan} which={isRug} />
      <Regions plan={plan} />
      <FieldOfView />
      <Things plan={plan} which={isFurniture} />
      <Walks plan={plan} />
      <Things plan={plan} which={isProp} />
      <Names plan={plan} />
      <Pointed />
      <People plan={plan} />
      <Camera />
      <RegionHandles plan={plan} />
      <Turner />
    </Sheet>
  );
}

/** The spot that "there" stands for in the prompt. */
function Pointed() {
  if (!pointed.value || pointed.value.target) return null;
  return (
    <g class="pointed-spot" transform={placed(pointed.value.floor)}>
      <circle class="fixed" r={7} />
      <circle class="fixed centre" r={2} />
    </g>
  );
}

function Progress() {
  return isSettling.value ? <div class="plan-progress" role="progressbar" aria-label="Staging the change" /> : null;
}

function Tools({ canDraw }: { canDraw: boolean }) {
  const draw = () => (drawing.value ? stopDrawing() : canDraw && (drawing.value = "ready"));
  const fit = () => (framing.value = undefined);
  useShortcuts([
    { keys: "G", label: "Draw a region on the plan", act: draw },
    { keys: "0", label: "Fit the plan to its panel", act: fit },
    ...(drawing.value ? [{ keys: "Escape", act: stopDrawing }] : []),
  ]);
  return (
    <>
      <Button
        icon={SquareDashed}
        label="Draw a region"
        keys="G"
        isPressed={!!drawing.value}
        disabled={!canDraw}
        onClick={draw}
      >
        Region
      </Button>
      <Button icon={ZoomOut} label="Zoom out of the plan" onClick={() => zoom(1 / ZOOM_STEP)} />
      <Button icon={ZoomIn} label="Zoom in on the plan" onClick={() => zoom(ZOOM_STEP)} />
      <Button icon={Scan} label="Fit the plan" keys="0" disabled={!framing.value} onClick={fit} />
    </>
  );
}
