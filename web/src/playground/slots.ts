import type { Report } from "../analyzer/types";
import type { Store } from "../state/store";

/** What the playground hands to the code for links, drafts and comparisons. */
export interface ReviewHost {
  store: Store;
  /** The report on the state as it is now, or undefined while there is none. */
  currentReport(): Report | undefined;
  slots: {
    /** In the header, for buttons and menus. */
    actions: HTMLElement;
    /** Under the header, for banners. */
    notices: HTMLElement;
    /** Beside the editor, in place of the panes while the state has a comparison. It scrolls. */
    comparison: HTMLElement;
  };
}
