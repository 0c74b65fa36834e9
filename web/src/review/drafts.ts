// Saved work, one localStorage item a draft: see docs/link-format.md.
import { Cell } from "../state/hooks";
import type { State } from "../state/store";
import { fromDocument, toDocument } from "./document";

export interface Draft {
  id: string;
  /** When it was last edited, in milliseconds since 1970. */
  saved: number;
  state: State;
}

const prefix = "pyxlens.draft.";

/** Drafts that storage refused. They last as long as the page, and no other tab sees them. */
const unsaved = new Map<string, string>();

/** Whether closing the page would lose work. */
export const atRisk = new Cell(false);

export function newDraftID(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
}

/** A draft as it is stored, by which a tab can tell that another has written to it. */
export function storedText(id: string): string | undefined {
  try {
    return unsaved.get(id) ?? localStorage.getItem(prefix + id) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saves a draft, and returns its stored text. */
export function writeDraft(id: string, state: State): string {
  const text = JSON.stringify({ v: 1, saved: Date.now(), document: toDocument(state) });
  try {
    localStorage.setItem(prefix + id, text);
    unsaved.delete(id);
  } catch {
    // Denied or full. No other draft is dropped to make room.
    unsaved.set(id, text);
  }
  atRisk.set(unsaved.size > 0);
  return text;
}

/** One that this page cannot read is left in storage, for the newer page that wrote it. */
export function readDraft(id: string): Draft | undefined {
  try {
    const { v, saved, document } = JSON.parse(storedText(id) ?? "");
    return v === 1 ? { id, saved: Number(saved) || 0, state: fromDocument(document) } : undefined;
  } catch {
    return undefined;
  }
}

export function deleteDraft(id: string): void {
  unsaved.delete(id);
  atRisk.set(unsaved.size > 0);
  if (storedText(id) !== undefined) localStorage.removeItem(prefix + id);
}

/** Every draft, the newest first. */
export function listDrafts(): Draft[] {
  return [...new Set([...storedIDs(), ...unsaved.keys()])]
    .flatMap((id) => readDraft(id) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

function storedIDs(): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}
