// The dialog that lists the saved drafts.
import { Trash2, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { mainFile, type State } from "../state/store";
import { Button, Chip, Dialog } from "../ui";
import { ago } from "./ago";
import { type Draft, deleteDraft, listDrafts, writeDraft } from "./drafts";
import type { Journal } from "./journal";

const namesShown = 4;

export function DraftsDialog({ journal, onClose }: { journal: Journal; onClose: () => void }) {
  const [drafts] = useState(() => {
    journal.save();
    return listDrafts();
  });
  const open = (id: string) => {
    if (id !== journal.draftID) journal.openDraft(id);
    onClose();
  };
  return (
    <Dialog title="Drafts" onClose={onClose}>
      <p class="faint">
        {drafts.length ? "Your edits are" : "There are none yet. Whatever you edit is"} saved in
        this browser, and sent nowhere.
      </p>
      <ul class="drafts" hidden={!drafts.length}>
        {drafts.map((draft) => (
          <Row key={draft.id} draft={draft} current={draft.id === journal.draftID} onOpen={open} />
        ))}
      </ul>
    </Dialog>
  );
}

interface RowProps {
  draft: Draft;
  current: boolean;
  onOpen: (id: string) => void;
}

function Row({ draft: { id, saved, state }, current, onOpen }: RowProps) {
  const [deleted, setDeleted] = useState(false);
  const name = mainFile(state.workspace);
  const toggle = () => {
    if (deleted) writeDraft(id, state);
    else deleteDraft(id);
    setDeleted(!deleted);
  };
  return (
    <li>
      <button type="button" class="menu-item" disabled={deleted} onClick={() => onOpen(id)}>
        <span>
          <code>{name}</code> <span class="menu-hint">{deleted ? "deleted" : ago(saved)}</span>
        </span>
        <span class="menu-hint">{describe(state)}</span>
      </button>
      {current ? (
        <Chip tone="passes">open</Chip>
      ) : (
        <Button
          look="quiet"
          icon={deleted ? Undo2 : Trash2}
          label={`${deleted ? "Restore" : "Delete"} the draft of ${name}`}
          onClick={toggle}
        />
      )}
    </li>
  );
}

/** Enough to tell drafts of the same name apart. */
function describe({ workspace, comparison }: State): string {
  const text = workspace.files.find(({ name }) => name === mainFile(workspace))?.text ?? "";
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const names = lines.flatMap((line) => /^(?:cdef )?(?:class|def) (\w+)/.exec(line)?.[1] ?? []);
  return [
    names.slice(0, namesShown).join(", "),
    lines.length === 1 ? "1 line" : `${lines.length} lines`,
    `Cython ${workspace.release}`,
    comparison && "a comparison",
  ]
    .filter(Boolean)
    .join(" · ");
}
