// Links, drafts, sharing and comparisons in the playground.
import { GitCompareArrows, History, Share2, X } from "lucide-preact";
import { render } from "preact";
import { useState } from "preact/hooks";
import { useStore } from "../state/hooks";
import { mainFile, type Store } from "../state/store";
import { Banner, Button } from "../ui";
import { SessionContext } from "../workbench/hooks";
import type { Session } from "../workbench/session";
import { ago } from "./ago";
import { atRisk } from "./drafts";
import type { Journal } from "./journal";
import { DraftsDialog } from "./list";
import { ShareDialog } from "./share";
import { closeComparison, openComparison, takePastedDiff } from "./sides";
import { ComparisonView } from "./view";
import "./review.css";

interface Props {
  store: Store;
  journal: Journal;
}

/** Where the page keeps room for these. */
interface Slots {
  actions: HTMLElement;
  notices: HTMLElement;
  /** Beside the editor, in place of the panes while the state has a comparison. */
  comparison: HTMLElement;
}

export function mountReview(session: Session, journal: Journal, slots: Slots): void {
  const { store } = session;
  render(<Actions store={store} journal={journal} />, slots.actions);
  render(<Notices store={store} journal={journal} />, slots.notices);
  render(
    <SessionContext.Provider value={session}>
      <ComparisonView />
    </SessionContext.Provider>,
    slots.comparison,
  );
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
