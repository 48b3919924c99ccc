import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { keycaps } from "./shortcuts";

export interface ButtonProps {
  icon?: LucideIcon;
  /** Its name, if it has only an icon; or else more about it. */
  label?: string;
  /** Its shortcut, for its tooltip. */
  keys?: string;
  look?: "quiet" | "outlined" | "primary";
  isPressed?: boolean;
  disabled?: boolean;
  type?: "button" | "submit";
  class?: string;
  onClick?: (event: MouseEvent) => unknown;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { icon: Icon, label, keys, look = "quiet", children } = props;
  const tooltip = [label, keys && `(${keycaps(keys).join("+")})`].filter(Boolean).join(" ");
  return (
    <button
      type={props.type ?? "button"}
      class={`button ${look} ${children ? "" : "square"} ${props.class ?? ""}`}
      aria-label={children ? undefined : label}
      aria-pressed={props.isPressed}
      title={tooltip || undefined}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      {Icon && <Icon size={16} aria-hidden />}
      {children}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly { value: T; label: string; icon?: LucideIcon }[];
  onChange: (value: T) => unknown;
}

/** One of a few, all in view. */
export function Segments<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map((it) => (
        <Button icon={it.icon} isPressed={it.value === value} onClick={() => onChange(it.value)}>
          {it.label}
        </Button>
      ))}
    </div>
  );
}

/** One of many. */
export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  function choose(index: number) {
    const chosen = options[index];
    if (chosen) onChange(chosen.value);
  }
  return (
    <select
      class="select"
      aria-label={label}
      title={label}
      value={options.findIndex((it) => it.value === value)}
      onChange={(event) => choose(event.currentTarget.selectedIndex)}
    >
      {options.map((it, index) => (
        <option value={index}>{it.label}</option>
      ))}
    </select>
  );
}
