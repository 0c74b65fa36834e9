// Ties the store to the address and the history. Each history entry shows one of three things:
// a link (its fragment), a draft (named in its state) or the opening example. The first edit of
// a link adds an entry for the new draft, so the address never names text that is not on screen,
// Back returns to the link as it was sent, and further typing adds nothing.
import { Cell } from "../state/hooks";
import type { Cause, State, Store } from "../state/store";
import {
  atRisk,
  type Draft,
  listDrafts,
  newDraftID,
  readDraft,
  storedText,
  writeDraft,
} from "./drafts";
import { decodeLink, encodeLink, isLink } from "./link";

const saveEveryMs = 400;

export type Notice =
  | { kind: "problem"; text: string }
  /** A draft that is not on screen, and that the user may be looking for. */
  | { kind: "draft"; draft: Draft };

export class Journal {
  readonly notice = new Cell<Notice | undefined>(undefined);
  private readonly opening: State;
  /** The draft on screen, with its stored text as this tab last saw it. */
  private draft: { id: string; stored: string | undefined } | undefined;
  private unwritten: State | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts what has been shown, so that a slow link cannot replace something later. */
  private turn = 0;
  private loading = false;
  private address = location.href;

  constructor(private readonly store: Store) {
    this.opening = store.get();
  }

  get draftID(): string | undefined {
    return this.draft?.id;
  }

  /** Resolves once the store holds what the address names. */
  async start(): Promise<void> {
    this.store.subscribe((state, previous, cause) => this.changed(state, previous, cause));
    addEventListener("popstate", () => this.navigated());
    addEventListener("storage", () => this.save());
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (atRisk.get()) event.preventDefault();
    });
    await this.showEntry();
    if (this.store.get() === this.opening && !this.notice.get()) this.offer(listDrafts()[0]);
  }

  openDraft(id: string): void {
    this.save();
    const draft = readDraft(id);
    if (!draft) return;
    this.record("pushState", id);
    this.show(draft.state, id);
    this.notice.set(undefined);
  }

  /** Writes the draft on screen, if storage does not hold it as it is. */
  save(state = this.store.get()): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.draft) return;
    const { id, stored } = this.draft;
    const now = storedText(id);
    const taken = now !== undefined && now !== stored;
    if (!taken && !this.unwritten) return;
    this.unwritten = undefined;
    // Another tab has the same draft open and wrote first, so this one carries on in a copy.
    const own = taken ? newDraftID() : id;
    this.draft = { id: own, stored: writeDraft(own, state) };
    if (taken && entryDraft() === id) this.record("replaceState", own);
  }

  private changed(state: State, previous: State, cause: Cause): void {
    if (this.loading) return;
    if (cause === "load") {
      void this.loaded(state, previous);
      return;
    }
    if (cause === "view" && !this.draft) return;
    this.turn++;
    this.unwritten = state;
    if (!this.draft) {
      this.draft = { id: newDraftID(), stored: undefined };
      this.save();
    }
    if (entryDraft() !== this.draft.id) {
      this.record(isLink(location.hash) ? "pushState" : "replaceState", this.draft.id);
      this.notice.set(undefined);
    }
    this.timer ??= setTimeout(() => this.save(), saveEveryMs);
  }

  /** Something else, such as the examples menu, has replaced the state. It becomes a link. */
  private async loaded(state: State, previous: State): Promise<void> {
    const turn = ++this.turn;
    this.leave(previous);
    this.record("pushState", undefined);
    const fragment = await encodeLink(state).catch(() => "");
    if (turn === this.turn) this.record("replaceState", undefined, fragment);
  }

  private navigated(): void {
    if (!location.hash || isLink(location.hash) || entryDraft()) {
      this.address = location.href;
      void this.showEntry();
      return;
    }
    // A jump within the page. Once it is made, its entry stands for the same work as the last.
    const { hash } = new URL(this.address);
    setTimeout(() => this.record("replaceState", this.draft?.id, isLink(hash) ? hash : ""));
  }

  private async showEntry(): Promise<void> {
    const turn = ++this.turn;
    this.save();
    this.notice.set(undefined);
    const id = entryDraft();
    try {
      if (isLink(location.hash)) {
        const state = await decodeLink(location.hash);
        if (turn === this.turn) this.show(state, undefined);
      } else if (!id) {
        if (this.store.get() !== this.opening) this.show(this.opening, undefined);
      } else if (id !== this.draft?.id) {
        const draft = readDraft(id);
        if (!draft) throw new Error("The draft that was here is no longer in this browser.");
        this.show(draft.state, id);
      }
    } catch (error) {
      const shown = this.store.get() === this.opening ? "the opening example" : "what was open";
      const text = `${(error as Error).message} Below is ${shown} instead.`;
      if (turn === this.turn) this.notice.set({ kind: "problem", text });
    }
  }

  private show(state: State, id: string | undefined): void {
    this.turn++;
    this.leave(this.store.get());
    if (id) this.draft = { id, stored: storedText(id) };
    this.loading = true;
    try {
      this.store.load(state);
    } finally {
      this.loading = false;
    }
  }

  private leave(state: State): void {
    this.save(state);
    this.offer(this.draft && readDraft(this.draft.id));
    this.draft = undefined;
  }

  private offer(draft: Draft | undefined): void {
    this.notice.set(draft && { kind: "draft", draft });
  }

  private record(
    how: "pushState" | "replaceState",
    draft: string | undefined,
    fragment = "",
  ): void {
    history[how](draft ? { draft } : null, "", location.pathname + location.search + fragment);
    this.address = location.href;
  }
}

function entryDraft(): string | undefined {
  const draft: unknown = history.state?.draft;
  return typeof draft === "string" ? draft : undefined;
}
