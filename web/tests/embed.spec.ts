// Embeds on a hand-written host page, which has an origin of its own.
import type { FrameLocator, Page } from "@playwright/test";
import { encodeLink } from "../src/review/link";
import { stateOf } from "../src/state/store";
import { expect, expectAccessible, siteURL } from "./harness";
import { htmlPage, relay, test } from "./servers";

const source = "def f(x: int):\n    return x\n";
const loader = (site = siteURL) => `<script src="${site}embed.js" defer></script>`;
const block = (options = "") =>
  `<pre class="pyxlens" data-calls="f(1.5)" ${options}>${source}</pre>`;
const spacer = '<div style="height: 4000px"></div>';

const demo = (page: Page, at = 0) => page.locator("iframe").nth(at).contentFrame();
const outcome = (frame: FrameLocator) => frame.locator(".outcome").first();

test("a marked block becomes a demo as tall as its content, with its options", async ({
  page,
  serve,
}) => {
  const options = 'data-release="3.1" data-panes="source boundary" data-readonly data-theme="dark"';
  await page.goto(await serve(htmlPage(loader() + loader() + block(options))));
  const frame = demo(page);
  await expect(outcome(frame)).toContainText("TypeError");
  await expect(page.locator("iframe")).toHaveCount(1);
  await expect(page.locator("pre")).toBeHidden();
  await expect(frame.locator(".pane")).toHaveCount(2);
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
  await frame.locator(".cm-content").click();
  await page.keyboard.type("typed");
  await expect(frame.locator(".cm-content")).not.toContainText("typed");

  for (const width of [700, 360]) {
    await page.setViewportSize({ width, height: 900 });
    const overflow = () =>
      frame
        .locator("main")
        .evaluate((main) => [
          Math.ceil(main.getBoundingClientRect().height) - innerHeight,
          document.documentElement.scrollWidth - innerWidth,
        ]);
    await expect.poll(overflow).toEqual([0, 0]);
  }
});

test("an edited demo opens in the playground as it stands", async ({ page, context, serve }) => {
  await page.goto(await serve(htmlPage(loader() + block())));
  const frame = demo(page);
  await expect(outcome(frame)).toContainText("Returns 1");
  await frame.locator(".cm-content").fill(source.replace("int", "str"));
  await expect(outcome(frame)).toContainText("expected str, got float");
  const opened = context.waitForEvent("page");
  await frame.getByRole("link", { name: "Open in playground" }).click();
  await expect((await opened).locator(".outcome").first()).toContainText("expected str, got float");

  await frame.getByRole("button", { name: "Reset" }).click();
  await expect(outcome(frame)).toContainText("Returns 1");
});

test("the block stays code without JavaScript, or without the analyzer", async ({
  page,
  freshPage,
  serve,
  guard,
}) => {
  const plain = await freshPage({ javaScriptEnabled: false });
  await plain.goto(await serve(htmlPage(loader() + block())));
  await expect(plain.locator("pre")).toBeVisible();
  await expect(plain.locator("iframe")).toHaveCount(0);

  guard.allowError(/503/);
  const site = await serve((request, response) =>
    request.url.endsWith(".wasm") ? response.writeHead(503).end() : relay(request.url, response),
  );
  await page.goto(await serve(htmlPage(loader(site) + block())));
  await expect(demo(page).locator(".banner")).toContainText("could not be downloaded");
  await expect(page.locator("pre")).toBeVisible();
  await expect(page.locator("iframe")).toBeHidden();
});

test("a slip in the options is named", async ({ page, serve }) => {
  await page.goto(await serve(htmlPage(loader() + block('data-panes="stubs"'))));
  await expect(demo(page).getByRole("alert")).toContainText("There is no pane stubs");
});

test("nothing loads until a demo is near, and ten download the WASM once", async ({
  page,
  serve,
}) => {
  const requested: string[] = [];
  const site = await serve((request, response) => {
    requested.push(request.url);
    return relay(request.url, response);
  });
  const ten = block('data-panes="boundary"').repeat(10);
  await page.goto(await serve(htmlPage(loader(site) + spacer + ten)), { waitUntil: "networkidle" });
  expect(requested).toEqual(["/embed.js"]);

  await page.locator("pre").first().scrollIntoViewIfNeeded();
  await expect(page.locator("iframe")).toHaveCount(10);
  for (let at = 0; at < 10; at++) await expect(outcome(demo(page, at))).toContainText("Returns 1");
  expect(requested.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

test("a demo takes neither focus nor scroll, and works with storage denied", async ({
  page,
  serve,
}) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          console.error(`${name} was touched`);
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  const above = '<input autofocus aria-label="Search"><div style="height: 1000px"></div>';
  await page.goto(await serve(htmlPage(loader() + above + block() + spacer)));
  await expect(demo(page).locator(".cm-content")).toBeVisible();
  await expect(page.locator("iframe")).toBeVisible();
  await expect(page.getByLabel("Search")).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await demo(page).locator(".cm-content").fill(source.replace("int", "str"));
  await expect(outcome(demo(page))).toContainText("TypeError");
});

test("the frame and the host ignore messages from any other window", async ({ page, serve }) => {
  await page.goto(await serve(htmlPage(loader() + block() + block())));
  await expect(page.locator("iframe:visible")).toHaveCount(2);
  const [first, second] = [demo(page, 0), demo(page, 1)];
  // Listeners run in order, so this one sees each message after the product's own.
  const nextMessage = () =>
    void addEventListener("message", ({ data }) => {
      if (data.stray) document.body.dataset.heard = "yes";
    });
  await page.evaluate(nextMessage);
  await first.locator("body").evaluate(nextMessage);

  await page.evaluate(() => postMessage({ pyxlens: "height", height: 7, stray: true }, "*"));
  await second.locator("body").evaluate(() => {
    parent.frames[0].postMessage({ pyxlens: "theme", theme: "dark", stray: true }, "*");
  });
  await expect(page.locator("body")).toHaveAttribute("data-heard");
  await expect(first.locator("body")).toHaveAttribute("data-heard");
  expect((await page.locator("iframe").first().boundingBox()).height).toBeGreaterThan(100);
  expect(await first.locator("html").getAttribute("data-theme")).toBe("light");
});

for (const theme of ["light", "dark"]) {
  test(`a plain iframe works, and is accessible in the ${theme} theme`, async ({ page, serve }) => {
    const workspace = { files: [{ name: "m.pyx", text: source }], release: "3.1" };
    const address = `${siteURL}embed.html?theme=${theme}${await encodeLink(stateOf(workspace, ["f(1.5)"]))}`;
    await page.goto(
      await serve(htmlPage(`<iframe src="${address}" width="700" height="700"></iframe>`)),
    );
    await expect(outcome(demo(page))).toContainText("TypeError");

    await page.setViewportSize({ width: 700, height: 900 });
    await page.goto(address);
    await expect(page.locator(".outcome").first()).toContainText("TypeError");
    await expect(page.locator("html")).toHaveAttribute("data-theme", theme);
    await expectAccessible(page);
  });
}

test("an iframe with a cut link says so", async ({ page }) => {
  const link = await encodeLink(
    stateOf({ files: [{ name: "m.pyx", text: source }], release: "3.1" }),
  );
  await page.goto(`embed.html${link.slice(0, 40)}`);
  await expect(page.getByRole("alert")).toContainText("This demo cannot be shown");
});
