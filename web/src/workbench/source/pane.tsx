import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { isModule } from "../../state/files";
import { useStore } from "../../state/hooks";
import { mainFile } from "../../state/store";
import { Banner, Button } from "../../ui";
import { useSession } from "../hooks";
import { Assumptions } from "./assumptions";
import { BuildBar } from "./build-bar";
import { EditorSlot } from "./editor-slot";
import { useDroppedFiles } from "./open-files";
import { FileTabs } from "./tabs";
import "./source.css";

export function SourcePane({ compact }: { compact: boolean }) {
  const session = useSession();
  const [dragging, setDragging] = useState(false);
  const fixed = compact || session.readOnly;
  useDroppedFiles(session, !fixed, setDragging);
  return (
    <section class="pane source-pane" aria-label="Source">
      <FileTabs fixed={fixed} />
      <OtherModule />
      <EditorSlot />
      <Notice />
      <Assumptions />
      <BuildBar />
      {dragging && <div class="drop-target">Drop .pyx, .pxd, .pxi, .py or .pyi files</div>}
    </section>
  );
}

/** Says so when the editor shows one module and the panes another. */
function OtherModule() {
  const { store } = useSession();
  const active = useStore(store, (state) => state.activeFile);
  const main = useStore(store, (state) => mainFile(state.workspace));
  if (active === main || !isModule(active)) return null;
  return (
    <Banner
      tone="checks"
      actions={
        <Button onClick={() => store.updateWorkspace({ main: active })}>Analyse this file</Button>
      }
    >
      The results are for <code>{main}</code>.
    </Banner>
  );
}

function Notice() {
  const cell = useSession().notice;
  const notice = useStore(cell);
  if (!notice) return null;
  const dismiss = () => cell.set(undefined);
  const undo = () => {
    dismiss();
    notice.undo?.();
  };
  return (
    <Banner
      tone={notice.undo ? "passes" : "refuses"}
      actions={
        <>
          {notice.undo && <Button onClick={undo}>Undo</Button>}
          <Button look="quiet" icon={X} label="Dismiss" onClick={dismiss} />
        </>
      }
    >
      {notice.text}
    </Banner>
  );
}
