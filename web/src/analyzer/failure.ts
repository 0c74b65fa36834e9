const messages = {
  download: "The analyzer could not be downloaded. Check your connection, then try again.",
  outdated: "pyxlens was updated since this page opened. Reload the page to go on.",
  unsupported: "This browser could not start the analyzer, which needs WebAssembly.",
  crash: "The analyzer crashed on this source, which is a bug in pyxlens. Your text is untouched.",
  overflow: "This source nests too deeply for the browser's stack. Your text is untouched.",
  hang: "The analyzer took too long on this source and was stopped. Your text is untouched.",
};

export type FailureReason = keyof typeof messages;

/** Why there is no report, with a sentence to show the user. */
export class Failure extends Error {
  constructor(readonly reason: FailureReason) {
    super(messages[reason]);
  }
}
