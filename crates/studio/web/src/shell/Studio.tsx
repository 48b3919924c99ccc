import { useSignalEffect } from "@preact/signals";
import { KeyRound, Unplug } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { CastView } from "../cast/CastView";
import { CorrectView } from "../correct/CorrectView";
import { HostView } from "../host/HostView";
import { DropZone } from "../project/DropZone";
import { Welcome } from "../project/Welcome";
import { RehearseView } from "../rehearse/RehearseView";
import { connection, project, subject } from "../server/link";
import { SurveyView } from "../survey/SurveyView";
import { Notices } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { WatchView } from "../watch/WatchView";
import { WriteView } from "../write/WriteView";
import { Banner } from "./Banner";
import { Header } from "./Header";
import "./shell.css";
import { view, type View } from "./view";

const VIEWS: Record<View, FunctionComponent> = {
  write: WriteView,
  watch: WatchView,
  correct: CorrectView,
  cast: CastView,
  rehearse: RehearseView,
  host: HostView,
  map: SurveyView,
};

export function Studio() {
  useSignalEffect(() => void (document.title = [project.value?.name, "Footlights"].filter(Boolean).join(" · ")));
  if (!subject.value) return <Door />;
  const Shown = subject.value === "nothing" ? Welcome : VIEWS[view.value];
  return (
    <div class="studio">
      <Header />
      <Banner />
      <main>
        <Shown />
      </main>
      <DropZone />
      <Notices />
    </div>
  );
}

/** What is shown until the page has been let in. */
function Door() {
  return (
    <main class="door">
      {connection.value === "barred" && (
        <Empty icon={KeyRound} title="This page needs the studio's key">
          Open the whole address that <code>footlights studio</code> printed in the terminal. The key is at the end of
          it.
        </Empty>
      )}
      {connection.value === "lost" && (
        <Empty icon={Unplug} title="The studio is not answering">
          Start it with <code>footlights studio</code>, and this page will find it.
        </Empty>
      )}
    </main>
  );
}
