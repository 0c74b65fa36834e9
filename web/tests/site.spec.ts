// What must be true of every page, and of the reference.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, siteURL } from "./harness";
import { dist, published, staticFiles, test } from "./servers";

const pages = published().filter((path) => path.endsWith(".html"));

// embed.spec.ts checks the embed, which needs a source.
const standalone = pages.filter((path) => path !== "embed.html");

for (const colorScheme of ["light", "dark"] as const) {
  test(`every page is accessible in the ${colorScheme} theme`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    for (const path of standalone) {
      await page.goto(path);
      await expectAccessible(page);
    }
  });
}

test("no page is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const path of standalone) {
    await page.goto(path);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
  }
});

test("every address in every page is relative and leads to a file", () => {
  const base = `${siteURL}docs/`;
  for (const path of pages.filter((path) => path !== "404.html")) {
    const html = readFileSync(join(dist, path), "utf8");
    for (const [, address] of html.matchAll(/ (?:href|src)="([^"#]*)/g)) {
      const target = new URL(address, base + path).href.replace(/\/$/, "/index.html");
      expect(existsSync(join(dist, target.replace(base, ""))), `${address} in ${path}`).toBe(true);
    }
  }
});

test("the site works from a sub-path of a plain static host", async ({ page, serve }) => {
  const base = `${await serve(staticFiles(dist, "/docs/_static/pyxlens/"))}docs/_static/pyxlens/`;
  await page.goto(`${base}reference/annotations.html`);
  await page
    .getByRole("table", { name: "def f(x: dict)" })
    .getByRole("link", { name: "OrderedDict()" })
    .click();
  await expect(page.locator(".outcome").first()).toContainText(
    "expected dict, got collections.OrderedDict",
  );
  await page.getByRole("link", { name: "Tour" }).click();
  await expect(page).toHaveURL(`${base}tour/`);
});

test("the reference and the lessons can be read without JavaScript", async ({ freshPage }) => {
  const page = await freshPage({ javaScriptEnabled: false });
  await page.goto("reference/annotations.html");
  const row = page
    .getByRole("table", { name: "def f(x: int)" })
    .getByRole("row", { name: /^1\.5/ });
  await expect(row.getByRole("cell")).toHaveText(["passes", "TypeError", "becomes 1"]);

  await page.getByRole("link", { name: "rejected-before-conversion" }).click();
  await expect(page.locator(".callout")).toContainText("TypeError");
  await expect(page.locator(".code-keyword", { hasText: "cdef" }).first()).toBeVisible();

  await page.goto("tour/the-tidy-up.html");
  await expect(page.getByText("The answer:")).toBeVisible();
});

test("each rule's page shows its finding, and opens on it in the playground", async ({ page }) => {
  const rules = pages.filter((path) => /^reference\/(?!index|annotations)/.test(path));
  expect(rules).toContain("reference/none-crash.html");
  for (const path of rules) {
    await page.goto(path);
    await expect(page.locator(".callout"), path).toBeVisible();
    await page.getByRole("link", { name: "Open in the playground" }).click();
    await expect(page.locator(`.fix-pane a[href$="${path}"]`).first()).toBeVisible();
  }
});
