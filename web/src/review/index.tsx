// Links, drafts, sharing and comparisons in the playground.
import { GitCompareArrows, History, Share2, X } from "lucide-preact";
import { render } from "preact";
import { useState } from "preact/hooks";
import type { ReviewHost } from "../playground/slots";
import { useStore } from "../state/hooks";
import { mainFile, type Store } from "../state/store";
import { Banner, Button } from "../ui";
import { ago } from "./ago";
import { atRisk } from "./drafts";
import { Journal } from "./journal";
import { DraftsDialog } from "./list";
import { ShareDialog } from "./share";
import { closeComparison, openComparison, takePastedDiff } from "./sides";
import { ComparisonView } from "./view";
import "./review.css";

interface Props {
  store: Store;
  journal: Journal;
}

/** Resolves once the store holds the link or the draft that the address names. */
export async function startReview(host: ReviewHost): Promise<void> {
  const { store, slots } = host;
  const journal = new Journal(store);
  await journal.start();
  render(<Actions store={store} journal={journal} />, slots.actions);
  render(<Notices store={store} journal={journal} />, slots.notices);
  render(<Comparison host={host} />, slots.comparison);
}

function Actions({ store, journal }: Props) {
  const [dialog, setDialog] = useState<"share" | "drafts">();
  const comparing = useStore(store, (state) => state.comparison !== undefined);
  const close = () => setDialog(undefined);
  return (
    <>
      <Button look="quiet" icon={History} onClick={() => setDialog("drafts")}>
        Drafts
      </Button>
      <Button
        look="quiet"
        icon={GitCompareArrows}
        aria-pressed={comparing}
        onClick={() => (comparing ? closeComparison(store) : openComparison(store))}
      >
        Compare
      </Button>
      <Button icon={Share2} onClick={() => setDialog("share")}>
        Share
      </Button>
      {dialog === "share" && <ShareDialog store={store} onClose={close} />}
      {dialog === "drafts" && <DraftsDialog journal={journal} onClose={close} />}
    </>
  );
}

const diffStart = /^\s*(```+\w*\s+)?(diff --git |--- .*\r?\n\+\+\+ |@@ -\d|From [0-9a-f]{40} )/;

function Notices({ store, journal }: Props) {
  const notice = useStore(journal.notice);
  const unsaved = useStore(atRisk);
  const pastedDiff = useStore(store, ({ workspace, activeFile }) =>
    workspace.files.some(({ name, text }) => name === activeFile && diffStart.test(text)),
  );
  const dismiss = (
    <Button look="quiet" icon={X} label="Dismiss" onClick={() => journal.notice.set(undefined)} />
  );
  return (
    <>
      {notice?.kind === "problem" && (
        <Banner tone="refuses" actions={dismiss}>
          {notice.text}
        </Banner>
      )}
      {notice?.kind === "draft" && (
        <Banner
          tone="checks"
          icon={History}
          actions={
            <>
              <Button onClick={() => journal.openDraft(notice.draft.id)}>Open the draft</Button>
              {dismiss}
            </>
          }
        >
          Your draft of <code>{mainFile(notice.draft.state.workspace)}</code>, edited{" "}
          {ago(notice.draft.saved)}, is kept under Drafts.
        </Banner>
      )}
      {unsaved && (
        <Banner tone="converts" icon={History}>
          This browser's storage is full or denied, so your edits will not survive a reload. Keep
          them with Share, or delete old drafts.
        </Banner>
      )}
      {pastedDiff && (
        <Banner
          tone="checks"
          icon={GitCompareArrows}
          actions={<Button onClick={() => takePastedDiff(store)}>Show what it changes</Button>}
        >
          This looks like a diff.
        </Banner>
      )}
    </>
  );
}

function Comparison({ host }: { host: ReviewHost }) {
  const comparing = useStore(host.store, (state) => state.comparison !== undefined);
  return comparing ? <ComparisonView host={host} /> : null;
}
