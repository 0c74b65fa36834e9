// pyxlens beside the peer, in one browser on one machine.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { siteURL } from "../tests/harness";
import { openPlayground, pasteSource } from "../tests/playground";
import { staticFiles, test } from "../tests/servers";
import * as m from "./measure";

const installed = process.env.PYXLENS_PEER as string;
const wheels = readdirSync(join(installed, "wheels"));
const ours = join(import.meta.dirname, "peer");

function peerFiles(request, response) {
  const own = existsSync(join(ours, request.url));
  // Pyodide insists on these types.
  const type = { wasm: "application/wasm", mjs: "text/javascript" }[request.url.split(".").pop()];
  const writeHead = response.writeHead.bind(response);
  if (type) response.writeHead = (status) => writeHead(status, { "Content-Type": type });
  return staticFiles(own ? ours : installed)(request, response);
}

/** Gives the time that one answer took, and the time since navigation began. */
async function askPeer(page: Page, main: string, files: Record<string, string>) {
  return page.evaluate(
    async (request) => {
      const start = performance.now();
      const { error } = await window.ask(request);
      if (error) throw new Error(error);
      return { took: performance.now() - start, sinceStart: performance.now() };
    },
    { wheels, main, files },
  );
}

test("beside real Cython under Pyodide", async ({ browser, serve }) => {
  const peerURL = await serve(peerFiles);
  const { example, large } = m;
  const peerCold = m.median(
    await m.repeat(3, () =>
      m.cold(browser, async (page) => {
        await page.goto(peerURL);
        return (await askPeer(page, example.main, example.files)).sinceStart;
      }),
    ),
  );
  const peer = await m.cold(browser, async (page) => {
    const weigh = m.weighDownloads(page);
    await page.goto(peerURL);
    const edits = async (subject: m.Subject, count: number) =>
      m.median(
        await m.repeat(
          count,
          async (n) => (await askPeer(page, subject.main, m.edited(subject, n))).took,
        ),
      );
    const small = await edits(example, 21);
    const warm = await edits(example, 101);
    await askPeer(page, large.main, { ...m.everyDeclaration(), ...large.files });
    return { small, warm, large: await edits(large, 3), bytes: await weigh() };
  });

  const link = execFileSync(
    join(m.inputs, "pyxlens"),
    ["link", `--base=${siteURL}`, `--call=${example.call}`, "--cython=3.2", "pool.pyx"],
    { cwd: m.inputs, encoding: "utf8" },
  ).trim();
  const coldStart = async (url: string) =>
    m.median(await m.repeat(7, () => m.cold(browser, (page) => m.timeToOutcome(page, url))));
  const [opening, shared] = [await coldStart(siteURL), await coldStart(link)];
  const mine = await m.cold(browser, async (page) => {
    const weigh = m.weighDownloads(page);
    await openPlayground(page);
    await pasteSource(page, `${example.files[example.main]}\n`);
    const edits = async (subject: m.Subject, count: number) => {
      const requests = Array.from({ length: count }, (_, n) => ({
        workspace: m.workspaceOf(subject.main, m.edited(subject, n)),
        calls: [subject.call],
      }));
      return m.median(await m.timeRequests(page, requests));
    };
    return {
      small: await edits(example, 201),
      warm: await edits(example, 1001),
      large: await edits(large, 41),
      bytes: await weigh(),
    };
  });

  const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
  const compare = (name: string, mine: number, theirs: number, show = m.ms) =>
    m.row(name, show(mine), show(theirs), m.times(theirs / mine));
  m.header("In Chromium", "pyxlens", "Peer", "Ratio");
  compare("All downloads, brotli", mine.bytes, peer.bytes, megabytes);
  compare("Opening example on screen, cold", opening, peerCold);
  compare("A shared link's result, cold", shared, peerCold);
  compare("One edit of the example, just after loading", mine.small, peer.small);
  compare("One edit of the example, warmed up", mine.warm, peer.warm);
  compare("One edit of 2,000 real lines", mine.large, peer.large);
});
