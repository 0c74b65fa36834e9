import type { ComponentChildren } from "preact";
import type { Parameter, Report } from "../../analyzer/types";
import { Code, Sentence } from "../../ui";
import { NoteText, Releases, RestsOn } from "../parts";

interface VerdictProps {
  parameter: Parameter;
  report: Report;
  children?: ComponentChildren;
}

/** What the boundary does with one parameter, in the pane and in the editor's tooltip. */
export function VerdictView({ parameter: { verdict, spread }, report, children }: VerdictProps) {
  const lists = [
    ["passes", "Accepts", verdict.accepts],
    ["converts", "Converts", verdict.converts],
    ["refuses", "Refuses", verdict.refuses],
  ] as const;
  return (
    <div class="verdict">
      <p>
        <NoteText note={verdict.why} />
      </p>
      <dl>
        {lists.map(
          ([tone, term, values]) =>
            values && (
              <>
                <dt data-tone={tone}>{term}</dt>
                <dd>
                  <Sentence text={values} />
                </dd>
              </>
            ),
        )}
      </dl>
      {verdict.error && (
        <p class="verdict-error">
          {verdict.errorFor && (
            <span class="faint">
              Given <Code text={verdict.errorFor} />
            </span>
          )}
          <code>{verdict.error}</code>
        </p>
      )}
      <RestsOn keys={verdict.assumes ? [verdict.assumes] : []} report={report} />
      <Releases spread={spread} />
      {children && <div class="row">{children}</div>}
    </div>
  );
}
