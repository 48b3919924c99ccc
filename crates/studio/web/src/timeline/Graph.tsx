// Chen, Wong and Liu's animation graph: a column for each moment, and a row for each group, person or event.

import { computed } from "@preact/signals";
import { Users, Workflow } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { isSame, selection } from "../correct/selection";
import type { AnimationGraph, GraphNode } from "../protocol";
import { useAnswer } from "../server/answers";
import { Empty } from "../ui/Panel";
import { capitalised, clockTime } from "../ui/words";
import { clock, scene, seek } from "../watch/playhead";
import "./graph.css";
import { inPixels } from "./pixels";
import { NAMES } from "./viewport";

/** In pixels. */
const [HEAD, COLUMN, ROW, NODE_WIDTH, NODE_HEIGHT] = [26, 196, 46, 168, 38];

interface Placed {
  node: GraphNode;
  x: number;
  y: number;
}

export function Graph() {
  const graph = useAnswer("AskGraph", () => ({ scene: scene.value })).reply;
  if (!graph) return null;
  if (graph.nodes.length > 0) return <Drawing graph={graph} />;
  return (
    <Empty icon={Workflow} title="Nobody does anything yet">
      The graph shows who does what, and what it follows. Try “Some children run to the fountain.”
    </Empty>
  );
}

function Drawing({ graph }: { graph: AnimationGraph }) {
  const { placed, subjects, lefts, width } = useMemo(() => layOut(graph), [graph]);
  // These change only as a node starts or ends, and not with every frame.
  const [lit, moment] = useMemo(() => {
    const isLit = ({ start, end }: GraphNode) => start <= clock.time.value && clock.time.value < end;
    return [
      computed(() => graph.nodes.map((node) => Number(isLit(node))).join("")),
      computed(() => graph.moments.findLastIndex(({ start }) => start <= clock.time.value)),
    ];
  }, [graph]);
  const own = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [element, left] = [own.current, (lefts[moment.value] ?? NAMES) - NAMES];
    if (!element || (left >= element.scrollLeft && left + NAMES + COLUMN <= element.scrollLeft + element.clientWidth))
      return;
    element.scrollTo({ left: left - COLUMN, behavior: "smooth" });
  }, [moment.value, lefts]);

  return (
    <div ref={own} class="graph" role="group" aria-label="Animation graph">
      <div style={inPixels({ width, "--names": NAMES })}>
        <div class="graph-moments" style={inPixels({ height: HEAD })}>
          <div class="track-name" />
          {graph.moments.map(({ start, cue }, index) => (
            <button
              type="button"
              aria-current={index === moment.value}
              style={inPixels({ left: lefts[index] })}
              onClick={() => seek(start)}
            >
              <time>{clockTime(start)}</time> {cue}
            </button>
          ))}
        </div>
        {subjects.map((subject) => (
          <div class="track" style={inPixels({ height: ROW })}>
            <div class="track-name" title={subject}>
              <span>{capitalised(subject)}</span>
            </div>
          </div>
        ))}
        <svg width={width} height={HEAD + subjects.length * ROW} aria-hidden>
          {placed.flatMap((to) => to.node.follows.map((from) => <path d={edge(placed[from], to)} />))}
          {placed.map(
            (to) => to.node.reactsTo !== null && <path class="reaction" d={edge(placed[to.node.reactsTo], to)} />,
          )}
        </svg>
        {placed.map((it, index) => (
          <Node {...it} isLit={lit.value[index] === "1"} isSelected={isSame(it.node.of, selection.value)} />
        ))}
      </div>
    </div>
  );
}

function Node({ node, x, y, isLit, isSelected }: Placed & { isLit: boolean; isSelected: boolean }) {
  return (
    <button
      type="button"
      class={`graph-node ${node.sort}`}
      aria-label={`${node.subject} ${node.telling}`}
      aria-current={isLit}
      aria-pressed={isSelected}
      title={`${capitalised(node.subject)} ${node.telling}`}
      style={inPixels({ left: x, top: y, width: NODE_WIDTH, height: NODE_HEIGHT })}
      onClick={() => ((selection.value = node.of ?? undefined), seek(node.start))}
    >
      <span>{capitalised(node.telling)}</span>
      <small>
        {clockTime(node.start)}–{clockTime(node.end)}
        {node.people > 1 && (
          <>
            <Users size={11} aria-hidden /> {node.people}
          </>
        )}
        {node.sort === "creation" && <em>new</em>}
      </small>
    </button>
  );
}

/** A moment is as many columns wide as any one subject has nodes in it. */
function layOut({ moments, nodes }: AnimationGraph) {
  const subjects = [...new Set(nodes.map((node) => node.subject))];
  const [placed, lefts]: [Placed[], number[]] = [[], []];
  let left = NAMES + 12;
  for (const moment of moments.keys()) {
    const counts = new Map<string, number>();
    lefts.push(left);
    for (const node of nodes.filter((it) => it.moment === moment)) {
      const nth = counts.get(node.subject) ?? 0;
      counts.set(node.subject, nth + 1);
      const y = HEAD + subjects.indexOf(node.subject) * ROW + (ROW - NODE_HEIGHT) / 2;
      placed.push({ node, x: left + nth * COLUMN, y });
    }
    left += Math.max(1, ...counts.values()) * COLUMN;
  }
  return { placed, subjects, lefts, width: left };
}

function edge(from: Placed | undefined, to: Placed): string {
  if (!from) return "";
  const [y1, y2] = [from.y + NODE_HEIGHT / 2, to.y + NODE_HEIGHT / 2];
  // Within one moment it goes round by the left.
  if (from.x === to.x) return `M${from.x} ${y1}C${from.x - 16} ${y1} ${to.x - 16} ${y2} ${to.x} ${y2}`;
  const bend = to.x - (COLUMN - NODE_WIDTH);
  return `M${from.x + NODE_WIDTH} ${y1}H${bend}C${to.x - 10} ${y1} ${bend + 10} ${y2} ${to.x} ${y2}`;
}
