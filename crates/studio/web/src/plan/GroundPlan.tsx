import { Panel } from "../ui/Panel";

export function GroundPlan() {
  return <Panel title="Ground plan">{null}</Panel>;
}
