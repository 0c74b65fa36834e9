import { useLayoutEffect, useRef } from "preact/hooks";
import { textOf } from "../../state/files";
import { Cell, useStore } from "../../state/hooks";
import { CodeLine, codeLines } from "../../ui";
import { useSession } from "../hooks";
import type { Session } from "../session";

/** Puts an editor in an element, and returns the function that removes it. */
export type MountEditor = (parent: HTMLElement, session: Session) => () => void;

/** Set by the editor's bundle, which is most of the script: no result waits for it. */
export const editor = new Cell<MountEditor | undefined>(undefined);

export function EditorSlot() {
  const session = useSession();
  const mount = useStore(editor);
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (slot.current ? mount?.(slot.current, session) : undefined),
    [mount, session],
  );
  return mount ? <div key="editor" class="editor-slot" ref={slot} /> : <Preview />;
}

const previewLength = 6000;

/** The start of the file, drawn as the editor will draw it. */
function Preview() {
  const text = useStore(useSession().store, (state) => textOf(state.workspace, state.activeFile));
  return (
    <div class="editor-slot source-preview">
      {codeLines((text ?? "").slice(0, previewLength)).map((line, at) => (
        <div>
          <span>{at + 1}</span>
          <CodeLine {...line} />
        </div>
      ))}
    </div>
  );
}
