// What each pane offers beyond the opening story.
import { corpusFile, expect, expectAccessible, test } from "./harness";
import {
  button,
  downloaded,
  editor,
  openingSource,
  openPlayground,
  outcome,
  pane,
  pasteSource,
  settled,
  sourceText,
} from "./playground";

test.beforeEach(({ page }) => openPlayground(page));

test("a real file of over 1,000 lines fills all three panes", async ({ page }) => {
  const source = corpusFile("sklearn/tree/_tree.pyx");
  expect(source.split("\n").length).toBeGreaterThan(1000);
  await pasteSource(page, source);
  const boundary = pane(page, "Call boundary");
  await expect(pane(page, "Stub")).toContainText("class DepthFirstTreeBuilder(TreeBuilder):");
  await expect(pane(page, "Fix").locator(".finding, .all-clear").first()).toBeVisible();
  await expect(boundary).not.toContainText("Pool");

  await boundary.getByRole("searchbox").fill("decision_p");
  await expect(boundary.locator(".callable")).toHaveCount(1);
  await button(boundary.locator(".callable-head"), /^line/).click();
  await expect(page.locator(".cm-linked")).toContainText("decision_path");
  await expect(page.locator(".cm-linked")).toBeInViewport();
  await expect(page.locator(".stub-line[data-lit=true]").first()).toContainText(
    "def decision_path",
  );
  await expect(page.locator(".stub-line[data-lit=true]").first()).toBeInViewport();
  await expectAccessible(page);
});

test("results follow each keystroke, and a half-typed line spoils nothing else", async ({
  page,
}) => {
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("def scale(double by");
  await expect(pane(page, "Fix").locator(".finding", { hasText: "line 29" })).toHaveCount(1);
  await expect(pane(page, "Stub")).toContainText("class PoolOptions");
  await page.keyboard.type("):\nreturn by");
  await expect(pane(page, "Stub")).toContainText("def scale(by: float)");
  expect(await sourceText(page)).toContain("def scale(double by):\n    return by");
});

test("the source, the parameters and the stub follow each other", async ({ page }) => {
  const annotation = page.locator(".cm-problem").getByText("PoolOptions");
  await annotation.hover();
  await expect(page.locator(".cm-verdict")).toContainText("has incorrect type");
  await annotation.click();
  await expect(button(page, /^options PoolOptions/)).toHaveAttribute("aria-expanded", "true");

  await page.locator(".cm-line", { hasText: "return cls(**options)" }).click();
  await expect(page.locator(".stub-line[data-lit=true]").first()).toContainText(
    "def check_or_create_options",
  );
  await page.locator(".stub-line", { hasText: "class Pool:" }).hover();
  await expect(page.locator(".cm-linked")).toHaveText("cdef class Pool:");
});

test("a typed call is answered with its journey and the type checker's view", async ({ page }) => {
  await page.getByRole("textbox", { name: "New call" }).click();
  await page.keyboard.type("Pool(2**40)");
  const call = page.locator(".call").nth(1);
  await expect(call.locator(".outcome")).toContainText("Raises OverflowError");
  await expect(call.locator(".steps")).toContainText("device");
  await expect(call.locator(".checker .toned")).toHaveAttribute("data-tone", "passes");

  await button(page, "Remove call 1").click();
  await expect(outcome(page)).toContainText("OverflowError");
  const suggestion = page.locator(".suggestions .suggestion").first();
  const suggested = await suggestion.getAttribute("title");
  await suggestion.click();
  await expect(page.getByRole("textbox", { name: "Call 1" })).toHaveValue(suggested);
  await expect(page.locator(".call .outcome")).toHaveCount(2);
});

test("a parameter's table of values leads to a call", async ({ page }) => {
  await pasteSource(page, "def f(n: int):\n    return n\n");
  await button(page, /^n int/).click();
  await button(page, "Table of values").click();
  const row = page.getByRole("row").filter({ has: button(page, "1.5") });
  await expect(row).toContainText("becomes 1");
  await expect(row).toContainText("3.0, 3.1: TypeError");
  await button(row, "1.5").click();
  await expect(outcome(page)).toHaveText("Returns 1.");
});

test("a fenced, indented method is analysed, and what it lacks is added with a click", async ({
  page,
}) => {
  await pasteSource(
    page,
    "```cython\n    def resize(self, size: cython.int):\n        return size\n```\n",
  );
  await expect(button(page, /^size cython.int/)).toBeVisible();
  const missing = button(page, "Add the import");
  await missing.click();
  await expect(missing).toHaveCount(0);
  expect(await sourceText(page)).toMatch(/^\s*c?import cython$/m);
});

test("the stub has switches, and is copied and downloaded", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await pasteSource(page, 'def shown():\n    """Words."""\n\ndef _hidden(): pass\n');
  const stub = pane(page, "Stub");
  await expect(stub).toContainText("Words.");
  await expect(stub).not.toContainText("_hidden");
  await button(page, "Stub options").click();
  await page.getByRole("switch", { name: "Private names" }).check();
  await page.getByRole("switch", { name: "Docstrings" }).uncheck();
  await page.keyboard.press("Escape");
  await expect(stub).toContainText("def _hidden()");
  await expect(stub).not.toContainText("Words.");

  const file = await downloaded(button(page, "Download the stub"));
  expect(file).toEqual({ name: "pool.pyi", text: expect.stringContaining("def _hidden()") });
  await button(page, "Copy the stub").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(file.text);
});

test("a public dict widens the union, and the stub with it", async ({ page }) => {
  await pane(page, "Fix").getByRole("radio", { name: "public" }).check();
  await expect(page.locator(".fix ins").first()).toContainText("dict[str, object]");
  await button(page, "Apply fix").click();
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
  await expect(pane(page, "Stub")).toContainText("dict[str, object]");
});

test("a helper that is not pasted is known by a name that the user can add", async ({ page }) => {
  const unseen = openingSource.replace(/cpdef check[\s\S]*?\n\n\n/, "from utils import coerce\n\n");
  await pasteSource(page, unseen.replace("check_or_create_options", "coerce"));
  await expect(pane(page, "Fix")).toContainText("No fix needed");
  await button(page, "Fix options").click();
  const helpers = page.getByRole("textbox", { name: /^Helpers/ });
  await expect(helpers).toHaveValue(/check_or_create_options/);
  await helpers.fill("coerce");
  await expect(page.locator(".tally")).toHaveText("1 error");
  await expect(page.locator(".finding-body")).toContainText("Assumed:");
});

test("fix all mends every problem in one step", async ({ page }) => {
  const resize = `
    def resize(self, options: PoolOptions | None = None):
        cdef PoolOptions opts = check_or_create_options(PoolOptions, options)
        self.max_size = opts.max_size
`;
  await pasteSource(page, openingSource + resize);
  await expect(page.locator(".tally")).toHaveText("2 errors");
  await button(page, "Fix all").click();
  await button(page.getByRole("dialog"), "Apply fix").click();
  await expect(pane(page, "Fix")).toContainText("No fix needed");
  await button(page, "Undo").click();
  await expect(page.locator(".tally")).toHaveText("2 errors");
});

test("a fix is taken away as a patch, a test and a rule", async ({ page }) => {
  await button(page, "Patch, test and rule").click();
  const save = button(page.getByRole("dialog"), "Download");
  expect((await downloaded(save)).text).toContain("+    @cython.annotation_typing(False)\n");
  await page.getByRole("radio", { name: "Regression test" }).check();
  expect(await downloaded(save)).toEqual({
    name: "test_pool.py",
    text: expect.stringContaining("def test_"),
  });
  await page.getByRole("radio", { name: "Contributor rule" }).check();
  await expect(page.getByRole("dialog")).toContainText("annotation_typing");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(button(page, "Patch, test and rule")).toBeFocused();
});

test("every example opens with its call answered, and an empty file invites a paste", async ({
  page,
}) => {
  const items = page.locator(".menu-item");
  await button(page, "Examples").click();
  await items.first().click();
  await expect(pane(page, "Call boundary")).toContainText("Paste a def");
  await button(page, "Examples").click();
  await expect(items.nth(5)).toBeVisible();
  for (let at = (await items.count()) - 1; at > 0; at--) {
    await items.nth(at).click();
    await settled(page);
    await expect(outcome(page)).toHaveAttribute("data-outcome", /returns|raises|crashes/);
    await button(page, "Examples").click();
  }
});
