// The map of a drama's stories, or a script's tension and meetings.

import { useSignal } from "@preact/signals";
import { Compass, Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { SurveySource } from "../protocol";
import { ask, order } from "../server/ask";
import { staged, subject } from "../server/link";
import { askAgain, usePolled } from "../server/polling";
import { Button, Select } from "../ui/Button";
import { complain } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { remembered } from "../ui/remembered";
import { sentence } from "../ui/words";
import "./survey.css";

const SOURCES: { value: SurveySource; label: string }[] = [
  { value: "random", label: "A random player" },
  { value: "explorer", label: "An explorer, who looks for new stories" },
  { value: "for", label: "A search for…" },
  { value: "against", label: "A search against…" },
  { value: "rooms", label: "The games that people have played" },
];
const RUNS = [50, 200, 1000, 5000].map((value) => ({ value, label: `${value} runs` }));
const source = remembered<SurveySource>("survey.source", "random");
const [runs, condition] = [remembered("survey.runs", 200), remembered("survey.condition", "")];

function begin(event: Event): void {
  event.preventDefault();
  ask("BeginSurvey", { runs: runs.value, source: source.value, condition: condition.value }).then(askAgain, complain);
}

export function SurveyView() {
  const { reply: state } = usePolled(() => ask("AskSurvey", {}), 400, []);
  const [report, isDrama] = [
    useReport(state?.progress ? undefined : state?.revision, state?.number),
    subject.value === "drama",
  ];
  return (
    <section class="card survey" aria-label="Map">
      <form onSubmit={begin}>
        {isDrama && <Choices />}
        {state?.progress ? (
          <>
            <Button look="outlined" onClick={() => ask("StopSurvey", {}).then(askAgain, complain)}>
              Stop
            </Button>
            <progress aria-label="Stories played" value={state.progress[0]} max={state.progress[1]} />
          </>
        ) : (
          <Button type="submit" look="primary" icon={Compass}>
            {isDrama ? "Explore" : "Map it"}
          </Button>
        )}
        {state?.failure && <span role="alert">{sentence(state.failure)}</span>}
        <span class="spacer" />
        {report && state?.revision !== staged.value && (
          <span class="faint">The text has changed since this was made.</span>
        )}
        {report && (
          <a class="button outlined" href={report.address} download="report.html">
            <Download size={16} aria-hidden /> Save the report
          </a>
        )}
      </form>
      {report ? (
        <iframe title="The report" sandbox="" srcdoc={report.text} />
      ) : (
        <Empty icon={Compass} title={isDrama ? "What stories can it tell?" : "How does it go?"}>
          {isDrama
            ? "Have it played many times over, and see the sorts of story that come of it, and what never comes up."
            : "See its tension from start to end, and who meets whom."}
        </Empty>
      )}
    </section>
  );
}

function Choices() {
  return (
    <>
      <Select label="Who plays" value={source.value} options={SOURCES} onChange={(it) => (source.value = it)} />
      {(source.value === "for" || source.value === "against") && (
        <input
          class="input"
          aria-label="Condition"
          placeholder="An ending, an action or a formula"
          required
          value={condition}
          onInput={(event) => (condition.value = event.currentTarget.value)}
        />
      )}
      {source.value !== "rooms" && (
        <Select label="Runs" value={runs.value} options={RUNS} onChange={(it) => (runs.value = it)} />
      )}
    </>
  );
}

function useReport(revision: number | null | undefined, number: number | undefined) {
  const report = useSignal<{ text: string; address: string } | undefined>(undefined);
  useEffect(() => {
    async function fetchIt() {
      const blob = await order("SurveyReport", {});
      URL.revokeObjectURL(report.peek()?.address ?? "");
      report.value = { text: await blob.text(), address: URL.createObjectURL(blob) };
    }
    if (revision) fetchIt().catch(complain);
  }, [revision, number]);
  return report.value;
}
