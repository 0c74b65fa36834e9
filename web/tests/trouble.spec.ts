// When the analyzer is slow, dead or absent: the page says so and keeps the text.
import { expect } from "./harness";
import {
  button,
  editor,
  openingSource,
  openPlayground,
  outcome,
  pane,
  pasteSource,
  refusal,
  sourceText,
} from "./playground";
import { relay, test } from "./servers";

/** Runs before the worker's own script, and misbehaves when the source says to. */
const faults = `Object.defineProperty(self, "pyxlensHandle", { configurable: true, set(real) {
  Object.defineProperty(self, "pyxlensHandle", { value(request) {
    while (request.includes("HANG"));
    return request.includes("PANIC") ? undefined : real(request);
  }});
}});`;

const faultySite = (request, response) =>
  relay(request.url, response, (body) =>
    request.url.includes("/worker-") ? Buffer.from(faults + body) : body,
  );

test("a crash takes the old result away, and the next edit recovers", async ({ page, serve }) => {
  await openPlayground(page, await serve(faultySite));
  await pasteSource(page, `# PANIC\n${openingSource}`);
  await expect(page.getByRole("alert")).toContainText("crashed");
  await expect(page.locator(".outcome, .stub-line, .finding, .cm-lintRange")).toHaveCount(0);
  expect(await sourceText(page)).toBe(`# PANIC\n${openingSource}`);

  await pasteSource(page, openingSource);
  await expect(outcome(page)).toContainText(refusal);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("while the analyzer is busy, typing goes on and the old result is not current", async ({
  page,
  serve,
}) => {
  await openPlayground(page, await serve(faultySite));
  await editor(page).pressSequentially("# HANG, and more\n");
  await expect(page.locator(".progress")).toBeVisible();
  await expect(pane(page, "Fix").locator(".pane-content")).toHaveCSS("opacity", "0.35");

  // Its edits are for a text that has moved on.
  await button(page, "Apply fix").click();
  expect(await sourceText(page)).toBe(`# HANG, and more\n${openingSource}`);
});

test("a failed download is shown, and can be tried again", async ({ page, serve, guard }) => {
  guard.allowError(/503/);
  let down = true;
  const url = await serve((request, response) =>
    down && request.url.endsWith(".wasm")
      ? response.writeHead(503).end()
      : relay(request.url, response),
  );
  await openPlayground(page, url);
  await button(page, "Apply fix").click();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await expect(outcome(page)).toHaveCount(0);

  down = false;
  await button(page, "Try again").click();
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
});

test("source past a limit is refused by name, and kept", async ({ page }) => {
  await openPlayground(page);
  await pasteSource(page, `# ${"x".repeat(997)}\n`.repeat(12_000));
  await expect(page.getByRole("alert").filter({ hasText: /limit/ })).toContainText(/MB/);
  await editor(page).press("ControlOrMeta+z");
  await expect(outcome(page)).toContainText("Raises TypeError");
});
