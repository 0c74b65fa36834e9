// The answer for one call. It also works outside a workbench.
import { CircleDashed } from "lucide-preact";
import type { Call, Note, Outcome, Report, Tone } from "../../analyzer/types";
import { Sentence, Toned } from "../../ui";
import { LineLink, NoteText, Releases, RestsOn, useFirstOf } from "../parts";
import "./call.css";

const outcomes: Record<Outcome, { tone: Tone; word: string }> = {
  returns: { tone: "passes", word: "Returns" },
  enters: { tone: "passes", word: "Passes the boundary" },
  raises: { tone: "refuses", word: "Raises" },
  crashes: { tone: "refuses", word: "Crashes" },
  "does-not-compile": { tone: "refuses", word: "Does not compile" },
  unknown: { tone: "unknown", word: "Unknown" },
};

export function toneOf(call: Call): Tone {
  return outcomes[call.outcome].tone;
}

/** How a call ends: a headline, and the exact words. */
export function CallOutcome({ call }: { call: Call }) {
  const { exception, message, summary } = call;
  const { tone, word } = outcomes[call.outcome];
  // A summary that starts with the headline simply goes on from it.
  const rest = summary.startsWith(word) ? summary.slice(word.length) : undefined;
  return (
    <div class="outcome" data-tone={tone} data-outcome={call.outcome}>
      <Toned tone={tone}>
        <b>{exception ? `${word} ${exception}` : word}</b>
        {rest && !exception ? (
          <Sentence text={rest} />
        ) : (
          <span class="outcome-detail">
            {" "}
            {exception ? <code>{message}</code> : <Sentence text={summary} />}
          </span>
        )}
      </Toned>
    </div>
  );
}

interface JourneyProps {
  call: Call;
  /** What the call was on its way to when it was refused. */
  missed?: Note[];
  report?: Report;
}

export function CallJourney({ call, missed = [], report }: JourneyProps) {
  const all = call.steps ?? [];
  const [steps, more] = useFirstOf(all, 12, (step) => step === all.at(-1));
  return (
    <div class="journey">
      {steps.length > 0 && (
        <ol class="steps" aria-label="The call's journey">
          {steps.map((step, at) => (
            <li style={{ "--depth": Math.min(step.depth ?? 0, 4) }}>
              <Toned tone={step.tone}>
                <Sentence text={step.text} />{" "}
                {step.place.line !== steps[at + 1]?.place.line && <LineLink place={step.place} />}
              </Toned>
            </li>
          ))}
          {missed.map((note, at) => (
            <li class="missed">
              <Toned tone="unknown" icon={CircleDashed}>
                {at === 0 && <b>Never reached: </b>}
                <NoteText note={note} />
              </Toned>
            </li>
          ))}
        </ol>
      )}
      {more}
      <RestsOn keys={call.assumes} report={report} />
      <Releases spread={call.spread} />
      {call.checker && (
        <p class="aside checker">
          <Toned tone={call.checker.tone}>
            <Sentence text={call.checker.text} />
          </Toned>
        </p>
      )}
    </div>
  );
}

export function CallView(props: JourneyProps) {
  return (
    <>
      <CallOutcome call={props.call} />
      <CallJourney {...props} />
    </>
  );
}
