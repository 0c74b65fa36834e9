// Downloads and compiles the WASM once: for every restart of the worker, and for
// every embed on a page. The browser's cache cannot be relied on for that: a
// private window's refuses a file this big, and fails the frames that wait on it.
import { Failure } from "./failure";

declare global {
  interface Window {
    pyxlensWASM?: { url: string; module: Promise<WebAssembly.Module> };
  }
}

export const giveUpDownloadAfterMs = 120_000;

export function moduleAt(url: string): Promise<WebAssembly.Module> {
  if (window.pyxlensWASM?.url !== url) {
    const module = borrow(url)?.catch(() => compile(url)) ?? compile(url);
    window.pyxlensWASM = { url, module };
    module.catch(() => {
      window.pyxlensWASM = undefined;
    });
  }
  return window.pyxlensWASM.module;
}

/** The module of another frame on this page, if one has it or is fetching it. */
function borrow(url: string): Promise<WebAssembly.Module> | undefined {
  for (let at = 0; at < parent.length; at++) {
    const sibling = parent[at];
    try {
      if (sibling?.pyxlensWASM?.url !== url) continue;
    } catch {
      continue; // A frame of another origin.
    }
    const { module } = sibling.pyxlensWASM;
    return new Promise((resolve, reject) => {
      module.then(resolve, reject);
      // A frame that is removed settles none of its promises.
      sibling.addEventListener("pagehide", reject);
    });
  }
  return undefined;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") throw new Failure("unsupported");
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(giveUpDownloadAfterMs) });
    if (!response.ok) throw new Failure("download");
    // Streaming insists on the content type, which not every static host sends.
    return await (response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  } catch {
    throw new Failure("download");
  }
}
