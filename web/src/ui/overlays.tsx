import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps, useUniqueId } from "./controls";

interface MenuProps extends Pick<ButtonProps, "look" | "icon" | "label"> {
  /** The button's text. */
  text?: ComponentChildren;
  /** MenuItems, or a small form. They are rendered only while the menu is open. */
  children: ComponentChildren;
}

/** A button that opens a panel. Escape or a click outside closes it; arrow keys move in it. */
export function Menu({ text, children, ...button }: MenuProps) {
  const id = useUniqueId();
  const [open, setOpen] = useState(false);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!open || !panel.current) return;
    placeByButton(panel.current);
    panel.current.querySelector<HTMLElement>("button:enabled, input, textarea")?.focus();
  }, [open]);
  return (
    <>
      <Button {...button} popovertarget={id} aria-expanded={open}>
        {text}
      </Button>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only moves focus among its buttons. */}
      <div
        id={id}
        ref={panel}
        class="popover"
        popover="auto"
        hidden={!open}
        onToggle={(event) => setOpen(event.newState === "open")}
        onKeyDown={moveAmongItems}
      >
        {open && children}
      </div>
    </>
  );
}

function placeByButton(panel: HTMLElement): void {
  const margin = 8;
  const button = (panel.previousElementSibling as HTMLElement).getBoundingClientRect();
  const below = innerHeight - button.bottom - margin;
  const above = button.top - margin;
  const downward = panel.scrollHeight <= below || below >= above;
  const left = Math.min(button.left, innerWidth - panel.offsetWidth - margin);
  panel.style.left = `${Math.max(margin, left)}px`;
  panel.style.top = downward ? `${button.bottom + 4}px` : "auto";
  panel.style.bottom = downward ? "auto" : `${innerHeight - button.top + 4}px`;
  panel.style.maxHeight = `${(downward ? below : above) - 4}px`;
}

function moveAmongItems(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const panel = event.currentTarget as HTMLElement;
  const items = [...panel.querySelectorAll<HTMLElement>(".menu-item:enabled")];
  const at = items.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  items.at((at + step) % items.length)?.focus();
}

interface MenuItemProps {
  icon?: LucideIcon;
  hint?: ComponentChildren;
  disabled?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

export function MenuItem({ icon: Icon, hint, disabled, onSelect, children }: MenuItemProps) {
  return (
    <button
      type="button"
      class="menu-item"
      disabled={disabled}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onSelect();
      }}
    >
      {Icon && <Icon size={14} />}
      <span>{children}</span>
      {hint && <span class="menu-hint">{hint}</span>}
    </button>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} class="dialog" aria-label={title} closedby="any" onClose={onClose}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <Button look="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}
