import { ChevronRight } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Callable, Finding, Parameter, Report } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Button, Chip, Code, Sentence } from "../../ui";
import { SeverityChip } from "../fix/severity";
import { useAtCursor, useDisclosure, useHoverLink, useKeepInView, useSession } from "../hooks";
import { LineLink, useFirstOf } from "../parts";
import { covers } from "../session";
import { ValuesDialog } from "./values";
import { VerdictView } from "./verdict";

/** With more than this many, callables are folded and can be searched. */
const fewCallables = 8;

export function parametersOf({ parameters = [], returns }: Callable): Parameter[] {
  return returns ? [...parameters, returns] : parameters;
}

export function Callables({ report }: { report: Report }) {
  const { callables = [], findings = [] } = report;
  const [filter, setFilter] = useState("");
  const { ordered, problems, keys } = useMemo(
    () => arrange(callables, findings),
    [callables, findings],
  );
  const current = useAtCursor(report, (spot) =>
    innermost(callables.filter(({ extent }) => covers(extent, spot))),
  );
  const many = callables.length > fewCallables;
  const wanted = many ? filter.trim().toLowerCase() : "";
  const matching = wanted
    ? ordered.filter(({ name }) => name.toLowerCase().includes(wanted))
    : ordered;
  const [shown, more] = useFirstOf(matching, 40, (callable) => callable === current);

  if (callables.length === 0) {
    return (
      <p class="empty">
        <Sentence text="Nothing here can be called from Python yet. Paste a `def`, a `cpdef` or a class to see what each parameter accepts, converts and refuses." />
      </p>
    );
  }
  return (
    <div class="section callables">
      <div class="row">
        <h3 class="section-title">Parameters</h3>
        {many && (
          <input
            type="search"
            class="field push"
            aria-label="Find a callable"
            placeholder={`Find among ${callables.length}…`}
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        )}
      </div>
      <div>
        {shown.map((callable) => (
          <CallableView
            key={keys.get(callable)}
            report={report}
            callable={callable}
            problem={problems.get(callable.name)}
            current={callable === current}
            folded={many}
          />
        ))}
      </div>
      {matching.length === 0 && <p class="faint">No name contains that.</p>}
      {more}
    </div>
  );
}

function innermost(callables: Callable[]): Callable | undefined {
  const size = ({ extent }: Callable) => extent.to - extent.from;
  return callables.toSorted((a, b) => size(a) - size(b))[0];
}

/** Puts the callables with problems first, and gives each a key that survives edits. */
function arrange(callables: Callable[], findings: Finding[]) {
  const problems = new Map<string, Finding>();
  for (const finding of findings) {
    const { callable, severity } = finding;
    if (callable && severity !== "note" && !problems.has(callable)) problems.set(callable, finding);
  }
  const seen = new Map<string, number>();
  const keys = new Map<Callable, string>();
  for (const callable of callables) {
    const count = seen.get(callable.name) ?? 0;
    seen.set(callable.name, count + 1);
    keys.set(callable, `${callable.name} ${count}`);
  }
  const rank = ({ name }: Callable) =>
    ({ error: 0, warning: 1, note: 2 })[problems.get(name)?.severity ?? "note"];
  return { ordered: callables.toSorted((a, b) => rank(a) - rank(b)), problems, keys };
}

interface CallableProps {
  report: Report;
  callable: Callable;
  problem?: Finding;
  current: boolean;
  folded: boolean;
}

function CallableView({ report, callable, problem, current, folded }: CallableProps) {
  const [open, toggle] = useDisclosure(!folded || current);
  const element = useRef<HTMLDivElement>(null);
  const followed = useStore(useSession().cursor, Boolean);
  useKeepInView(element, current && followed && open);
  const parameters = parametersOf(callable);
  return (
    <div class="callable" ref={element} data-current={current}>
      <div class="callable-head">
        <button type="button" aria-expanded={open} onClick={toggle}>
          <ChevronRight size={14} class="chevron" />
          <code>{callable.name.split(/(?<=\.)/).flatMap((part) => [part, <wbr />])}</code>
          {problem ? (
            <SeverityChip severity={problem.severity} />
          ) : (
            <span class="faint">{callable.kind}</span>
          )}
        </button>
        <LineLink place={callable.place} />
      </div>
      {open && (
        <div class="callable-body">
          {callable.condition && (
            <p class="aside">
              <Sentence text={callable.condition} />
            </p>
          )}
          {callable.remark && (
            <p class="aside">
              <Sentence text={callable.remark} />
            </p>
          )}
          {parameters.map((parameter) => (
            <ParameterView
              key={parameter.id}
              report={report}
              callable={callable}
              parameter={parameter}
            />
          ))}
          {parameters.length === 0 && !callable.remark && (
            <p class="aside">It takes no arguments.</p>
          )}
        </div>
      )}
    </div>
  );
}

interface ParameterProps {
  report: Report;
  callable: Callable;
  parameter: Parameter;
}

function ParameterView({ report, callable, parameter }: ParameterProps) {
  const session = useSession();
  const { name, declared, verdict, place } = parameter;
  const pointed = useStore(session.cursor, (spot) => covers(place, spot));
  const [open, toggle] = useDisclosure(pointed);
  const [showValues, setShowValues] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  useKeepInView(element, open);
  const choose = () => {
    toggle();
    if (!open) session.reveal(place);
  };
  return (
    <div class="parameter" ref={element} {...useHoverLink(place)}>
      <button type="button" class="parameter-head" aria-expanded={open} onClick={choose}>
        <span>
          <code>
            <b>{name}</b>
          </code>{" "}
          {declared && <Code text={declared} />}
        </span>
        <Chip tone={verdict.tone}>{verdict.label}</Chip>
        {!open && (
          <span class="parameter-gist">
            <Sentence text={verdict.accepts ? `Accepts ${verdict.accepts}` : verdict.why.text} />
          </span>
        )}
      </button>
      {open && (
        <VerdictView parameter={parameter} report={report}>
          {parameter !== callable.returns && (
            <Button onClick={() => setShowValues(true)}>Table of values</Button>
          )}
        </VerdictView>
      )}
      {showValues && (
        <ValuesDialog
          callable={callable}
          parameter={parameter}
          onClose={() => setShowValues(false)}
        />
      )}
    </div>
  );
}
