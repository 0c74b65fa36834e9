import { X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { textOf } from "../../state/files";
import { useStore } from "../../state/hooks";
import { Button, Segments, Switch } from "../../ui";
import { useSession } from "../hooks";

/** What decides the verdicts from outside the files: the release and the build's directives. */
export function BuildBar() {
  const session = useSession();
  const { store } = session;
  const { workspace, activeFile } = useStore(store);
  const report = useStore(session.analysis, (analysis) => analysis.report);
  // The picker outlives a report, since another release may be the way out of a failure.
  const releases = useRef<string[]>([]);
  releases.current = report?.releases ?? releases.current;
  const { annotation_typing: typing, ...others } = workspace.directives ?? {};
  const text = textOf(workspace, activeFile) ?? "";

  const setDirective = (name: string, value?: string) => {
    const { [name]: _, ...directives } = workspace.directives ?? {};
    if (value) directives[name] = value;
    store.updateWorkspace({ directives: Object.keys(directives).length ? directives : undefined });
  };
  return (
    <div class="build-bar">
      {releases.current.length > 0 && (
        <span class="row">
          <b>Cython</b>
          <Segments
            label="Cython release"
            choices={releases.current.map((id) => ({ id, label: id }))}
            chosen={workspace.release ?? report?.release}
            onChoose={(release) => store.updateWorkspace({ release })}
          />
        </span>
      )}
      <Switch
        checked={typing?.toLowerCase() !== "false"}
        title="Off is a build with -X annotation_typing=False"
        onChange={(on) => setDirective("annotation_typing", on ? undefined : "False")}
      >
        <span>
          <code>annotation_typing</code> in the build
        </span>
      </Switch>
      {Object.entries(others).map(([name, value]) => (
        <Button
          look="quiet"
          icon={X}
          title="Remove this directive"
          onClick={() => setDirective(name)}
        >
          <code>
            -X {name}={value}
          </code>
        </Button>
      ))}
      {text.includes("\r\n") && !session.readOnly && (
        <Button
          look="quiet"
          title="This file has CRLF line ends, and so will its patches. Click to convert it to LF."
          onClick={() => session.setText(activeFile, text.replaceAll("\r\n", "\n"))}
        >
          CRLF
        </Button>
      )}
      <Progress />
    </div>
  );
}

function Progress() {
  const pending = useStore(useSession().analysis, ({ status }) => status === "pending");
  return pending ? <span class="progress">Analysing…</span> : null;
}
