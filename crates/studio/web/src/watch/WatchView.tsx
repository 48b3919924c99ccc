import { Split } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { Reader } from "../write/Reader";
import { Viewer } from "./Viewer";

const share = remembered("watch.share", 0.7);

export function WatchView() {
  return (
    <Split direction="row" share={share}>
      <Viewer />
      <Reader />
    </Split>
  );
}
