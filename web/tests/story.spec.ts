// The story that the playground opens on, from broken to fixed.
import { expect, expectAccessible, test } from "./harness";
import {
  button,
  editor,
  openingSource,
  openPlayground,
  outcome,
  pane,
  refusal,
  settled,
  sourceText,
} from "./playground";

test("the whole story is in view before the analyzer or the editor arrives", async ({ page }) => {
  await page.route(/\.wasm$|\/editor-/, () => {});
  await page.goto("./", { waitUntil: "commit" });
  const fix = pane(page, "Fix");
  await expect(outcome(page)).toContainText(refusal);
  for (const part of [
    pane(page, "Source").getByText("def __init__(self, int device"),
    outcome(page),
    page.locator(".steps").getByText("check_or_create_options").first(),
    pane(page, "Stub").getByText("def __init__"),
    fix.locator("ins", { hasText: "@cython.annotation_typing(False)" }),
    button(fix, "Apply fix"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("one click flips the verdict and keeps the stub, and undo brings it back", async ({
  page,
}) => {
  await openPlayground(page);
  const stub = page.locator(".stub-line code.code-line");
  const before = await stub.allTextContents();

  await button(page, "Apply fix").click();
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
  await expect(pane(page, "Fix")).toContainText("No fix needed");
  await expect(page.locator(".cm-patched").last()).toHaveText("@cython.annotation_typing(False)");
  expect(await stub.allTextContents()).toEqual(before);

  await button(page, "Undo").click();
  await expect(outcome(page)).toContainText(refusal);
  expect(await sourceText(page)).toBe(openingSource);

  await editor(page).press("ControlOrMeta+y");
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
  await editor(page).press("ControlOrMeta+z");
  await expect(outcome(page)).toContainText(refusal);
});

test("the story can be run by keyboard alone", async ({ page }) => {
  await openPlayground(page);
  const apply = button(page, "Apply fix");
  for (let presses = 0; !(await apply.evaluate((it) => it.matches(":focus"))); presses++) {
    expect(presses).toBeLessThan(80);
    if (await editor(page).evaluate((it) => it.matches(":focus")))
      await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
  await expect(button(page, "Undo")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(outcome(page)).toContainText(refusal);
  expect(await sourceText(page)).toBe(openingSource);
});

test("the release and the build's directive each change the verdict", async ({ page }) => {
  await openPlayground(page);
  const strip = page.locator(".call .spread-cell");
  await expect(strip).toHaveCount(5);
  await strip.filter({ hasText: "3.0" }).click();
  await expect(page.getByRole("radio", { name: "3.0" })).toBeChecked();
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");

  await page.getByRole("radio", { name: "3.1" }).check();
  await expect(outcome(page)).toContainText(refusal);
  await page.getByRole("switch", { name: "annotation_typing" }).uncheck();
  await expect(outcome(page)).toHaveAttribute("data-outcome", "returns");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openPlayground(page);
    await expectAccessible(page);
    await button(page, /^options PoolOptions/).click();
    await button(page, "Other ways to fix it").click();
    await button(page, "Examples").click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await button(page, "Table of values").click();
    await expect(page.getByRole("table")).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await button(page, "Apply fix").first().click();
    await settled(page);
    await expectAccessible(page);
  });
}

test("a chosen theme outlasts a reload", async ({ page }) => {
  await openPlayground(page);
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("on a phone the panes stack, and the fix shows its effect where it is pressed", async ({
  freshPage,
}) => {
  const page = await freshPage({
    viewport: { width: 360, height: 740 },
    isMobile: true,
    hasTouch: true,
  });
  await openPlayground(page);
  let bottom = 0;
  for (const name of ["Source", "Call boundary", "Stub", "Fix"] as const) {
    const box = await pane(page, name).boundingBox();
    expect(box.y).toBeGreaterThan(bottom);
    bottom = box.y + box.height;
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expect(page.locator(".cm-problem")).toBeInViewport();
  await expectAccessible(page);

  await button(page, "Apply fix").tap();
  await expect(page.locator(".applied")).toContainText(/returns/i);
  await expect(button(page, "Undo")).toBeInViewport();
});
