// Tabs, dropped files, and source as people really save it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./harness";
import {
  button,
  downloaded,
  dropFiles,
  editor,
  openingSource,
  openPlayground,
  outcome,
  pane,
  pasteSource,
  refusal,
  settled,
  sourceText,
} from "./playground";

test.beforeEach(({ page }) => openPlayground(page));

const cimporting = "from shapes cimport Shape\n\ndef draw(shape: Shape):\n    return 1\n";

test("an unresolved cimport is an assumption, to flip or to settle with its file", async ({
  page,
}) => {
  await pasteSource(page, cimporting);
  await page.getByRole("textbox", { name: "New call" }).fill('draw("square")');
  const verdict = button(page, /^shape Shape/).locator(".chip");
  const assumption = page.locator(".assumption", { hasText: "Shape" });
  const assumed = await verdict.textContent();
  await assumption.getByRole("radio", { checked: false }).last().click();
  await expect(verdict).not.toHaveText(assumed);

  await button(assumption, /shapes\.pxd/).click();
  await expect(button(page, "shapes.pxd")).toHaveAttribute("aria-current", "true");
  await pasteSource(page, "cdef class Shape:\n    pass\n");
  await expect(page.locator(".assumption")).toHaveCount(0);
  await expect(outcome(page)).toContainText("expected shapes.Shape, got str");
});

test("files are added, renamed and closed, and each keeps its own undo history", async ({
  page,
}) => {
  await editor(page).pressSequentially("# mine\n");
  await button(page, "Add a file").click();
  await button(page, /^New file/).click();
  const name = page.getByRole("textbox", { name: "File name" });
  await expect(name).toHaveValue("pool.pxd");
  await name.fill("pool.pyx");
  await name.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("already open");
  await name.fill("notes.pxi");
  await name.press("Enter");
  await editor(page).pressSequentially("# kept");

  await button(page, "Close notes.pxi").click();
  await editor(page).press("ControlOrMeta+z");
  expect(await sourceText(page)).not.toBe(`# mine\n${openingSource}`);
  await button(pane(page, "Source"), "Undo").click();
  expect(await sourceText(page)).toBe("# kept");

  await button(page, "pool.pyx").click();
  await button(page, "Rename pool.pyx").click();
  await name.fill("arena.pyx");
  await name.press("Enter");
  await expect(outcome(page)).toContainText("expected arena.PoolOptions");
});

test("a dropped module is analysed with its .pxd, and what cannot be read is named", async ({
  page,
}) => {
  await dropFiles(page, {
    "shapes.pxd": "cdef class Shape:\n    pass\n",
    "canvas.pyx": cimporting,
    "old.pyx": Buffer.from("# caf\xe9\n", "latin1"),
    "photo.png": "",
  });
  await expect(pane(page, "Stub")).toContainText("def draw(shape: Shape)");
  await expect(page.locator(".assumption")).toHaveCount(0);
  await expect(page.getByRole("alert")).toContainText(
    /old\.pyx .* not UTF-8.*photo\.png was not opened/,
  );

  await button(page, "pool.pyx").click();
  await button(page, "Analyse this file").click();
  await expect(outcome(page)).toContainText(refusal);
});

test("a .pyi in a tab is checked for drift", async ({ page }) => {
  await pasteSource(page, "def area(double width, double height): pass\n");
  await dropFiles(page, { "pool.pyi": "def area(width: float): ...\n" });
  await expect(page.locator(".finding").first()).toContainText("area");
});

test("with a BOM, CRLF and emoji, marks and fixes land in place and line ends stay", async ({
  page,
}, info) => {
  const saved = `\uFEFF# 🎉🎉 naïve 变量\n${openingSource}`.replaceAll("\n", "\r\n");
  await dropFiles(page, { "pool.pyx": saved });
  await expect(page.locator(".cm-line").first()).toContainText("🎉🎉");
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.type("# typed\n");
  await settled(page);
  await expect(outcome(page)).toContainText(refusal);
  const marked = (await page.locator(".cm-lintRange-error").allTextContents()).join("");
  expect(marked).toMatch(/^(options: )?PoolOptions \| None( = None)?$/);

  await button(page, "Patch, test and rule").click();
  const patch = await downloaded(button(page.getByRole("dialog"), "Download"));
  const file = info.outputPath("pool.pyx");
  writeFileSync(file, saved.replace("\uFEFF", "\uFEFF# typed\r\n"));
  execFileSync("git", ["init", "-q"], { cwd: info.outputPath() });
  execFileSync("git", ["apply", "--whitespace=nowarn"], {
    cwd: info.outputPath(),
    input: patch.text,
  });
  const patched = readFileSync(file, "utf8");
  expect(patched).toContain("    @cython.annotation_typing(False)\r\n    def __init__");
  expect(patched).not.toMatch(/[^\r]\n/);

  await page.keyboard.press("Escape");
  await button(page, "Apply fix").click();
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
  expect(await sourceText(page)).toBe(patched.slice(1).replaceAll("\r\n", "\n"));
});

test("markup in names, docstrings and calls stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await dropFiles(page, {
    [`${markup}.pyx`]: `def f(text: "${markup}" = "${markup}"):\n    """${markup}"""\n    return text\n`,
  });
  await expect(pane(page, "Stub")).toContainText("def f(");
  await page.getByRole("textbox", { name: "New call" }).fill(`f("${markup}")`);
  for (const name of ["Source", "Call boundary", "Stub"] as const) {
    await expect(pane(page, name)).toContainText(markup);
  }
  await expect(outcome(page)).toContainText(markup);
  await expect(page.locator("main img:not(.cm-widgetBuffer)")).toHaveCount(0);
});
