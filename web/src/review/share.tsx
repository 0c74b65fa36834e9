// The share dialog: a link, a review comment or an embed, of everything or of one finding.
import { TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Excerpt, Request } from "../analyzer";
import { useAnswer } from "../analyzer/hooks";
import { embedSnippets, type Snippets } from "../embed/snippets";
import { mainFile, type State, type Store } from "../state/store";
import { Banner, CopyButton, Dialog, Segments, Sentence, Switch, Toned } from "../ui";
import { encodeLink } from "./link";
import { subjectOf } from "./sides";

const forms = [
  { id: "link", label: "Link" },
  { id: "comment", label: "Review comment" },
  { id: "embed", label: "Embed" },
] as const;

const hosts = [
  { id: "html", label: "HTML" },
  { id: "sphinx", label: "Sphinx" },
  { id: "mkdocs", label: "MkDocs" },
  { id: "iframe", label: "iframe" },
] as const;

export function ShareDialog({ store, onClose }: { store: Store; onClose: () => void }) {
  // The dialog is modal, so the state stays as it was at the click.
  const [whole] = useState(() => store.get());
  const [form, setForm] = useState<(typeof forms)[number]["id"]>("link");
  const [narrow, setNarrow] = useState(false);
  const findings = useAnswer(useRequest(whole, !whole.comparison && "panes"));
  const finding = findings.report?.findings?.find(({ selected }) => selected);
  const cut = useAnswer(useRequest(whole, narrow && "excerpt"));
  const excerpt = cut.report?.excerpt;
  const state = useMemo(
    () => (narrow ? excerpt && narrowed(whole, excerpt) : whole),
    [whole, narrow, excerpt],
  );
  const { link, problem = cut.problem } = useLink(state);
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="row">
        <Segments label="Share as" choices={forms} chosen={form} onChoose={setForm} />
        {finding && (
          <span class="push">
            <Switch checked={narrow} onChange={setNarrow}>
              Just this finding
            </Switch>
          </span>
        )}
      </div>
      {finding && excerpt && (
        <Toned tone="passes">
          <Sentence text={finding.title} />: {lineCount(excerpt)} of {lineCount(whole.workspace)}{" "}
          lines give the same verdict.
        </Toned>
      )}
      {problem && <Banner tone="refuses">{problem}</Banner>}
      {form === "link" && (
        <Output
          label="Link"
          rows={4}
          text={link}
          hint="The link itself holds the code, the Cython release and the calls. No server sees it."
        />
      )}
      {form === "comment" && <Comment state={whole} link={problem ? "" : link} />}
      {form === "embed" && <Embed state={state} link={link} />}
      {link && form !== "embed" && <Length link={link} canNarrow={!!finding && !narrow} />}
    </Dialog>
  );
}

function useRequest(state: State | undefined, ask: Request["ask"] | false, link?: string) {
  return useMemo(
    () => (state && ask ? { ...subjectOf(state), ask, link } : undefined),
    [state, ask, link],
  );
}

function useLink(state: State | undefined): { link?: string; problem?: string } {
  const [made, setMade] = useState<{ of: State; link?: string; problem?: string }>();
  useLayoutEffect(() => {
    if (!state) return;
    let wanted = true;
    encodeLink(state).then(
      (fragment) =>
        wanted && setMade({ of: state, link: location.origin + location.pathname + fragment }),
      (error: Error) => wanted && setMade({ of: state, problem: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [state]);
  return made && made.of === state ? made : {};
}

function narrowed({ workspace }: State, { files, finding, calls = [] }: Excerpt): State {
  const main = mainFile(workspace);
  const cut = { ...workspace, files, main: files[0]?.name === main ? undefined : main };
  return { workspace: cut, activeFile: main, calls, finding };
}

function lineCount({ files }: Pick<Excerpt, "files">): string {
  const count = files.reduce((sum, { text }) => sum + text.trimEnd().split(/\r\n?|\n/).length, 0);
  return count.toLocaleString("en");
}

interface Shared {
  state: State | undefined;
  link: string | undefined;
}

function Comment({ state, link }: Shared) {
  const request = useRequest(state, link !== undefined && "comment", link);
  const { report, problem, pending } = useAnswer(request);
  if (problem && !pending) return <Banner tone="refuses">{problem}</Banner>;
  return (
    <Output
      label="Comment"
      rows={14}
      text={pending ? undefined : report?.comment}
      hint="Markdown for a pull request: the verdict, the error, the diff and the link."
    />
  );
}

function Embed({ state, link }: Shared) {
  const [host, setHost] = useState<keyof Snippets>("html");
  return (
    <>
      <div class="row">
        <Segments label="Embed in" choices={hosts} chosen={host} onChoose={setHost} />
      </div>
      <Output
        label="Snippet"
        rows={12}
        text={state && link && embedSnippets(state, link)[host]}
        hint={`A live demo for a docs page${state?.comparison ? ", of the editor's version alone" : ""}.`}
      />
    </>
  );
}

interface OutputProps {
  label: string;
  rows: number;
  /** Absent while it is being made. */
  text: string | undefined;
  hint: string;
}

function Output({ label, rows, text = "", hint }: OutputProps) {
  return (
    <>
      <textarea
        class="field share-text"
        aria-label={label}
        aria-busy={!text}
        rows={rows}
        readOnly
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row share-foot">
        <span class="faint">{hint}</span>
        <CopyButton look="primary" text={text} disabled={!text}>
          Copy {label.toLowerCase()}
        </CopyButton>
      </div>
    </>
  );
}

const chatLimits = [
  [8000, "Discord and Slack, and GitHub may not show it as a link"],
  [4000, "Discord and Slack"],
  [2000, "Discord"],
] as const;

function Length({ link, canNarrow }: { link: string; canNarrow: boolean }) {
  const length = `The link has ${link.length.toLocaleString("en")} characters`;
  const cutBy = chatLimits.find(([limit]) => link.length > limit)?.[1];
  if (!cutBy) return <Toned tone="passes">{length}, which chat tools leave whole.</Toned>;
  return (
    <Banner tone="converts" icon={TriangleAlert}>
      {length}: too long for {cutBy}.{canNarrow && " “Just this finding” makes a shorter one."}
    </Banner>
  );
}
