import { createContext, type RefObject } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../analyzer/hooks";
import type { Finding, Place, Report, Request, Workspace } from "../analyzer/types";
import { useStore } from "../state/hooks";
import type { Session, Spot } from "./session";

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("A pane must be inside a workbench.");
  return session;
}

/** The finding that is spelt out. */
export function openFinding(report: Report): Finding | undefined {
  return report.findings?.find(({ selected }) => selected);
}

/** What `find` gives for the cursor or, until there is one, for the open finding or the last patch. */
export function useAtCursor<T>(report: Report, find: (spot: Spot | undefined) => T): T {
  const { cursor, applied } = useSession();
  const place = openFinding(report)?.place;
  const fallback = place ? { file: place.file, offset: place.from } : applied.get()?.end;
  return useStore(cursor, (spot) => find(spot ?? fallback));
}

/** Handlers that light a place's source up while the pointer is over an element. */
export function useHoverLink(place: Place | undefined) {
  const session = useContext(SessionContext);
  return {
    onPointerEnter: () => session?.hovered.set(place),
    onPointerLeave: () => session?.hovered.set(undefined),
  };
}

/**
 * Scrolls an element into its pane's view when `key` changes. Only the pane moves:
 * scrollIntoView would also move the page, and an embed's host.
 */
export function useKeepInView(element: RefObject<HTMLElement | null>, key: unknown): void {
  useLayoutEffect(() => {
    const pane = key ? element.current?.closest(".pane-scroll") : undefined;
    if (!pane || !element.current) return;
    const margin = 12;
    const view = pane.getBoundingClientRect();
    const { top, bottom } = element.current.getBoundingClientRect();
    const toTop = top - view.top - margin;
    pane.scrollTop += Math.min(toTop, Math.max(0, bottom - view.bottom + margin));
  }, [key]);
}

export interface Asked {
  report?: Report;
  problem?: string;
  /** The workspace that the report answers. */
  basis?: Workspace;
}

/** Puts a further question about the workspace as it stands. Empty until the answer comes. */
export function useAsk(question: Omit<Request, "workspace">): Asked {
  const session = useSession();
  const workspace = useStore(session.store, (state) => state.workspace);
  const key = JSON.stringify(question);
  const request = useMemo(() => ({ ...question, workspace }), [key, workspace]);
  const { report, problem, pending } = useAnswer(request);
  return pending ? {} : { report, problem, basis: workspace };
}

/** Open while `suggested`, unless the user has said otherwise since that last changed. */
export function useDisclosure(suggested: boolean) {
  const [chosen, setChosen] = useState<boolean>();
  useLayoutEffect(() => setChosen(undefined), [suggested]);
  const open = chosen ?? suggested;
  return [open, () => setChosen(!open)] as const;
}
