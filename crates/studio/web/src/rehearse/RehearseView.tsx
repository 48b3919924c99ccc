import { Panel } from "../ui/Panel";

export function RehearseView() {
  return <Panel title="Rehearse">{null}</Panel>;
}
