import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { commandLine, expect, expectAccessible, siteURL, test } from "./harness";
import {
  button,
  dropFiles,
  openingSource,
  openPlayground,
  pasteSource,
  refusal,
  sourceText,
} from "./playground";
import { choice, comparison, offered, shareLink, verdict, wideSource } from "./review";

const part = (page: Page, name: string) => comparison(page).getByRole("region", { name });
const broken = (page: Page) => part(page, "Worked before, fails now");

const repairedSource = `cimport cython\n${openingSource}`.replace(
  "    def __init__",
  "    @cython.annotation_typing(False)\n    def __init__",
);

const tidyUp = `--- a/src/memory.pyx
+++ b/src/memory.pyx
@@ -23,4 +23,4 @@ cdef class Pool:
     cdef readonly size_t max_size

-    def __init__(self, int device, options: PoolOptions | dict[str, object] | None = None):
+    def __init__(self, int device, options: PoolOptions | None = None):
         cdef PoolOptions opts = check_or_create_options(PoolOptions, options)
`;

test("the tidy-up breaks callers from 3.1, and its link opens on that", async ({
  page,
  freshPage,
}) => {
  await openPlayground(page);
  await button(page, "Compare").click();
  await page.getByRole("textbox", { name: "Old version of pool.pyx" }).fill(wideSource);
  await expect(verdict(page)).toHaveText("Breaks callers on Cython 3.3");
  await expect(broken(page).getByRole("group", { name: "Before" })).toContainText("Returns");
  await expect(broken(page).getByRole("group", { name: "After" })).toContainText(refusal);
  await expect(part(page, "The stub's diff").locator(".diff")).toContainText("dict[str, object]");
  await expect(comparison(page)).toContainText("breaking from 3.1");
  await expectAccessible(page);

  await button(comparison(page), "3.0: harmless").click();
  await expect(verdict(page)).toHaveText("Harmless on Cython 3.0");
  await choice(page, "Cython release", "3.1").check();
  const recipient = await freshPage({ colorScheme: "dark" });
  await recipient.goto(await shareLink(page));
  await expect(verdict(recipient)).toHaveText("Breaks callers on Cython 3.1");
  await expectAccessible(recipient);

  await button(recipient, "Share").click();
  await choice(recipient, "Share as", "Review comment").check();
  expect(await offered(recipient, "Comment")).toMatch(/Breaks callers on Cython 3\.1.*#v1\./s);

  await button(comparison(page), "Swap").click();
  await expect(part(page, "Failed before, works now")).toContainText("now takes");
  expect(await sourceText(page)).toBe(wideSource);
});

test("an edit under an unchanged stub is called out, and closing loses nothing", async ({
  page,
}) => {
  await openPlayground(page);
  await button(page, "Compare").click();
  await expect(verdict(page)).toHaveText(/^Harmless/);
  await pasteSource(page, repairedSource);
  await expect(verdict(page)).toHaveText(/^Breaks no caller/);
  await expect(comparison(page)).toContainText("under an unchanged stub in Pool.__init__");

  await button(page, "Close the comparison").click();
  await expect(comparison(page)).toBeHidden();
  await button(page, "Compare").click();
  await expect(verdict(page)).toHaveText(/^Breaks no caller/);
});

test("two releases of one source show a value that arrives changed", async ({ page }) => {
  await openPlayground(page);
  await pasteSource(page, "def f(x: bool):\n    return x\n");
  await button(page, "Compare").click();
  await choice(page, "What to compare", "Two releases").check();
  await choice(page, "Release before", "3.1").check();
  await expect(verdict(page)).toHaveText("Changes values from Cython 3.1 to 3.3");
  await expect(part(page, "Comes out changed")).toContainText(/arrives as (True|False)/);

  await pasteSource(page, openingSource);
  await choice(page, "Release before", "3.0").check();
  await expect(broken(page)).toContainText(refusal);
  await page.reload();
  await expect(verdict(page)).toHaveText("Breaks callers from Cython 3.0 to 3.3");
});

test("a diff says what it cannot resolve, until the file is added", async ({ page }) => {
  await openPlayground(page);
  await pasteSource(page, tidyUp);
  await button(page, "Show what it changes").click();
  await expect(verdict(page)).toHaveText("Breaks callers on Cython 3.3");
  await expect(part(page, "Not resolved")).toContainText("PoolOptions is not defined");
  await expectAccessible(page);

  await button(page, "Add the whole memory.pyx").click();
  await pasteSource(page, wideSource);
  await expect(part(page, "Not resolved")).toBeHidden();
  await expect(broken(page).getByRole("group", { name: "Before" })).toContainText("Returns");

  await page.getByRole("textbox", { name: "Unified diff" }).fill("no diff");
  await expect(comparison(page).getByRole("alert")).toContainText("not a unified diff");
  await expect(verdict(page)).toBeHidden();
});

test("a file added during a comparison serves both sides", async ({ page }) => {
  const source = (hint: string) => `from opts cimport Options\ndef f(o: ${hint}):\n    return 1\n`;
  await openPlayground(page);
  await pasteSource(page, source("Options | dict"));
  await button(page, "Compare").click();
  await pasteSource(page, source("Options"));
  await expect(part(page, "Not resolved")).toContainText("opts");
  await dropFiles(page, { "opts.pxd": "cdef class Options:\n    pass\n" });
  await expect(part(page, "Not resolved")).toBeHidden();
  await expect(broken(page)).toContainText("expected opts.Options, got dict");
});

test("diff --since fails on the tidy-up, passes on the repair, and links to both", async ({
  page,
}, info) => {
  const cwd = info.outputPath("repository");
  mkdirSync(cwd);
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=", ...args], { cwd, env });
  const commit = (source: string) => {
    writeFileSync(join(cwd, "pool.pyx"), source);
    git("add", ".");
    git("commit", "--message", "Change the pool");
  };
  const review = async (since: string, status: number) => {
    const args = ["diff", "--since", since, "--format", "markdown", "--base", siteURL];
    const run = spawnSync(commandLine(), args, { cwd, env, encoding: "utf8" });
    expect(run.status, run.stdout + run.stderr).toBe(status);
    await page.goto(/\]\((http.*)\)/.exec(run.stdout)?.[1] ?? "no link");
  };
  git("init", "--quiet");
  commit(wideSource);
  commit(openingSource);
  await review("HEAD~1", 1);
  await expect(broken(page)).toContainText(refusal);
  commit(repairedSource);
  await review("HEAD~1", 0);
  await expect(verdict(page)).toHaveText(/^Breaks no caller/);
});
