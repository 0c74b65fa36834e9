import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { mountEditor } from "../../editor/main";
import { textOf } from "../../state/files";
import { useStore } from "../../state/hooks";
import { Banner, Button, CodeLine, codeLines } from "../../ui";
import { useSession } from "../hooks";
import type { Session } from "../session";

/** How long the editor lets a first result go ahead of it. On a slow network it does not wait it out. */
const resultHeadStartMs = 300;

async function loadEditor(session: Session) {
  if (session.analysis.get().status === "pending") {
    await new Promise((resolve) => {
      setTimeout(resolve, resultHeadStartMs);
      const stop = session.analysis.subscribe(() => {
        stop();
        requestAnimationFrame(() => setTimeout(resolve));
      });
    });
  }
  return import("../../editor/main");
}

export function EditorSlot() {
  const session = useSession();
  const [editor, setEditor] = useState<{ mountEditor: typeof mountEditor } | "failed">();
  const slot = useRef<HTMLDivElement>(null);
  // An effect runs after the first paint.
  useEffect(() => {
    loadEditor(session).then(setEditor, () => setEditor("failed"));
  }, [session]);
  useLayoutEffect(
    () =>
      slot.current && typeof editor === "object"
        ? editor.mountEditor(slot.current, session)
        : undefined,
    [editor, session],
  );
  if (typeof editor === "object") return <div key="editor" class="editor-slot" ref={slot} />;
  return (
    <>
      {editor === "failed" && <NotDownloaded />}
      <Preview />
    </>
  );
}

/** Only a reload helps: a browser remembers a failed import. */
function NotDownloaded() {
  return (
    <Banner tone="refuses" actions={<Button onClick={() => location.reload()}>Reload</Button>}>
      The editor could not be downloaded. Reload the page to go on.
    </Banner>
  );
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
