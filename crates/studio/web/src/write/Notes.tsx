import { useSignal } from "@preact/signals";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import { summons } from "../documents/shelf";
import type { Remark } from "../protocol";
import { Button, Segments } from "../ui/Button";
import { remembered } from "../ui/remembered";
import { counted, sentence } from "../ui/words";
import { programme, scene } from "../watch/playhead";
import { leaves } from "./leaf";
import { goToRemark, mend, remarks, report } from "./remarks";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
const LISTS = [
  { value: "notes", label: "Notes" },
  { value: "scenes", label: "Scenes" },
];
/** A long play has hundreds, which would be drawn again after every change. */
const AT_A_TIME = 40;

const list = remembered("write.list", "notes");

/** What there is to tell the writer, or else the scenes to go to. */
export function Notes() {
  return (
    <section class="card notes" aria-label="Notes">
      <header>
        <Segments label="What is listed" value={list.value} options={LISTS} onChange={(it) => (list.value = it)} />
        <Tally />
      </header>
      <div class="panel-body">{list.value === "scenes" ? <Outline /> : <RemarkList />}</div>
    </section>
  );
}

function Tally() {
  const { directions = 0, understood = 0 } = report.value ?? {};
  const counts = (["error", "warning", "note"] as const).map((gravity) => {
    return { gravity, Icon: ICONS[gravity], count: remarks.value.filter((it) => it.gravity === gravity).length };
  });
  return (
    <>
      {counts.map(
        ({ gravity, Icon, count }) =>
          count > 0 && (
            <span
              class="tally"
              data-gravity={gravity}
              role="img"
              aria-label={counted(count, gravity)}
              title={counted(count, gravity)}
            >
              <Icon size={14} />
              {count}
            </span>
          ),
      )}
      {directions > 0 && (
        <span class="understood" style={{ "--share": understood / directions }}>
          <i />
          {understood} of {counted(directions, "direction")} understood
        </span>
      )}
    </>
  );
}

function RemarkList() {
  const shown = useSignal(AT_A_TIME);
  const [all, isComplete] = [remarks.value, report.value?.isComplete];
  if (all.length === 0) {
    return (
      <p class="all-clear">
        {report.value && <CircleCheck size={16} />}
        {report.value
          ? `Nothing needs mending${isComplete ? "" : " so far"}.`
          : "Whatever cannot be staged is noted here."}
      </p>
    );
  }
  return (
    <ul class="listing">
      {all.slice(0, shown.value).map((remark) => (
        <Note remark={remark} />
      ))}
      {all.length > shown.value && (
        <li>
          <Button onClick={() => (shown.value *= 3)}>Show more of the other {all.length - shown.value}</Button>
        </li>
      )}
    </ul>
  );
}

function Note({ remark: { gravity, message, hint, quotation, place, fixes } }: { remark: Remark }) {
  const [Icon, leaf] = [ICONS[gravity], leaves.value.find((it) => it.name === place?.document)];
  return (
    <li data-gravity={gravity}>
      <button type="button" disabled={!place} onClick={() => place && goToRemark(place)}>
        <Icon size={15} aria-label={gravity} />
        <span>
          {quotation && !message.includes(quotation) && <q>{quotation}</q>}
          {sentence(message)} {hint && <span class="faint">{sentence(hint)}</span>}
        </span>
        {place && (
          <small>
            {leaf?.kind === "script" ? "Line" : `${leaf?.title ?? place.document}, line`} {place.words.from.line}
          </small>
        )}
      </button>
      {place &&
        fixes.map((fix) => (
          <Button look="outlined" onClick={() => mend(place, fix)}>
            Change to “{fix.right}”
          </Button>
        ))}
    </li>
  );
}

function Outline() {
  const [scenes, play] = [programme.value?.scenes ?? [], leaves.value[0]];
  if (!play || scenes.length === 0)
    return <p class="all-clear">A heading such as INT. KITCHEN - DAY starts a scene.</p>;
  return (
    <ol class="listing outline">
      {scenes.map(({ heading, line }, index) => (
        <li>
          <button
            type="button"
            aria-current={index === scene.value}
            onClick={() => (summons.value = { document: play.name, line })}
          >
            <b>{index + 1}</b>
            <span>{heading || "Untitled"}</span>
            <small>Line {line}</small>
          </button>
        </li>
      ))}
    </ol>
  );
}
