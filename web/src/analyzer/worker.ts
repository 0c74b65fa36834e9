// Runs the Go analyzer off the page's thread. After any failure the instance is
// dead, and the page replaces the whole worker.
import "go:wasm_exec";
import type { FromWorker, ToWorker } from "./protocol";

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Set by wasm/main.go. It returns undefined if Go panics. */
declare const pyxlensHandle: (request: string) => string | undefined;
declare const pyxlensCollect: () => void;

/** Between requests nothing is alive, so collecting then is cheap and spares the next one. */
const collectAfterIdleMs = 30;
let collection: ReturnType<typeof setTimeout> | undefined;

async function start(module: WebAssembly.Module): Promise<FromWorker> {
  const go = new Go();
  // Nothing outlives a request, so collecting seldom costs little memory.
  go.env = { GOGC: "400" };
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return { kind: "ready" };
}

function answer(request: string): FromWorker {
  const json = pyxlensHandle(request);
  return json === undefined ? { kind: "crash" } : { kind: "report", json };
}

/** Firefox throws its own InternalError where other browsers throw RangeError. */
function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  clearTimeout(collection);
  let reply: FromWorker;
  try {
    reply = typeof data === "string" ? answer(data) : await start(data);
  } catch (error) {
    console.warn(error);
    reply = { kind: isStackOverflow(error) ? "overflow" : "crash" };
  }
  self.postMessage(reply);
  if (reply.kind === "report") collection = setTimeout(pyxlensCollect, collectAfterIdleMs);
};
