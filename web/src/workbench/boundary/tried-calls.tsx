import { ChevronDown, X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Call, Finding, Report } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { Button, Code } from "../../ui";
import { refusedTooSoon } from "../fix/severity";
import { openFinding, useKeepInView, useSession } from "../hooks";
import { useFirstOf } from "../parts";
import { CallJourney, CallOutcome } from "./call";

/** Each call is edited in place, and the blank one at the end becomes a call when typed in. */
export function TriedCalls({ report }: { report: Report }) {
  const session = useSession();
  const tried = useStore(session.store, (state) => state.calls);
  const finding = openFinding(report);
  const [open, setOpen] = useState(0);
  const section = useRef<HTMLDivElement>(null);

  // Until the user tries something, the finding's own example stands in.
  const example =
    tried.length === 0 && finding?.example?.outcome !== "unknown" ? finding?.example : undefined;
  const calls = example ? [example.call] : tried;
  const answered = session.analysis.get().state.calls;
  const answerTo = (at: number): Call | undefined => {
    if (example) return example;
    const index = answered.length === calls.length ? at : answered.indexOf(calls[at] ?? "");
    if (!answered[index]?.trim()) return undefined;
    return report.calls?.[answered.slice(0, index).filter((call) => call.trim()).length];
  };
  const setCalls = (next: string[]) => session.store.update({ calls: next });

  const [suggestions, more] = useFirstOf(
    (report.suggestions ?? []).filter((call) => !calls.includes(call)),
    2,
  );
  // A call put first from elsewhere is the one to look at.
  const first = tried[0];
  useLayoutEffect(() => {
    if (first) setOpen(0);
  }, [first]);
  useKeepInView(section, first);
  useKeepInView(section, useStore(session.applied));

  if (calls.length === 0 && !report.callables) return null;
  return (
    <div class="section" ref={section}>
      <h3 class="section-title">Try a call</h3>
      {[...calls, ""].map((text, at) => {
        const blank = at === calls.length;
        const answer = blank || !text.trim() ? undefined : answerTo(at);
        const remove = () => {
          setCalls(calls.toSpliced(at, 1));
          setOpen(at < open ? open - 1 : at === open ? 0 : open);
        };
        return (
          <div key={at} class={blank ? "call blank" : "call"}>
            <div class="call-head">
              <CallInput
                text={text}
                label={blank ? "New call" : `Call ${at + 1}`}
                placeholder={calls.length > 0 ? "Type another call…" : "Type a Python call…"}
                onInput={(next) => {
                  setCalls(calls.toSpliced(at, 1, next));
                  setOpen(at);
                }}
                onLeave={() => blank || text.trim() || remove()}
              />
              {answer && at !== open && (
                <Button
                  look="quiet"
                  icon={ChevronDown}
                  label={`Follow call ${at + 1}`}
                  onClick={() => setOpen(at)}
                />
              )}
              {!blank && !example && (
                <Button look="quiet" icon={X} label={`Remove call ${at + 1}`} onClick={remove} />
              )}
            </div>
            <div aria-live={at === open ? "polite" : "off"}>
              {answer && <CallOutcome call={answer} />}
            </div>
            {answer && at === open && (
              <CallJourney call={answer} report={report} missed={missedBy(answer, finding)} />
            )}
          </div>
        );
      })}
      {suggestions.length > 0 && (
        <div class="suggestions">
          {suggestions.map((call) => (
            <button
              key={call}
              type="button"
              class="suggestion"
              title={call}
              onClick={() => session.tryCall(call)}
            >
              <span class="visually-hidden">Try </span>
              <Code text={call} />
            </button>
          ))}
          {more}
        </div>
      )}
    </div>
  );
}

/** The finding's other places, if this call fails just as the finding's example does. */
function missedBy(call: Call, finding: Finding | undefined) {
  if (finding?.rule !== refusedTooSoon) return undefined;
  const { example } = finding;
  const same =
    call.outcome === "raises" && example?.message === call.message && example?.line === call.line;
  const visited = new Set(call.steps?.map(({ place }) => `${place.file}:${place.line}`));
  return same
    ? finding.related?.filter(({ place }) => !visited.has(`${place.file}:${place.line}`))
    : undefined;
}

interface CallInputProps {
  text: string;
  label: string;
  placeholder: string;
  onInput: (text: string) => void;
  onLeave: () => void;
}

/** A transparent field over a highlighted copy of its text, which also gives it its height. */
function CallInput({ text, label, placeholder, onInput, onLeave }: CallInputProps) {
  return (
    <div class="call-input">
      <div aria-hidden="true">
        <Code text={`${text} `} />
      </div>
      <textarea
        rows={1}
        aria-label={label}
        placeholder={placeholder}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && event.preventDefault()}
        onInput={(event) => onInput(event.currentTarget.value.replace(/\s*\n\s*/g, " "))}
        onBlur={onLeave}
      />
    </div>
  );
}
