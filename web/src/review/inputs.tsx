// The three ways to give the older side. The editor holds the newer one.
import { ArrowLeftRight, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { textOf, withFile } from "../state/files";
import { useStore } from "../state/hooks";
import { type Earlier, mainFile, type Store } from "../state/store";
import { Button, Segments, Switch } from "../ui";
import { useSession } from "../workbench/hooks";
import { olderSide } from "./sides";

const codeField = {
  class: "field",
  wrap: "off",
  spellcheck: false,
  autocapitalize: "off",
} as const;

function setEarlier(store: Store, change: Earlier): void {
  store.update({ comparison: { before: { ...store.get().comparison?.before, ...change } } });
}

export function OlderVersion({ before }: { before: Earlier }) {
  const { store } = useSession();
  const { workspace, activeFile } = useStore(store);
  const older = olderSide(workspace, before);
  const name = activeFile === mainFile(workspace) ? mainFile(older) : activeFile;
  const text = textOf(older, name);
  // A link that already holds two versions opens on what changed.
  const [open, setOpen] = useState(text === textOf(workspace, activeFile));
  const write = (text: string) =>
    setEarlier(store, {
      files: withFile(before.files ?? [], { name, text }),
      absent: before.absent?.filter((other) => other !== name),
    });
  const swap = () => {
    const absent = older.files.flatMap(({ name }) =>
      textOf(workspace, name) === undefined ? [name] : [],
    );
    store.update({
      workspace: { ...workspace, files: older.files, main: older.main },
      activeFile: mainFile(older),
      comparison: {
        before: { ...before, files: workspace.files, main: mainFile(workspace), absent },
      },
    });
  };
  return (
    <>
      <div class="row">
        <button
          type="button"
          class="disclosure"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <ChevronRight size={14} class="chevron" />
          <b>
            The old <code>{name}</code>
          </b>
        </button>
        <span class="faint">Edit the new one in the editor, or paste the old one here.</span>
        <span class="push">
          <Button look="quiet" icon={ArrowLeftRight} onClick={swap}>
            Swap
          </Button>
        </span>
      </div>
      {open && (
        <textarea
          {...codeField}
          aria-label={`Old version of ${name}`}
          placeholder="The old version has no such file."
          rows={8}
          value={text ?? ""}
          onInput={(event) => write(event.currentTarget.value)}
        />
      )}
    </>
  );
}

export function OlderBuild({ before, releases }: { before: Earlier; releases: string[] }) {
  const { store } = useSession();
  const workspace = useStore(store, (state) => state.workspace);
  const choices = releases.map((id) => ({ id, label: id }));
  const older = olderSide(workspace, before);
  // Changing the newer build must not drag along an older one that had followed it.
  const pinned = { release: older.release, directives: older.directives ?? {} };
  const sides = [
    { label: "Before", build: older, set: (change: Earlier) => setEarlier(store, change) },
    {
      label: "After",
      build: workspace,
      set: (change: Earlier) =>
        store.update({
          workspace: { ...workspace, ...change },
          comparison: { before: { ...before, ...pinned } },
        }),
    },
  ];
  return (
    <>
      {sides.map(({ label, build, set }) => {
        const { annotation_typing: typing, ...others } = build.directives ?? {};
        return (
          <fieldset class="row build-side" aria-label={label}>
            <b>{label}</b>
            <Segments
              label={`Release ${label.toLowerCase()}`}
              choices={choices}
              chosen={build.release}
              onChoose={(release) => set({ release })}
            />
            <Switch
              checked={typing?.toLowerCase() !== "false"}
              onChange={(on) =>
                set({ directives: on ? others : { ...others, annotation_typing: "False" } })
              }
            >
              <code>annotation_typing</code>
            </Switch>
          </fieldset>
        );
      })}
    </>
  );
}

export function PastedDiff({ patch }: { patch: string }) {
  const { store } = useSession();
  return (
    <>
      <p class="faint">
        Paste a unified diff. It shows only fragments, so add the whole file to the editor if you
        have it, in either version.
      </p>
      <textarea
        {...codeField}
        aria-label="Unified diff"
        placeholder={"--- a/pool.pyx\n+++ b/pool.pyx\n@@ -25,3 +25,3 @@ cdef class Pool:"}
        rows={patch ? 8 : 14}
        value={patch}
        onInput={(event) => store.update({ comparison: { patch: event.currentTarget.value } })}
      />
    </>
  );
}
