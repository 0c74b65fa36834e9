import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, repository, test } from "./harness";

const tour = join(repository, "playground/examples/tour");
const lessons = readdirSync(tour).sort();
const progress = (page: Page) => page.locator("#goals").getByRole("status");
const editor = (page: Page) => page.locator(".cm-content");

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    // Escape lets Tab leave the editor.
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${target}`);
}

async function predict(page: Page, lesson: string) {
  await page.goto(`tour/${lesson}.html`);
  await page.getByRole("radio").first().check();
  await page.getByRole("button", { name: "Check my prediction" }).click();
}

async function rewrite(page: Page, source: string) {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

test("the whole tour can be taken by keyboard", async ({ page }) => {
  test.slow();
  await page.goto("tour/");
  await tabTo(page, page.getByRole("link", { name: "Start the tour" }));
  await page.keyboard.press("Enter");

  for (const lesson of lessons) {
    await expect(page).toHaveURL(`tour/${lesson.replace(/^\d+-/, "")}.html`);
    await page.waitForLoadState();
    await expect(page.locator("#verdict"), "no result shows before the prediction").toBeHidden();
    await expect(page.locator("#workbench")).toBeEmpty();
    const { answer } = JSON.parse(await page.locator("#lesson").textContent());
    await tabTo(page, page.getByRole("radio").first());
    await page.keyboard.press("Space");
    for (let choice = 1; choice < answer; choice++) await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.locator("#verdict")).toBeFocused();
    await expect(page.locator("#verdict")).toContainText("Right.");
    await expect(progress(page), `${lesson} starts unsolved`).toHaveText(/\d of \d goals met/);

    const [changed] = readdirSync(join(tour, lesson, "solution"));
    await tabTo(page, editor(page));
    await rewrite(page, readFileSync(join(tour, lesson, "solution", changed), "utf8"));
    await expect(progress(page), `${lesson} is solved`).toHaveText("Solved.");
    await tabTo(page, page.locator("#next"));
    await page.keyboard.press("Enter");
  }

  await expect(page).toHaveURL("./");
  await page.goto("tour/");
  await expect(page.locator("#tally")).toHaveText(`${lessons.length} of ${lessons.length} done`);
});

test("a task is judged by behaviour, and work survives a reload", async ({ page }) => {
  await predict(page, "annotations-are-checks");
  await expect(page.locator("#verdict")).toContainText("Not quite. It raises TypeError");
  const device = "cdef class Device:\n    pass\n\n";

  await rewrite(page, `${device}def close_stream(device: str):\n    return "closed"\n`);
  await expect(progress(page)).toHaveText("0 of 2 goals met");
  await expect(page.locator("#goals")).toContainText("TypeError");
  await rewrite(page, `${device}def close_stream(Device other):\n    return "closed"\n`);
  await expect(progress(page)).toHaveText("Solved.");

  await page.reload();
  await expect(editor(page)).toContainText("Device other");
  await page.getByRole("button", { name: "Reset the source" }).click();
  await expect(progress(page)).toHaveText("1 of 2 goals met");
  await page.goto("tour/");
  await page.getByRole("link", { name: "Continue the tour" }).click();
  await expect(page).toHaveURL("tour/options-helper.html");
});

test("the build's switch solves nothing, and the solution's button does", async ({ page }) => {
  await predict(page, "the-directive");
  await page.getByRole("switch", { name: /annotation_typing/ }).click();
  await expect(page.locator(".results")).toHaveAttribute("aria-busy", "false");
  await expect(progress(page)).toHaveText("2 of 3 goals met");
  await page.getByText("Solution", { exact: true }).click();
  await page.getByRole("button", { name: "Apply the solution" }).click();
  await expect(progress(page)).toHaveText("Solved.");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`a lesson under way is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await predict(page, "upgrading-cython");
    await page.getByText("Solution", { exact: true }).click();
    await expect(progress(page)).toHaveText("2 of 3 goals met");
    await expectAccessible(page);
  });
}
