import { GroundPlan } from "../plan/GroundPlan";
import { Prompt } from "../prompt/Prompt";
import { Inspector } from "../timeline/Inspector";
import { Timeline } from "../timeline/Timeline";
import { Split } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { Viewer } from "../watch/Viewer";
import "./correct.css";

// In a narrow window the stage is above the plan, and the two need more of the height.
const rows = remembered("correct.rows", innerWidth <= 860 ? 0.74 : 0.58);
const above = remembered("correct.above", 0.5);
const below = remembered("correct.below", 0.74);

export function CorrectView() {
  return (
    <Split direction="column" share={rows}>
      <Split direction="row" share={above}>
        <div class="stage-and-prompt">
          <Viewer />
          <Prompt />
        </div>
        <GroundPlan />
      </Split>
      <Split direction="row" share={below}>
        <Timeline />
        <Inspector />
      </Split>
    </Split>
  );
}
