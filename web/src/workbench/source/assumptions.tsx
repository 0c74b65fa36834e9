import { ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Assumption } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Button, Segments, Toned } from "../../ui";
import { useSession } from "../hooks";
import { counted, NoteText, useFirstOf } from "../parts";
import { addFile } from "./tabs";

/** More than this many start folded, so that a real file's cimports do not crowd its source out. */
const fewAssumptions = 3;
/** A source of up to this many characters leaves room for any number. */
const shortSource = 800;

export function Assumptions() {
  const assumptions = useStore(useSession().analysis, ({ report }) => report?.assumptions) ?? [];
  const short = useStore(useSession().store, ({ workspace }) =>
    workspace.files.every(({ text }) => text.length <= shortSource),
  );
  const [chosen, setOpen] = useState<boolean>();
  const [shown, more] = useFirstOf(assumptions, 25);
  if (assumptions.length === 0) return null;
  const open = chosen ?? (short || assumptions.length <= fewAssumptions);
  return (
    <section class="assumptions" aria-label="Assumptions">
      <button
        type="button"
        class="assumptions-head"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <ChevronRight size={14} class="chevron" />
        <b>{counted(assumptions.length, "assumption")}</b>
        <span class="faint">about what was not pasted</span>
      </button>
      {open && (
        <div class="assumptions-body">
          <ul class="plain-list">
            {shown.map((assumption) => (
              <AssumptionRow key={assumption.key} assumption={assumption} />
            ))}
          </ul>
          {more}
        </div>
      )}
    </section>
  );
}

function AssumptionRow({ assumption }: { assumption: Assumption }) {
  const session = useSession();
  const { store } = session;
  const { key, choices, action, edits, missingFile } = assumption;
  const choose = (id: string) =>
    store.updateWorkspace({ assumptions: { ...store.get().workspace.assumptions, [key]: id } });
  const settle = () => {
    if (edits) session.apply(action ?? "", edits, session.analysis.get().state.workspace);
    if (missingFile) addFile(session, missingFile);
  };
  return (
    <li class="assumption">
      <Toned tone="unknown">
        <NoteText note={assumption} />
      </Toned>
      {action && !session.readOnly && (
        <Button onClick={settle}>{action.replaceAll("`", "")}</Button>
      )}
      {choices && (
        <div class="row">
          <Segments
            label={assumption.text.replaceAll("`", "")}
            choices={choices}
            chosen={assumption.chosen}
            onChoose={choose}
          />
        </div>
      )}
    </li>
  );
}
