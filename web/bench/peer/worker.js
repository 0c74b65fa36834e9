// The peer's analyzer: it translates a module to C and writes its stub.
import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";

async function start(wheels) {
  const fetched = wheels.map(async (name) => (await fetch(`wheels/${name}`)).arrayBuffer());
  const script = fetch("peer.py").then((response) => response.text());
  const pyodide = await loadPyodide();
  for (const wheel of await Promise.all(fetched)) pyodide.unpackArchive(wheel, "wheel");
  pyodide.runPython(await script);
  return pyodide;
}

let started;

self.onmessage = async ({ data: { wheels, files, main } }) => {
  try {
    started ??= start(wheels);
    const pyodide = await started;
    self.postMessage({ stub: pyodide.globals.get("analyse")(pyodide.toPy(files), main) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
