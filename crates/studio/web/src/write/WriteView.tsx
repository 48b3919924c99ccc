import { Prompt } from "../prompt/Prompt";
import { Panel, Split } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { Viewer } from "../watch/Viewer";

const share = remembered("write.share", 0.48);

export function WriteView() {
  return (
    <Split direction="row" share={share}>
      <Panel title="Script">{null}</Panel>
      <div class="stage-and-prompt">
        <Viewer />
        <Prompt />
      </div>
    </Split>
  );
}
