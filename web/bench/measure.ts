// The benchmark's inputs and instruments.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import type { Browser, Page } from "@playwright/test";
import { corpusFile, siteURL } from "../tests/harness";

export const inputs = process.env.PYXLENS_INPUTS as string;
export const input = (name: string) => readFileSync(join(inputs, name), "utf8");

export interface Subject {
  main: string;
  files: Record<string, string>;
  call: string;
}

export const example: Subject = {
  main: "pool.pyx",
  files: { "pool.pyx": input("pool.pyx") },
  call: 'Pool(0, {"max_size": 4})',
};

const treeFiles = ["_tree.pyx", "_tree.pxd", "_utils.pxd", "_splitter.pxd", "_criterion.pxd"];

/** A real file of 2,000 lines, with the declarations that it cimports. */
export const large: Subject = {
  main: "sklearn/tree/_tree.pyx",
  files: Object.fromEntries(
    [...treeFiles.map((name) => `sklearn/tree/${name}`), "sklearn/utils/_typedefs.pxd"].map(
      (name) => [name, corpusFile(name)],
    ),
  ),
  call: "Tree(1, np.zeros(1), 1)",
};

/** Every declaration file that the real compiler may read for a subject. */
export function everyDeclaration(): Record<string, string> {
  const files = { "numpy/__init__.pxd": corpusFile("numpy/__init__.cython-30.pxd") };
  for (const name of readdirSync(join(inputs, "sklearn"), { recursive: true, encoding: "utf8" })) {
    if (/(\.px[di]|__init__\.py)$/.test(name)) files[`sklearn/${name}`] = input(`sklearn/${name}`);
  }
  return files;
}

/** The subject after its nth edit, so that no side can answer from a cache. */
export function edited({ main, files }: Subject, n: number): Record<string, string> {
  return { ...files, [main]: `${files[main]}\n\ndef edit_${n}(value):\n    return value\n` };
}

export function workspaceOf(main: string, files: Record<string, string>) {
  return {
    main,
    fragment: true,
    files: Object.entries(files).map(([name, text]) => ({ name, text })),
  };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}

export const median = (values: number[]) => percentile(values, 0.5);
export const ms = (value: number) => `${value.toFixed(value < 20 ? 1 : 0)} ms`;
export const times = (ratio: number) => `${ratio.toFixed(ratio < 20 ? 1 : 0)}x`;
export const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

export function header(...cells: string[]): void {
  console.log("");
  row(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}

export async function repeat(count: number, once: (n: number) => Promise<number>) {
  const results: number[] = [];
  for (let n = 0; n < count; n++) results.push(await once(n));
  return results;
}

/** Runs in a new profile, with nothing cached. */
export async function cold<T>(browser: Browser, use: (page: Page) => Promise<T>): Promise<T> {
  const context = await browser.newContext({ baseURL: siteURL });
  try {
    const page = await context.newPage();
    // The browser starts a process for the new profile, which is no part of either side's time.
    await page.waitForTimeout(500);
    return await use(page);
  } finally {
    await context.close();
  }
}

/** Gives each document `shown`: the time from its navigation to the frame that has the TypeError. */
export async function watchForOutcome(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.shown = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(".outcome")?.textContent.includes("TypeError")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { childList: true, subtree: true, characterData: true });
    });
  });
}

export async function timeToOutcome(page: Page, url: string): Promise<number> {
  await watchForOutcome(page);
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(() => window.shown);
}

/** Times each request, from sending it to the worker to holding its parsed report. */
export function timeRequests(page: Page, requests: unknown[]): Promise<number[]> {
  return page.evaluate(async (requests) => {
    const script = document.querySelector<HTMLScriptElement>('script[src*="analyzer"]');
    const { analyze } = await import(script.src);
    const results: number[] = [];
    for (const request of requests) {
      const start = performance.now();
      const answer = await analyze(request, "bench");
      results.push(performance.now() - start);
      if (answer.status !== "done" || answer.report.refusal)
        throw new Error(JSON.stringify(answer));
    }
    return results;
  }, requests);
}

/** Records each distinct response's size in brotli, or as it is if that is smaller. */
export function weighDownloads(page: Page): () => Promise<number> {
  const urls = new Set<string>();
  page.context().on("request", (request) => urls.add(request.url()));
  return async () => {
    const bodies = await Promise.all(
      [...urls].map(async (url) => (await fetch(url)).arrayBuffer()),
    );
    const sizes = bodies.map((body) => Math.min(body.byteLength, brotliCompressSync(body).length));
    return sizes.reduce((total, size) => total + size, 0);
  };
}
