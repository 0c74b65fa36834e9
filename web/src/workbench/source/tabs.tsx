import { FilePlus, FolderOpen, Pencil, Plus, ScanSearch, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { closed, nameProblem, renamed, textOf, withFile } from "../../state/files";
import { useStore } from "../../state/hooks";
import { mainFile } from "../../state/store";
import { Button, Dialog, Menu, MenuItem } from "../../ui";
import { useSession } from "../hooks";
import type { Session } from "../session";
import { pickFiles } from "./open-files";

/** `fixed` leaves out the means to add, rename and close files. */
export function FileTabs({ fixed }: { fixed: boolean }) {
  const session = useSession();
  const { store } = session;
  const { workspace, activeFile } = useStore(store);
  const [naming, setNaming] = useState<"new" | "rename">();
  const names = workspace.files.map(({ name }) => name);
  const main = mainFile(workspace);
  const ownDeclarations = main.replace(/\.\w+$/, ".pxd");
  return (
    <div class="pane-head file-bar">
      <h2 class="visually-hidden">Source</h2>
      <div class="file-tabs">
        {names.map((name) => (
          <span key={name} class="file-tab">
            <button
              type="button"
              aria-current={name === activeFile}
              title={name === main ? "The module that is analysed" : undefined}
              onClick={() => store.update({ activeFile: name }, "view")}
              onDblClick={() => fixed || setNaming("rename")}
            >
              {name === main && names.length > 1 && <ScanSearch size={13} />}
              {name}
            </button>
            {!fixed && names.length > 1 && (
              <Button
                look="quiet"
                icon={X}
                label={`Close ${name}`}
                onClick={() => close(session, name)}
              />
            )}
          </span>
        ))}
      </div>
      {!fixed && (
        <>
          <Menu look="quiet" icon={Plus} label="Add a file">
            <MenuItem
              icon={FilePlus}
              hint="A .pxd, another module, or a .pyi to check for drift"
              onSelect={() => setNaming("new")}
            >
              New file
            </MenuItem>
            <MenuItem
              icon={FolderOpen}
              hint="Or drop them on the page. They stay in your browser."
              onSelect={() => pickFiles(session)}
            >
              Open files
            </MenuItem>
          </Menu>
          <span class="pane-about">Paste or drop your own Cython. It stays in your browser.</span>
          <Button
            look="quiet"
            icon={Pencil}
            label={`Rename ${activeFile}`}
            onClick={() => setNaming("rename")}
          />
        </>
      )}
      {naming === "new" && (
        <NameDialog
          title="New file"
          action="Add"
          initial={names.includes(ownDeclarations) ? "" : ownDeclarations}
          taken={names}
          onName={(name) => addFile(session, name)}
          onClose={() => setNaming(undefined)}
        />
      )}
      {naming === "rename" && (
        <NameDialog
          title="Rename file"
          action="Rename"
          initial={activeFile}
          taken={names.filter((name) => name !== activeFile)}
          onName={(name) => store.update(renamed(store.get(), activeFile, name))}
          onClose={() => setNaming(undefined)}
        />
      )}
    </div>
  );
}

/** Opens a file in the editor, adding it if there is none of that name. */
export function addFile({ store }: Session, name: string, text = ""): void {
  const { workspace } = store.get();
  const files = withFile(workspace.files, { name, text: textOf(workspace, name) ?? text });
  store.update({ workspace: { ...workspace, files, main: mainFile(workspace) }, activeFile: name });
}

function close(session: Session, name: string): void {
  const state = session.store.get();
  const text = textOf(state.workspace, name);
  session.store.update(closed(state, name));
  if (!text) return;
  const undo = () => {
    addFile(session, name, text);
    if (mainFile(state.workspace) === name) session.store.updateWorkspace({ main: name });
  };
  session.notice.set({ text: `Closed ${name}.`, undo });
}

interface NameDialogProps {
  title: string;
  action: string;
  initial: string;
  taken: string[];
  onName: (name: string) => void;
  onClose: () => void;
}

function NameDialog({ title, action, initial, taken, onName, onClose }: NameDialogProps) {
  const [name, setName] = useState(initial);
  const [problem, setProblem] = useState<string>();
  const submit = (event: Event) => {
    event.preventDefault();
    const found = nameProblem(name.trim(), taken);
    setProblem(found);
    if (found) return;
    onName(name.trim());
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack name-form" onSubmit={submit}>
        <input
          type="text"
          class="field code"
          aria-label="File name"
          aria-invalid={Boolean(problem)}
          autofocus
          autocapitalize="off"
          spellcheck={false}
          value={name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <div class="row">
          <p class="aside" role="status" data-tone={problem && "refuses"}>
            {problem ?? "A module in a package has its path, as in pkg/options.pxd."}
          </p>
          <Button look="primary" type="submit">
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
