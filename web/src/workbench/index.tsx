// The editor and its three panes, as one component for the playground, embeds and the tour.
import "./workbench.css";
import { render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { warmUp } from "../analyzer";
import type { Report } from "../analyzer/types";
import { useStore } from "../state/hooks";
import type { Store } from "../state/store";
import { Banner, Button, Sentence } from "../ui";
import { BoundaryPane } from "./boundary/pane";
import { FixPane } from "./fix/pane";
import { SessionContext, useSession } from "./hooks";
import { Session } from "./session";
import { SourcePane } from "./source/pane";
import { StubPane } from "./stub/pane";

export const allPanes = ["source", "boundary", "stub", "fix"] as const;
export type PaneName = (typeof allPanes)[number];

export interface WorkbenchOptions {
  store: Store;
  /** The report on the store's present state, to show before the analyzer has started. */
  report?: Report;
  panes?: readonly PaneName[];
  /** The source cannot be changed. Calls can still be tried, on any release. */
  readOnly?: boolean;
  /** It takes the height of its content, where otherwise it fills its element. */
  compact?: boolean;
  /** Shown in place of the panes while the state has a comparison. */
  comparison?: HTMLElement;
  /** Called with each report on the state as it then is. */
  onReport?: (report: Report) => void;
}

export interface MountedWorkbench {
  session: Session;
  currentReport(): Report | undefined;
  unmount(): void;
}

export function mountWorkbench(element: HTMLElement, options: WorkbenchOptions): MountedWorkbench {
  const session = new Session(options.store, options.readOnly, options.report);
  const announce = () => {
    const report = session.currentReport();
    if (report) options.onReport?.(report);
  };
  session.analysis.subscribe(announce);
  render(
    <SessionContext.Provider value={session}>
      <Workbench {...options} />
    </SessionContext.Provider>,
    element,
  );
  queueMicrotask(announce);
  return {
    session,
    currentReport: () => session.currentReport(),
    unmount() {
      render(null, element);
      session.close();
    },
  };
}

const resultPanes = { boundary: BoundaryPane, stub: StubPane, fix: FixPane };

function Workbench({ panes = allPanes, compact = false, comparison }: WorkbenchOptions) {
  const session = useSession();
  const comparing = useStore(session.store, (state) => Boolean(comparison && state.comparison));
  useEffect(() => void warmUp(), []);
  const results = useMemo(() => panes.filter((name) => name !== "source"), [panes]);
  return (
    <div
      class={`workbench ${compact ? "compact" : "full"}`}
      onKeyDownCapture={(event) => undoByKey(event, session)}
    >
      <Trouble />
      <div class="workbench-panes">
        {panes.includes("source") && <SourcePane compact={compact} />}
        {comparing && comparison ? (
          <Slot element={comparison} />
        ) : (
          results.length > 0 && <Results names={results} />
        )}
      </div>
    </div>
  );
}

/** A patch is undone as a whole, across files, wherever the focus is but in a text field. */
function undoByKey(event: KeyboardEvent, session: Session): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  const inField = (event.target as Element).matches("textarea, input[type=text]");
  if (!isUndo || inField || !session.applied.get()) return;
  event.preventDefault();
  event.stopPropagation();
  session.undoApplied();
}

function Results({ names }: { names: (keyof typeof resultPanes)[] }) {
  const { status, report, edition } = useStore(useSession().analysis);
  // Going from current to pending must not repaint the panes: it happens on every keystroke.
  const panes = useMemo(
    () =>
      names.map((name) => {
        const Pane = resultPanes[name];
        return <Pane key={`${name} ${edition}`} report={report?.refusal ? undefined : report} />;
      }),
    [names, report, edition],
  );
  return (
    <div class="results" data-panes={names.length} aria-busy={status === "pending"}>
      {panes}
    </div>
  );
}

function Trouble() {
  const session = useSession();
  const failure = useStore(session.analysis, ({ message }) => message);
  const refusal = useStore(session.analysis, ({ report }) => report?.refusal);
  const message = failure ?? refusal;
  if (!message) return null;
  return (
    <Banner
      tone="refuses"
      actions={failure && <Button onClick={() => session.analyse()}>Try again</Button>}
    >
      <Sentence text={message} />
    </Banner>
  );
}

function Slot({ element }: { element: HTMLElement }) {
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    slot.current?.append(element);
  }, [element]);
  return <div class="pane comparison-slot" ref={slot} />;
}
