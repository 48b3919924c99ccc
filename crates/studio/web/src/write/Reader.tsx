import { Panel } from "../ui/Panel";

export function Reader() {
  return <Panel title="Script">{null}</Panel>;
}
