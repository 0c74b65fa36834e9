// The before-and-after pane: what to compare, then what changed.
import { X } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Request } from "../analyzer";
import { useAnswer } from "../analyzer/hooks";
import { useStore } from "../state/hooks";
import { Banner, Button, Segments, Sentence } from "../ui";
import { useSession } from "../workbench/hooks";
import { Changes } from "./changes";
import { OlderBuild, OlderVersion, PastedDiff } from "./inputs";
import { closeComparison, type Mode, modeOf, openComparison, subjectOf } from "./sides";

const modes = [
  { id: "versions", label: "Two versions" },
  { id: "builds", label: "Two releases" },
  { id: "diff", label: "A diff" },
] as const;

export function ComparisonView() {
  const comparing = useStore(useSession().store, (state) => state.comparison !== undefined);
  return comparing ? <Pane /> : null;
}

function Pane() {
  const { store, analysis } = useSession();
  const workspace = useStore(store, (state) => state.workspace);
  const comparison = useStore(store, (state) => state.comparison);
  const request = useMemo<Request | undefined>(
    () =>
      comparison?.before || comparison?.patch?.trim()
        ? { ...subjectOf(store.get()), ask: "compare" }
        : undefined,
    [workspace, comparison],
  );
  const { report, problem, pending, retry } = useAnswer(request);
  const editorReleases = useStore(analysis, ({ report }) => report?.releases);
  if (!comparison) return null;

  const releases = editorReleases ?? report?.releases ?? [];
  const mode = modeOf(comparison);
  const choose = (chosen: Mode) => {
    const at = releases.indexOf(workspace.release ?? "");
    openComparison(store, chosen, releases[at - 1] ?? releases[at + 1]);
  };
  return (
    <section class="comparison" aria-label="Before and after">
      <div class="pane-head">
        <h2>Before and after</h2>
        <span class="pane-about">what changes for callers</span>
        <Segments label="What to compare" choices={modes} chosen={mode} onChoose={choose} />
        <Button
          look="quiet"
          icon={X}
          label="Close the comparison"
          onClick={() => closeComparison(store)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="comparison-scroll" tabIndex={0}>
        <div class="section comparison-input">
          {!comparison.before && <PastedDiff patch={comparison.patch ?? ""} />}
          {comparison.before?.files && <OlderVersion before={comparison.before} />}
          {comparison.before && mode === "builds" && (
            <OlderBuild before={comparison.before} releases={releases} />
          )}
        </div>
        <div class="comparison-result" aria-busy={pending}>
          {problem && (
            <div class="section">
              <Banner
                tone="refuses"
                actions={!report && <Button onClick={retry}>Try again</Button>}
              >
                <Sentence text={problem} />
              </Banner>
            </div>
          )}
          {report?.comparison && <Changes comparison={report.comparison} />}
          {pending && !report && !problem && <p class="empty">Comparing…</p>}
        </div>
      </div>
    </section>
  );
}
