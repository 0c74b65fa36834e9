import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./harness";
import { button, editor, openingSource, openPlayground, sourceText } from "./playground";
import { choice, frozen, typeAtEnd } from "./review";

const shows = (page: Page, text: string | RegExp) => expect(editor(page)).toContainText(text);
const drafts = (page: Page) => page.getByRole("dialog", { name: "Drafts" }).getByRole("listitem");
const entries = (page: Page) => page.evaluate(() => history.length);

test("a draft survives a reload at once after a keystroke", async ({ page }) => {
  await openPlayground(page);
  await choice(page, "Cython release", "3.0").check();
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await page.reload();
  expect(await sourceText(page)).toBe(`${openingSource}# mine`);
  await expect(choice(page, "Cython release", "3.0")).toBeChecked();
});

test("a new visit offers the last draft", async ({ page, context }) => {
  await openPlayground(page);
  await typeAtEnd(page, "# mine");
  await page.goto("about:blank");
  const later = await context.newPage();
  await openPlayground(later);
  expect(await sourceText(later)).toBe(openingSource);
  await button(later, "Open the draft").click();
  await shows(later, "# mine");
});

test("two tabs keep their own work, even from one draft", async ({ page, context }) => {
  await openPlayground(page);
  await typeAtEnd(page, "# both");
  await page.reload();
  const other = await context.newPage();
  await openPlayground(other);
  await button(other, "Open the draft").click();
  await typeAtEnd(other, " second");
  await other.reload();
  await page.reload();
  expect(await sourceText(page)).toBe(`${openingSource}# both`);
  await typeAtEnd(page, " first");
  await page.reload();
  await other.reload();
  expect(await sourceText(page)).toBe(`${openingSource}# both first`);
  expect(await sourceText(other)).toBe(`${openingSource}# both second`);
});

test("a link or an example leaves the draft recoverable", async ({ page }) => {
  await openPlayground(page);
  await typeAtEnd(page, "# mine");
  await page.goto(`./${frozen("the least")}`);
  await shows(page, "def f(x: int)");
  await button(page, "Open the draft").click();
  await shows(page, "# mine");

  await typeAtEnd(page, " too");
  await button(page, "Examples").click();
  await page.locator(".menu-item").last().click();
  await expect(editor(page)).not.toContainText("# mine");
  await expect(page).toHaveURL(/#v1\./);
  await page.reload();
  await button(page, "Drafts").click();
  await expect(drafts(page)).toHaveCount(1);
  await expectAccessible(page);
  await button(page, /^Delete the draft/).click();
  await button(page, /^Restore the draft/).click();
  await drafts(page).getByRole("button").first().click();
  await shows(page, "# mine too");
});

test("back, forward and a changed fragment work, and typing adds one entry", async ({ page }) => {
  await openPlayground(page, `./${frozen("the least")}`);
  const before = await entries(page);
  await typeAtEnd(page, "# a good many keystrokes");
  expect(await entries(page)).toBe(before + 1);
  expect(new URL(page.url()).hash).toBe("");

  await page.goto(`./${frozen("the story")}`);
  await shows(page, "cdef class Pool");
  await page.goBack();
  await shows(page, "many keystrokes");
  await page.goBack();
  await expect(editor(page)).not.toContainText("many keystrokes");
  await shows(page, "def f(x: int)");
  await page.goForward();
  await shows(page, "many keystrokes");
});

test("a jump within the page changes neither the work nor its address", async ({ page }) => {
  await openPlayground(page, `./${frozen("the least")}`);
  const address = page.url();
  await page.goto("./#main");
  await expect(page).toHaveURL(address);
  await page.reload();
  await shows(page, "def f(x: int)");
});

test("a frozen draft opens, and one in a newer format is left alone", async ({ page }) => {
  const items = {
    "pyxlens.draft.a":
      '{"v":1,"saved":1798900000000,"document":{"cython":"3.1","files":[["old.pyx","# frozen"]]}}',
    "pyxlens.draft.b": '{"v":2}',
  };
  await openPlayground(page);
  await page.evaluate((items) => Object.assign(localStorage, items), items);
  await page.reload();
  await button(page, "Open the draft").click();
  await shows(page, "# frozen");
  await expect(choice(page, "Cython release", "3.1")).toBeChecked();
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(items);
});

test("with storage denied the page says so, keeps the work, and asks before leaving", async ({
  page,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    });
  });
  await openPlayground(page);
  await typeAtEnd(page, "# mine");
  await expect(page.getByText("will not survive a reload")).toBeVisible();
  await page.goto(`./${frozen("the least")}`);
  await shows(page, "def f(x: int)");
  await page.goBack();
  await shows(page, "# mine");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});
