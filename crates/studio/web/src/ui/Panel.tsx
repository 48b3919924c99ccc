// The parts that a view is laid out with.

import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChild, ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface PanelProps {
  title: string;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, tools, children, ...rest }: PanelProps) {
  return (
    <section class={`panel ${rest.class ?? ""}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      <div class="panel-body">{children}</div>
    </section>
  );
}

/** What a panel shows when it has nothing else to: why that is, and what to do. */
export function Empty(props: { icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <props.icon size={28} strokeWidth={1.5} aria-hidden />
      <h3>{props.title}</h3>
      <div>{props.children}</div>
    </div>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

interface SplitProps {
  /** A row becomes a column in a narrow window. */
  direction: "row" | "column";
  /** That of the first child, from 0 to 1. */
  share: Signal<number>;
  children: [ComponentChild, ComponentChild];
}

/** Two panes with a divider that can be dragged. */
export function Split({ direction, share, children: [first, second] }: SplitProps) {
  const whole = useRef<HTMLDivElement>(null);
  const set = (wanted: number) => (share.value = Math.min(0.82, Math.max(0.18, wanted)));
  function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    if (!whole.current || !(currentTarget as Element).hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = whole.current.getBoundingClientRect();
    const isRow = getComputedStyle(whole.current).flexDirection === "row";
    set(isRow ? (clientX - left) / width : (clientY - top) / height);
  }
  function nudge({ key }: KeyboardEvent) {
    set(share.value + 0.03 * ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key] ?? 0));
  }
  return (
    <div ref={whole} class={`split ${direction}`}>
      <div style={{ flexGrow: share.value }}>{first}</div>
      <div
        role="separator"
        aria-label="Resize the panes"
        aria-orientation={direction === "row" ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(share.value * 100)}
        tabIndex={0}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onKeyDown={nudge}
      />
      <div style={{ flexGrow: 1 - share.value }}>{second}</div>
    </div>
  );
}
