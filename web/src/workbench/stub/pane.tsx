import { Download, SlidersHorizontal } from "lucide-preact";
import type { Report, StubOptions } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Button, CopyButton, download, Menu, Switch } from "../../ui";
import { useSession } from "../hooks";
import { Pane } from "../parts";
import { StubListing } from "./listing";
import "./stub.css";

export function StubPane({ report }: { report?: Report }) {
  const stub = report?.stub?.links || report?.callables ? report.stub : undefined;
  const actions = (
    <>
      <Menu look="quiet" icon={SlidersHorizontal} label="Stub options">
        <Options />
      </Menu>
      <CopyButton look="quiet" label="Copy the stub" disabled={!stub} text={stub?.text ?? ""} />
      <Button
        look="quiet"
        icon={Download}
        label="Download the stub"
        disabled={!stub}
        onClick={() => stub && download(stub.name, stub.text)}
      />
    </>
  );
  return (
    <Pane name="stub" title="Stub" about="what type checkers see" actions={actions}>
      {report &&
        (stub ? (
          <StubListing stub={stub} report={report} />
        ) : (
          <p class="empty">The generated .pyi appears here.</p>
        ))}
    </Pane>
  );
}

function Options() {
  const { store } = useSession();
  const options = useStore(store, (state) => state.workspace.stub) ?? {};
  const set = (change: StubOptions) => store.updateWorkspace({ stub: { ...options, ...change } });
  return (
    <div class="stack">
      <Switch
        checked={Boolean(options.private)}
        onChange={(on) => set({ private: on || undefined })}
      >
        Private names
      </Switch>
      <Switch
        checked={!options.noDocstrings}
        onChange={(on) => set({ noDocstrings: !on || undefined })}
      >
        Docstrings
      </Switch>
    </div>
  );
}
