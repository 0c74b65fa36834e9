// The editor is most of the page's script, so it is a bundle of its own, which no result waits for.
import type { Session } from "../workbench/session";
import { Editor } from "./editor";

/** Puts an editor in an element, and returns the function that removes it. */
export function mountEditor(parent: HTMLElement, session: Session): () => void {
  const mounted = new Editor(parent, session);
  return () => mounted.destroy();
}
