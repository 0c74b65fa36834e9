import { SlidersHorizontal, Undo2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Finding, Report } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Banner, Button, Code, Menu, Sentence, Toned } from "../../ui";
import { openFinding, useSession } from "../hooks";
import { counted, Pane, useFirstOf } from "../parts";
import { FindingView } from "./finding";
import { FixAllDialog } from "./fix";
import { FixOptions } from "./options";
import { SeverityChip } from "./severity";
import "./fix.css";

export function FixPane({ report }: { report?: Report }) {
  const { readOnly } = useSession();
  const [fixingAll, setFixingAll] = useState(false);
  const findings = report?.findings ?? [];
  const count = (severity: string) =>
    findings.filter((finding) => finding.severity === severity).length;
  const actions = (
    <>
      <span class="tally" role="status">
        {(["error", "warning"] as const).map(
          (severity) =>
            count(severity) > 0 && (
              <SeverityChip severity={severity}>{counted(count(severity), severity)}</SeverityChip>
            ),
        )}
      </span>
      {findings.length - count("note") > 1 && !readOnly && (
        <Button look="quiet" onClick={() => setFixingAll(true)}>
          Fix all
        </Button>
      )}
      <Menu look="quiet" icon={SlidersHorizontal} label="Fix options">
        <FixOptions report={report} />
      </Menu>
      {fixingAll && <FixAllDialog onClose={() => setFixingAll(false)} />}
    </>
  );
  const about = findings.length - count("note") > 1 ? "" : "checked before it is offered";
  return (
    <Pane name="fix" title="Fix" about={about} actions={actions}>
      {report && (
        <>
          <AppliedBanner />
          <Findings report={report} />
        </>
      )}
    </Pane>
  );
}

function AppliedBanner() {
  const session = useSession();
  const applied = useStore(session.applied);
  // On a phone the call is a screen or two away, so its new outcome is repeated here.
  const call = useStore(session.analysis, () => session.currentReport()?.calls?.[0]);
  const element = useRef<HTMLDivElement>(null);
  // The button that was pressed is about to go, and the keyboard must not lose its place.
  useLayoutEffect(() => {
    const pane = element.current?.closest<HTMLElement>(".pane-scroll");
    if (!applied || !pane) return;
    pane.scrollTop = 0;
    element.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [applied]);
  if (!applied) return null;
  const undo = () => {
    element.current?.closest<HTMLElement>(".pane-scroll")?.focus({ preventScroll: true });
    session.undoApplied();
  };
  return (
    <div class="applied" ref={element}>
      <Banner
        tone="passes"
        actions={
          <Button icon={Undo2} onClick={undo}>
            Undo
          </Button>
        }
      >
        <b>Applied:</b> <Sentence text={applied.title} />
        {call && (
          <span class="aside">
            <Code text={call.call} /> <Sentence text={call.summary} />
          </span>
        )}
      </Banner>
    </div>
  );
}

function Findings({ report }: { report: Report }) {
  const { findings = [], allClear, callables } = report;
  const open = openFinding(report);
  const problems = findings.filter(({ severity }) => severity !== "note");
  const notes = findings.filter(({ severity }) => severity === "note");
  if (findings.length === 0 && !callables) {
    return <p class="empty">Problems appear here, each with a call that shows it and a patch.</p>;
  }
  return (
    <>
      {allClear && (
        <div class="section all-clear">
          <Toned tone="passes">
            <b>No fix needed</b>
            <Sentence
              text={allClear.replace(/^No fix (is )?needed[.:] *(.)/i, (...match) =>
                match[2].toUpperCase(),
              )}
            />
          </Toned>
        </div>
      )}
      <FindingList findings={problems} open={open} report={report} page={25} />
      {notes.length > 0 && (
        <h3 class="section-title notes-title">{counted(notes.length, "note")}</h3>
      )}
      <FindingList findings={notes} open={open} report={report} page={10} />
    </>
  );
}

interface ListProps {
  findings: Finding[];
  open?: Finding;
  report: Report;
  page: number;
}

function FindingList({ findings, open, report, page }: ListProps) {
  const [shown, more] = useFirstOf(findings, page, (finding) => finding === open);
  return (
    <div class="findings">
      {shown.map((finding) => (
        <FindingView
          key={finding.id}
          finding={finding}
          selected={finding === open}
          report={report}
        />
      ))}
      {more}
    </div>
  );
}
