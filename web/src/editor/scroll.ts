import { EditorView } from "@codemirror/view";

/** A margin, in pixels, that also tells the scroll handler to leave the page where it is. */
const alone = 61;

export const scrollAlone = EditorView.scrollHandler.of((view, { head }, { yMargin }) => {
  if (yMargin !== alone) return false;
  const { scrollDOM } = view;
  const { top, bottom } = view.lineBlockAt(head);
  const inView =
    top >= scrollDOM.scrollTop && bottom + alone <= scrollDOM.scrollTop + scrollDOM.clientHeight;
  if (!inView) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  return true;
});

/** Scrolls the editor and nothing around it: not the page under a finger, nor an embed's host. */
export function scrollTo(view: EditorView, position: number): void {
  view.dispatch({ effects: EditorView.scrollIntoView(position, { yMargin: alone }) });
}
