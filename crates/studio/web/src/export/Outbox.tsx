import { Download, FolderOpen, X } from "lucide-preact";
import type { ExportedFile, ExportJob, ExportState } from "../protocol";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Panel";
import { explained, sentence } from "../ui/words";
import { addressOf, cancel, made } from "./jobs";

/** What is being made, and what has been. */
export function Outbox() {
  const { jobs, files } = made.value;
  const unfinished = jobs.filter(({ state }) => state.kind !== "done");
  return (
    <section class="export-outbox" aria-label="Exports">
      <h3>In the exports folder</h3>
      {unfinished.length + files.length === 0 ? (
        <Empty icon={FolderOpen} title="Nothing yet">
          You can close this and go on working while an export is made.
        </Empty>
      ) : (
        <ul>
          {unfinished.map((job) => (
            <Job key={job.id} job={job} />
          ))}
          {files.map((file) => (
            <File key={file.name} file={file} state={jobs.findLast((job) => job.file === file.name)?.state} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Job({ job }: { job: ExportJob }) {
  const { state, file } = job;
  const share = state.kind === "running" ? state.share : 0;
  return (
    <li class="export-job">
      <div>
        <strong>{file}</strong>
        {state.kind === "failed" ? (
          <p role="alert">{explained(state.refusal)}</p>
        ) : (
          <>
            <span
              class="export-meter"
              role="progressbar"
              aria-label={job.title}
              aria-valuenow={share === null ? undefined : Math.floor(share * 100)}
              data-is-vague={share === null}
              style={{ "--share": share ?? 0 }}
            />
            <small>{progressOf(state)}</small>
          </>
        )}
      </div>
      <Button
        icon={X}
        label={`${state.kind === "failed" ? "Dismiss" : "Cancel"} ${file}`}
        onClick={() => cancel(job)}
      />
    </li>
  );
}

/** `state` is that of the last job for it, if the server remembers one. */
function File({ file: { name, bytes, made }, state }: { file: ExportedFile; state: ExportState | undefined }) {
  const when = new Date(made);
  const isToday = when.toDateString() === new Date().toDateString();
  return (
    <li>
      <a href={addressOf(name)} download={name} aria-label={`Download ${name}`}>
        <div>
          <strong>{name}</strong>
          <small>
            {sizeOf(bytes)} · {when.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" })}
          </small>
          {state?.kind === "done" && state.remark && <small>{sentence(state.remark)}</small>}
        </div>
        <Download size={16} aria-hidden />
      </a>
    </li>
  );
}

function progressOf(state: ExportState): string {
  if (state.kind !== "running") return "Waiting its turn";
  const { work, share, secondsLeft } = state;
  if (share === null) return `${work}…`;
  const left = secondsLeft === null ? "" : `, ${roughly(secondsLeft)} left`;
  return `${work}: ${Math.floor(share * 100)}%${left}`;
}

function roughly(seconds: number): string {
  return seconds < 55 ? `${Math.max(1, Math.ceil(seconds / 5)) * 5} s` : `${Math.round(seconds / 60)} min`;
}

function sizeOf(bytes: number): string {
  if (bytes < 999_000) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}
