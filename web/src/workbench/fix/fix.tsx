import { ChevronRight, PackageOpen } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Finding, Fix, Workspace } from "../../analyzer/types";
import { Button, Chip, Dialog, DiffView, Sentence, Toned } from "../../ui";
import { useAsk, useSession } from "../hooks";
import { useFirstOf, Waiting } from "../parts";
import { TakeawayDialog } from "./takeaway";

/** A finding's first fix, and the alternatives behind a disclosure. */
export function Fixes({ finding, first }: { finding: Finding; first: Fix }) {
  const session = useSession();
  const [showOthers, setShowOthers] = useState(false);
  const basis = session.analysis.get().state.workspace;
  return (
    <>
      <FindingFix key={first.title} finding={finding} fix={first} index={0} basis={basis} />
      {finding.moreFixes && (
        <button
          type="button"
          class="other-fixes"
          aria-expanded={showOthers}
          onClick={() => setShowOthers(!showOthers)}
        >
          <ChevronRight size={14} class="chevron" />
          Other ways to fix it
        </button>
      )}
      {finding.moreFixes && showOthers && <OtherFixes finding={finding} />}
    </>
  );
}

/** Each costs an analysis, so they are checked only while they are shown. */
function OtherFixes({ finding }: { finding: Finding }) {
  const asked = useAsk({ ask: "fixes", finding: finding.id });
  const { report, basis } = asked;
  const others = report?.fixes?.slice(1) ?? [];
  return (
    <>
      <Waiting asked={asked} />
      {basis &&
        others.map((fix, at) => (
          <FindingFix key={fix.title} finding={finding} fix={fix} index={at + 1} basis={basis} />
        ))}
      {report && others.length === 0 && <p class="aside">No other fix passed the check.</p>}
    </>
  );
}

interface FindingFixProps {
  finding: Finding;
  fix: Fix;
  /** Its place among the finding's fixes. */
  index: number;
  basis: Workspace;
}

function FindingFix({ finding, fix, index, basis }: FindingFixProps) {
  const session = useSession();
  const [takingAway, setTakingAway] = useState(false);
  return (
    <>
      <FixView
        fix={fix}
        primary={index === 0}
        onApply={() => session.apply(fix.title, fix.edits ?? [], basis, finding.example?.call)}
      >
        <Button look="quiet" icon={PackageOpen} onClick={() => setTakingAway(true)}>
          Patch, test and rule
        </Button>
      </FixView>
      {takingAway && (
        <TakeawayDialog finding={finding} fix={index} onClose={() => setTakingAway(false)} />
      )}
    </>
  );
}

interface FixProps {
  fix: Fix;
  primary: boolean;
  onApply: () => void;
  /** Further actions. */
  children?: ComponentChildren;
}

function FixView({ fix, primary, onApply, children }: FixProps) {
  const { readOnly } = useSession();
  const [effects, more] = useFirstOf(fix.effects ?? [], 6, ({ tone }) => tone === "refuses");
  return (
    <div class="fix">
      <div class="fix-head">
        <p>
          <b>
            <Sentence text={fix.title} />
          </b>{" "}
          {fix.recommended && <Chip tone="passes">recommended</Chip>}{" "}
          {fix.changesBehaviour && <Chip tone="converts">changes behaviour</Chip>}
        </p>
        {!readOnly && (
          <Button look={primary ? "primary" : "plain"} onClick={onApply}>
            Apply fix
          </Button>
        )}
      </div>
      {fix.diff && <DiffView lines={fix.diff} />}
      <div class="fix-body">
        <ul class="plain-list effects" aria-label="What the fix changes">
          {effects.map(({ tone, text }) => (
            <li>
              <Toned tone={tone}>
                <Sentence text={text} />
              </Toned>
            </li>
          ))}
        </ul>
        {more}
        {fix.why && (
          <p class="aside">
            <Sentence text={fix.why} />
          </p>
        )}
        {children && <div class="fix-actions">{children}</div>}
      </div>
    </div>
  );
}

export function FixAllDialog({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const asked = useAsk({ ask: "fix-all" });
  const fix = asked.report?.fixAll;
  const apply = (fix: Fix) => {
    onClose();
    if (asked.basis) session.apply(fix.title, fix.edits ?? [], asked.basis);
  };
  return (
    <Dialog title="Fix all" onClose={onClose}>
      <p class="aside">
        Every recommended fix at once. Fixes that change behaviour are left for you to choose.
      </p>
      <Waiting asked={asked} />
      {fix?.edits ? (
        <FixView fix={fix} primary onApply={() => apply(fix)} />
      ) : (
        asked.report && (
          <p class="empty">No problem here has a fix that leaves all else as it is.</p>
        )
      )}
    </Dialog>
  );
}
