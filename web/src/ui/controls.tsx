import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";

let ids = 0;

/** An ID for an element. Preact's useId repeats itself when a page has several roots. */
export function useUniqueId(): string {
  return useState(() => `ui-${++ids}`)[0];
}

export interface ButtonProps extends Omit<ComponentProps<"button">, "icon" | "role"> {
  look?: "plain" | "primary" | "quiet";
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
}

export function Button({ look = "plain", icon: Icon, label, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look}${children ? "" : " icon-only"}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  title?: string;
  children: ComponentChildren;
}

export function Switch({ checked, onChange, title, children }: SwitchProps) {
  return (
    <label class="switch" title={title}>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        aria-checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

interface SegmentsProps<ID> {
  label: string;
  choices: readonly { id: ID; label: string }[];
  chosen: ID | undefined;
  onChoose: (id: ID) => void;
}

/** A choice of one among a few, all in view. */
export function Segments<ID extends string>({
  label,
  choices,
  chosen,
  onChoose,
}: SegmentsProps<ID>) {
  const name = useUniqueId();
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.id}>
          <input
            type="radio"
            name={name}
            checked={choice.id === chosen}
            onChange={() => onChoose(choice.id)}
          />
          {choice.label}
        </label>
      ))}
    </fieldset>
  );
}
