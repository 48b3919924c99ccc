import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Prompt } from "../prompt/Prompt";
import { Split } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { Viewer } from "../watch/Viewer";
import { Desk } from "./Desk";
import { Notes } from "./Notes";
import { keepRemarksFresh } from "./remarks";
import "./write.css";

const share = remembered("write.share", 0.52);

const narrow = matchMedia("(max-width: 860px)");
const isNarrow = signal(narrow.matches);
narrow.addEventListener("change", () => (isNarrow.value = narrow.matches));

export function WriteView() {
  useEffect(keepRemarksFresh, []);
  // The stage is at the top, where a keyboard on the screen does not cover it.
  if (isNarrow.value) {
    return (
      <div class="write-upright">
        <Viewer />
        <Notes />
        <div>
          <Prompt />
        </div>
        <Desk />
      </div>
    );
  }
  return (
    <Split direction="row" share={share}>
      <Desk />
      <div class="write-side">
        <div>
          <Viewer />
          <Prompt />
          <Notes />
        </div>
      </div>
    </Split>
  );
}
