// A comparison's verdict, its changes with the calls that show them, and its diffs.
import { EyeOff } from "lucide-preact";
import type { Assumption, Call, Change, Comparison, DiffLine, Tone } from "../analyzer";
import { Button, Chip, Code, DiffView, Segments, Sentence, Toned, ToneIcon } from "../ui";
import { CallJourney, CallOutcome } from "../workbench/boundary/call";
import { useSession } from "../workbench/hooks";
import { LineLink, Releases, useFirstOf } from "../workbench/parts";
import { addFile } from "../workbench/source/tabs";

const groups: [Tone, string][] = [
  ["refuses", "Worked before, fails now"],
  ["converts", "Comes out changed"],
  ["unknown", "Cannot be seen"],
  ["passes", "Failed before, works now"],
  ["checks", "Fails in another way"],
];

export function Changes({ comparison }: { comparison: Comparison }) {
  const { tone, title, summary, changes = [], unresolved = [] } = comparison;
  return (
    <>
      <div class="section">
        <div class="comparison-verdict" data-tone={tone} role="status">
          <ToneIcon tone={tone} size={20} />
          <h3>
            <Sentence text={title} />
          </h3>
          <p>
            <Sentence text={summary} />
          </p>
        </div>
        <Releases spread={comparison.spread} />
      </div>
      {groups.map(([tone, title]) => (
        <Group
          key={tone}
          title={title}
          changes={changes.filter((change) => change.tone === tone)}
        />
      ))}
      <Unresolved assumptions={unresolved} />
      <Diff title="The source's diff" lines={comparison.sourceDiff} />
      <Diff title="The stub's diff" lines={comparison.stubDiff} />
      <p class="section aside">
        <Sentence text={comparison.scope} />
      </p>
    </>
  );
}

function Group({ title, changes }: { title: string; changes: Change[] }) {
  const [shown, more] = useFirstOf(changes, 10);
  if (changes.length === 0) return null;
  return (
    <section class="section" aria-label={title}>
      <h4 class="section-title">
        {title} · {changes.length}
      </h4>
      {shown.map((change) => (
        <ChangeCard change={change} />
      ))}
      {more}
    </section>
  );
}

function ChangeCard({ change }: { change: Change }) {
  const { tone, callable, text, place, before, after, also, hidden } = change;
  return (
    <article class="change">
      <div class="change-text">
        <div class="row">
          <Toned tone={tone}>
            <b>
              <code>{callable}</code>
            </b>{" "}
            <LineLink place={place} />
          </Toned>
          {hidden && (
            <span class="push">
              <Chip tone="converts" icon={EyeOff}>
                the stub is unchanged
              </Chip>
            </span>
          )}
        </div>
        <Sentence text={text} />
        {also && (
          <p class="aside">
            <Sentence text={`Likewise ${also.map((value) => `\`${value}\``).join(", ")}.`} />
          </p>
        )}
      </div>
      {before && after && (
        <>
          <div class="change-call">
            <Code text={before.call} />
            {after.call !== before.call && <Code text={after.call} />}
          </div>
          <div class="change-sides">
            <Side label="Before" call={before} />
            <Side label="After" call={after} />
          </div>
        </>
      )}
    </article>
  );
}

function Side({ label, call }: { label: string; call: Call }) {
  return (
    <fieldset class="change-side" aria-label={label}>
      <span class="section-title">{label}</span>
      <CallOutcome call={call} />
      {call.steps && (
        <details>
          <summary>Step by step</summary>
          <CallJourney call={call} />
        </details>
      )}
    </fieldset>
  );
}

function Unresolved({ assumptions }: { assumptions: Assumption[] }) {
  const session = useSession();
  const { store } = session;
  const [shown, more] = useFirstOf(assumptions, 10);
  if (assumptions.length === 0) return null;
  const choose = (key: string, id: string) =>
    store.updateWorkspace({ assumptions: { ...store.get().workspace.assumptions, [key]: id } });
  return (
    <section class="section" aria-label="Not resolved">
      <h4 class="section-title">Not resolved · {assumptions.length}</h4>
      {shown.map(({ key, text, choices, chosen, action, missingFile }) => (
        <div class="unresolved" key={key}>
          <Toned tone="unknown">
            <Sentence text={text} />
          </Toned>
          <div class="row">
            {choices && (
              <Segments
                label={text.replaceAll("`", "")}
                choices={choices}
                chosen={chosen}
                onChoose={(id) => choose(key, id)}
              />
            )}
            {missingFile && (
              <Button onClick={() => addFile(session, missingFile)}>
                {action?.replaceAll("`", "")}
              </Button>
            )}
          </div>
        </div>
      ))}
      {more}
    </section>
  );
}

function Diff({ title, lines = [] }: { title: string; lines?: DiffLine[] }) {
  const [shown, more] = useFirstOf(lines, 80);
  if (lines.length === 0) return null;
  return (
    <section class="section" aria-label={title}>
      <h4 class="section-title">{title}</h4>
      <DiffView lines={shown} />
      {more}
    </section>
  );
}
