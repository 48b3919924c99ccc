import { useSignal } from "@preact/signals";
import { FilePlus, Upload } from "lucide-preact";
import { project } from "../server/link";
import { Button } from "../ui/Button";
import { Examples } from "./Examples";
import { FolderList, useFolder } from "./FolderList";
import { NewScript } from "./NewScript";
import { pickFile } from "./opening";
import "./project.css";

/** What is shown while nothing is open. */
export function Welcome() {
  const [entries, isNaming] = [useFolder(), useSignal(false)];
  return (
    <div class="welcome">
      <div>
        <header>
          <h1>The stage is yours</h1>
          <p>Write a scene in plain English, and a company of actors plays it as you type.</p>
          <div>
            <Button icon={FilePlus} look="primary" onClick={() => (isNaming.value = true)}>
              Start a blank page
            </Button>
            <Button icon={Upload} look="outlined" onClick={pickFile}>
              Bring in a script
            </Button>
          </div>
          <small>Or drop one anywhere: Fountain, plain text, PDF, Word, Final Draft or TEI.</small>
        </header>
        <section aria-label="In this folder">
          <h2>In the folder “{project.value?.folder}”</h2>
          {entries && entries.length > 0 && <FolderList entries={entries} />}
          {entries?.length === 0 && (
            <p class="bare-folder">No scripts yet. Those that you write or bring in are kept here.</p>
          )}
        </section>
        <section aria-label="Examples">
          <h2>Or start from an example</h2>
          <Examples />
        </section>
      </div>
      {isNaming.value && <NewScript onClose={() => (isNaming.value = false)} />}
    </div>
  );
}
