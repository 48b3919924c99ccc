import { Panel } from "../ui/Panel";

export function Inspector() {
  return <Panel title="Why?">{null}</Panel>;
}
