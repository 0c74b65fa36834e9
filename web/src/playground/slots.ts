import type { Store } from "../state/store";
import type { Session } from "../workbench/session";

/** What the playground hands to the code for links, drafts and comparisons. */
export interface ReviewHost {
  store: Store;
  /** The editor's session, once the workbench is mounted. */
  workbench(): Session | undefined;
  slots: {
    /** In the header, for buttons and menus. */
    actions: HTMLElement;
    /** Under the header, for banners. */
    notices: HTMLElement;
    /** Beside the editor, in place of the panes while the state has a comparison. It scrolls. */
    comparison: HTMLElement;
  };
}
