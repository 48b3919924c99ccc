// Parts of the drawing that move as the scene plays or the pointer drags, without being rendered again.

import { effect, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isSame, selection, type Selection } from "../correct/selection";
import type { Clicked } from "../protocol";
import { grasp } from "./dragging";
import { placed, type Pose } from "./geometry";
import { partOf } from "./parts";

interface MovingProps {
  /** It is asked again whenever a signal that it reads changes. With none, nothing is shown. */
  pose: () => Pose | undefined;
  /** For words, which stay the right way up. */
  isUpright?: boolean;
  children: ComponentChildren;
}

export function Moving({ pose, isUpright, children }: MovingProps) {
  const group = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    let last: string | undefined;
    return effect(() => {
      const now = pose();
      const transform = now ? placed(now.at, isUpright ? 0 : now.facing) : "";
      if (transform === last) return;
      last = transform;
      group.current?.setAttribute("transform", transform);
      group.current?.setAttribute("display", now ? "inline" : "none");
    });
  });
  return <g ref={group}>{children}</g>;
}

interface HandledProps extends Selection {
  name: string;
  class: string;
  /** Whether Tab stops at it. */
  isNotable: boolean;
  children: ComponentChildren;
}

/** Something that a click chooses and a drag moves. */
export function Handled({ kind, index, name, isNotable, children, ...rest }: HandledProps) {
  const isChosen = useIsChosen({ kind, index });
  function press(event: PointerEvent) {
    const part = partOf({ kind, index });
    if (!part) return;
    const target: Clicked | undefined = kind === "person" || kind === "thing" ? { kind, index, name } : undefined;
    const at = kind === "shot" ? undefined : part.pose?.at;
    grasp(event, { selects: { kind, index }, target, at, hindrance: part.hindrance, to: part.movedTo });
  }
  return (
    <g
      class={`handled ${rest.class}`}
      role="button"
      aria-label={name}
      aria-pressed={isChosen}
      tabindex={isNotable ? 0 : undefined}
      onFocus={isNotable ? () => (selection.value = { kind, index }) : undefined}
      onPointerDown={press}
    >
      <title>{name}</title>
      {children}
    </g>
  );
}

/** Its component must be keyed by what it is of. */
export function useIsChosen(own: Selection): boolean {
  return useComputed(() => isSame(own, selection.value)).value;
}

/** The sign that something is where the director has put it, drawn in pixels. */
export function PinSign() {
  return (
    <g class="pin-sign">
      <path d="M0 0L4 -7" />
      <circle cx={5} cy={-8.5} r={3.4} />
    </g>
  );
}
