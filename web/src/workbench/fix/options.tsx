import { useState } from "preact/hooks";
import type { Intent, Report } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Segments } from "../../ui";
import { useSession } from "../hooks";

const intents: { id: Intent; label: string; meaning: string }[] = [
  { id: "tolerated", label: "tolerated", meaning: "The stub stays as it is." },
  { id: "public", label: "public", meaning: "The stub shows it." },
];

export function IntentChoice() {
  const { store } = useSession();
  const intent = useStore(store, (state) => state.workspace.intent) ?? "tolerated";
  return (
    <div class="row aside">
      A dict is
      <Segments
        label="A dict is"
        choices={intents}
        chosen={intent}
        onChoose={(id) => store.updateWorkspace({ intent: id === "tolerated" ? undefined : id })}
      />
      <span class="faint">{intents.find(({ id }) => id === intent)?.meaning}</span>
    </div>
  );
}

export function FixOptions({ report }: { report?: Report }) {
  const { store } = useSession();
  const [names, setNames] = useState(() =>
    (store.get().workspace.helpers ?? report?.helpers ?? []).join("\n"),
  );
  const edit = (text: string) => {
    setNames(text);
    store.updateWorkspace({ helpers: text.split(/[\s,]+/).filter(Boolean) });
  };
  return (
    <div class="stack">
      <IntentChoice />
      <label class="stack aside">
        <span>
          <b>Helpers</b> that turn a dict into an options class, one name a line. A helper that is
          pasted is recognised by what it does, and needs no entry.
        </span>
        <textarea
          class="field"
          rows={3}
          spellcheck={false}
          autocapitalize="off"
          value={names}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </label>
    </div>
  );
}
