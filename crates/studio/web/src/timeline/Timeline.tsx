import { Panel } from "../ui/Panel";

export function Timeline() {
  return <Panel title="Timeline">{null}</Panel>;
}
