import { useRef } from "preact/hooks";
import type { Call, Finding, Report } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Code, Sentence, Toned } from "../../ui";
import { useDisclosure, useHoverLink, useKeepInView, useSession } from "../hooks";
import { LineLink, NoteText, RestsOn } from "../parts";
import { Fixes } from "./fix";
import { IntentChoice } from "./options";
import { refusedTooSoon, severities } from "./severity";

interface FindingProps {
  finding: Finding;
  selected: boolean;
  report: Report;
}

export function FindingView({ finding, selected, report }: FindingProps) {
  const [open, toggle] = useDisclosure(selected);
  const session = useSession();
  const element = useRef<HTMLDivElement>(null);
  const chosen = useStore(session.store, (state) => state.finding === finding.id);
  useKeepInView(element, open && chosen);
  const select = () => {
    if (selected) toggle();
    else session.selectFinding(finding.id);
    if (!open) session.reveal(finding.place);
  };
  return (
    <div class="finding" ref={element} data-severity={finding.severity} data-open={open}>
      <div class="finding-head" {...useHoverLink(finding.place)}>
        <button type="button" aria-expanded={open} onClick={select}>
          <Toned {...severities[finding.severity]}>
            <span class="visually-hidden">{finding.severity}: </span>
            <Sentence text={finding.title} />
          </Toned>
        </button>
        <LineLink place={finding.place} />
      </div>
      {open && <Details finding={finding} report={report} />}
    </div>
  );
}

function Details({ finding, report }: { finding: Finding; report: Report }) {
  const { message, example, related = [], rule, fix } = finding;
  return (
    <div class="finding-body">
      <p class="finding-message">
        <Sentence text={message} />
      </p>
      <RestsOn keys={finding.assumes} report={report} />
      {fix && <Fixes finding={finding} first={fix} />}
      {rule === refusedTooSoon && <IntentChoice />}
      {(example || related.length > 0) && (
        <div class="stack aside evidence">
          <h3 class="section-title">Evidence</h3>
          {example && <Example example={example} />}
          {related.map((note) => (
            <p>
              <NoteText note={note} />
            </p>
          ))}
        </div>
      )}
      <RuleLink rule={rule} />
    </div>
  );
}

function Example({ example }: { example: Call }) {
  const session = useSession();
  return (
    <p>
      <button
        type="button"
        class="suggestion"
        title="Try this call"
        onClick={() => session.tryCall(example.call)}
      >
        <Code text={example.call} />
      </button>
      <br />
      <Sentence text={example.summary} />
    </p>
  );
}

/** The parser and the compiler speak for themselves; every other rule has a page. */
function RuleLink({ rule }: { rule: string }) {
  if (rule === "syntax-error" || rule === "compile-error") return null;
  // Scripts are in assets/, which makes this right from any page of the site.
  const address = new URL(`../reference/${encodeURIComponent(rule)}.html`, import.meta.url);
  return (
    <a class="rule-link" href={address.href} target="_blank" rel="noreferrer">
      About {rule}
    </a>
  );
}
