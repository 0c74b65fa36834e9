import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Finding } from "../../analyzer/types";
import { Button, CodeBlock, CopyButton, Dialog, download, Segments, Sentence } from "../../ui";
import { useAsk } from "../hooks";
import { Waiting } from "../parts";

const kinds = [
  { id: "patch", label: "Patch", about: "Save it beside the source and run `git apply` on it." },
  {
    id: "test",
    label: "Regression test",
    about: "A pytest file that fails before the fix and passes after.",
  },
  {
    id: "guideline",
    label: "Contributor rule",
    about: "Markdown for a contributor guide or AGENTS.md.",
  },
] as const;

interface TakeawayProps {
  finding: Finding;
  /** An index into the finding's fixes. */
  fix: number;
  onClose: () => void;
}

export function TakeawayDialog({ finding, fix, onClose }: TakeawayProps) {
  const asked = useAsk({ ask: "takeaway", finding: finding.id, fix });
  const [kind, setKind] = useState<(typeof kinds)[number]["id"]>("patch");
  const takeaway = asked.report?.takeaway;
  const text = takeaway?.[kind];
  const module = asked.report?.module ?? "module";
  const name = {
    patch: `${module}.patch`,
    test: `test_${module.replaceAll(".", "_")}.py`,
    guideline: "rule.md",
  }[kind];
  return (
    <Dialog title="Take the fix away" onClose={onClose}>
      <Waiting asked={asked} />
      {asked.report && !takeaway && !asked.problem && (
        <p class="empty">This fix no longer applies.</p>
      )}
      {text && (
        <>
          <div class="row">
            <Segments
              label="What to take"
              choices={kinds.filter(({ id }) => takeaway[id])}
              chosen={kind}
              onChoose={setKind}
            />
            <span class="row push">
              <CopyButton text={text}>Copy</CopyButton>
              <Button icon={Download} onClick={() => download(name, text)}>
                Download
              </Button>
            </span>
          </div>
          <p class="aside">
            <Sentence text={kinds.find(({ id }) => id === kind)?.about ?? ""} />
          </p>
          <div class="takeaway">
            {kind === "test" ? <CodeBlock text={text} /> : <pre class="code-block">{text}</pre>}
          </div>
        </>
      )}
    </Dialog>
  );
}
