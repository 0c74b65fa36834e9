// Each feature through the page's worker, and how the page holds up under typing.
import { siteURL } from "../tests/harness";
import { editor, openPlayground, pasteSource, settled } from "../tests/playground";
import { htmlPage, test } from "../tests/servers";
import * as m from "./measure";

function features({ main, files, call }: m.Subject, n: number, parameter: string) {
  const workspace = m.workspaceOf(main, m.edited({ main, files, call }, n));
  const before = m.workspaceOf(main, files);
  return {
    "Try a call, on five releases": { ask: "calls", workspace, calls: [call] },
    "A parameter's table of values": { ask: "values", workspace, parameter },
    "Fix all": { ask: "fix-all", workspace },
    "Patch, test and guideline": { ask: "takeaway", workspace },
    "Compare two versions": { ask: "compare", workspace, before },
    "Compare two releases": { ask: "compare", workspace, before: { ...workspace, release: "3.0" } },
    "Review comment": { ask: "comment", workspace, link: "./" },
    "Share just this finding": { ask: "excerpt", workspace },
  };
}

test("features", async ({ page }) => {
  await openPlayground(page);
  m.header("Request to report", "The example", "2,000 real lines");
  for (const name of Object.keys(features(m.example, 0, ""))) {
    const time = async (subject: m.Subject, parameter: string) => {
      const requests = Array.from({ length: 15 }, (_, n) => features(subject, n, parameter)[name]);
      return m.ms(m.median(await m.timeRequests(page, requests)));
    };
    m.row(
      name,
      await time(m.example, "Pool.__init__:options"),
      await time(m.large, "Tree.__cinit__:n_classes"),
    );
  }
});

test("scale", async ({ page }) => {
  await openPlayground(page);
  m.header("Request to report", "200 classes", "2,000 classes", "Time");
  for (const [name, ask, kind] of [
    ["Panes, no error", "panes", "sound"],
    ["Panes, an error in each class", "panes", "broken"],
    ["Fix all", "fix-all", "broken"],
  ]) {
    const time = async (classes: number) => {
      const workspace = m.workspaceOf("m.pyx", { "m.pyx": m.input(`${kind}${classes}.pyx`) });
      return m.median(await m.timeRequests(page, Array(5).fill({ ask, workspace })));
    };
    const [small, large] = [await time(200), await time(2000)];
    m.row(name, m.ms(small), m.ms(large), m.times(large / small));
  }
});

test("an embed", async ({ browser, serve }) => {
  const block = `<pre class="pyxlens" data-calls="Pool(0, {})">${m.input("pool.pyx")}</pre>`;
  const host = await serve(htmlPage(`<script src="${siteURL}embed.js" defer></script>${block}`));
  const once = () =>
    m.cold(browser, async (page) => {
      await m.watchForOutcome(page);
      await page.goto(host);
      const began = await page.evaluate(() => performance.timeOrigin);
      const frame = page.locator("iframe").contentFrame();
      await frame.locator(".outcome").first().waitFor();
      return (
        (await frame
          .locator("html")
          .evaluate(async () => performance.timeOrigin + (await window.shown))) - began
      );
    });
  m.header("Embed", "Time");
  m.row("Host page to result, cold", m.ms(m.median(await m.repeat(5, once))));
});

test("typing in 2,000 real lines", async ({ page }) => {
  await openPlayground(page);
  await pasteSource(page, `${m.large.files[m.large.main]}\ndef typed(x: int, y`);
  await page.keyboard.type("): pass");
  for (let i = 0; i < "): pass".length; i++) await editor(page).press("ArrowLeft");
  await settled(page);
  await page.evaluate(() => {
    window.repaints = [];
    window.longest = 0;
    const results = document.querySelector(".results");
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => {
      if (results.ariaBusy !== "false") return;
      requestAnimationFrame(() =>
        setTimeout(() => window.repaints.push(performance.now() - pressed)),
      );
    }).observe(results, { attributeFilter: ["aria-busy"] });
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        window.longest = Math.max(window.longest, duration);
    }).observe({ type: "longtask" });
  });
  for (let i = 0; i < 100; i++) {
    await page.keyboard.press(i % 10 < 5 ? "a" : "Backspace");
    await page.waitForTimeout(200);
  }
  const { repaints, longest } = await page.evaluate(() => ({ repaints, longest }));
  m.header("Typing in 2,000 real lines", "Time");
  m.row("Key to repainted panes, median", m.ms(m.median(repaints)));
  m.row("Key to repainted panes, 95th percentile", m.ms(m.percentile(repaints, 0.95)));
  m.row("Longest task on the page's thread", longest ? m.ms(longest) : "under 50 ms");
});

test("2,000 edits in a row", async ({ page }) => {
  // The worker keeps its instance to itself, so its script is given a prelude.
  await page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    const prelude = `{const real = WebAssembly.instantiate;
      WebAssembly.instantiate = async (...args) => (self.instance = await real(...args));}`;
    await route.fulfill({ response, body: prelude + (await response.text()) });
  });
  await openPlayground(page);
  await pasteSource(page, `${m.large.files[m.large.main]}\n# `);
  const session = await page.context().newCDPSession(page);
  m.header("Edits of 2,000 real lines", "WASM memory", "Page's heap");
  for (let edit = 1; edit <= 2000; edit++) {
    await page.keyboard.press(edit % 20 < 10 ? "a" : "b");
    await page.waitForFunction(() => document.querySelector(".results").ariaBusy === "false");
    if (edit % 500 > 0) continue;
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    const wasm = await page
      .workers()
      .at(-1)
      .evaluate(() => self.instance.exports.mem.buffer.byteLength);
    m.row(String(edit), `${(wasm / 1e6).toFixed(0)} MB`, `${(usedSize / 1e6).toFixed(0)} MB`);
  }
});
