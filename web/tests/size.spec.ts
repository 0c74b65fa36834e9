// The download budgets, in bytes after brotli at its best, as a host compresses static files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect } from "./harness";
import { dist, staticFiles, test } from "./servers";

function compressed(paths: Iterable<string>, label: string): number {
  let total = 0;
  for (const path of paths) {
    total += brotliCompressSync(
      readFileSync(join(dist, path.replace(/\/$/, "/index.html"))),
    ).length;
  }
  console.log(`${label}: ${total} bytes`);
  return total;
}

test("the playground shows its result within 250 KB, and its whole download does not grow", async ({
  page,
  serve,
}) => {
  const requested = new Set<string>();
  let releaseWASM: () => void;
  const released = new Promise<void>((resolve) => {
    releaseWASM = resolve;
  });
  const url = await serve(async (request, response) => {
    if (request.url.endsWith(".wasm")) await released;
    requested.add(request.url);
    return staticFiles(dist)(request, response);
  });

  await page.goto(url, { waitUntil: "commit" });
  const outcome = page.locator(".outcome").first();
  await expect(outcome).toContainText("TypeError");
  await expect(page.locator(".cm-content")).toBeVisible();
  const withoutWASM = new Set(requested);

  releaseWASM();
  await page.getByRole("switch", { name: /annotation_typing/ }).click();
  await expect(outcome).toContainText("Returns");
  expect(compressed(withoutWASM, "before the opening result")).toBeLessThanOrEqual(250_000);
  // The goal is 1.2 MB: docs/performance.md says what stands in the way.
  expect(compressed(requested, "in all")).toBeLessThanOrEqual(1_950_000);
});

test("the embed's loader is under 3 KB", () => {
  expect(compressed(["embed.js"], "loader")).toBeLessThan(3000);
});
