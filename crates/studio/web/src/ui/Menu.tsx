import { useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

interface MenuProps {
  label: string;
  /** Its corner in the window. It moves to stay in view. */
  at: { x: number; y: number };
  onClose: () => void;
  children: ComponentChildren;
}

/** It closes when an item is chosen, on Escape, and on a click elsewhere. */
export function Menu({ label, at, onClose, children }: MenuProps) {
  const menu = useRef<HTMLDivElement>(null);
  const items = () => [...(menu.current?.querySelectorAll<HTMLElement>("[role=menuitem]:enabled") ?? [])];
  useLayoutEffect(() => {
    const [own, opener] = [menu.current, document.activeElement];
    if (!own) return;
    own.showPopover();
    own.style.left = `${Math.max(8, Math.min(at.x, innerWidth - own.offsetWidth - 8))}px`;
    own.style.top = `${Math.max(8, Math.min(at.y, innerHeight - own.offsetHeight - 8))}px`;
    items()[0]?.focus();
    return () => void (own.contains(document.activeElement) && opener instanceof HTMLElement && opener.focus());
  }, [at.x, at.y]);
  function step(event: KeyboardEvent) {
    const [all, by] = [items(), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!by) return;
    event.preventDefault();
    all.at((all.findIndex((it) => it === document.activeElement) + by) % all.length)?.focus();
  }
  return (
    <div
      ref={menu}
      class="menu"
      role="menu"
      aria-label={label}
      popover="auto"
      onToggle={() => menu.current?.matches(":popover-open") || onClose()}
      onKeyDown={step}
      onClick={({ target }) => target instanceof Element && target.closest("[role=menuitem]") && onClose()}
    >
      {children}
    </div>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Shown faintly at its end. */
  detail?: string;
  disabled?: boolean;
  onClick: () => unknown;
  children: ComponentChildren;
}

export function MenuItem({ icon: Icon, detail, disabled, onClick, children }: MenuItemProps) {
  return (
    <button type="button" role="menuitem" disabled={disabled} onClick={onClick}>
      {Icon && <Icon size={16} aria-hidden />}
      <span>{children}</span>
      {detail && <small>{detail}</small>}
    </button>
  );
}

/** A button that opens a menu of its `children`. It shows `face`, or else only its icon. */
export function MenuButton({ face, children, ...button }: ButtonProps & { label: string; face?: ComponentChildren }) {
  const at = useSignal<MenuProps["at"] | undefined>(undefined);
  function open({ currentTarget }: MouseEvent) {
    const box = currentTarget instanceof Element ? currentTarget.getBoundingClientRect() : undefined;
    at.value = box && { x: box.left, y: box.bottom + 4 };
  }
  return (
    <>
      <Button {...button} onClick={open}>
        {face}
      </Button>
      {at.value && (
        <Menu label={button.label} at={at.value} onClose={() => (at.value = undefined)}>
          {children}
        </Menu>
      )}
    </>
  );
}
