import { Panel } from "../ui/Panel";

export function CastView() {
  return <Panel title="Cast">{null}</Panel>;
}
