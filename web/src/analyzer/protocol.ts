/** To the worker: the compiled module once, then each request as JSON. */
export type ToWorker = WebAssembly.Module | string;

export type FromWorker =
  { kind: "ready" } | { kind: "report"; json: string } | { kind: "overflow" } | { kind: "crash" };
