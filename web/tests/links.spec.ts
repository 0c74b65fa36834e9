import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { decodeLink, encodeLink } from "../src/review/link";
import { olderSide } from "../src/review/sides";
import { commandLine, corpusFile, expect, expectAccessible, siteURL, test } from "./harness";
import {
  button,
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
import { choice, frozen, frozenLinks, offered, shareDialog, shareLink, typeAtEnd } from "./review";

const explanations: Record<string, RegExp> = {
  truncated: /cut short/,
  damaged: /is damaged/,
  newer: /newer format/,
};

test("the page's codec reads every frozen link as Go does, and writes it again", async () => {
  for (const { name, link, state } of frozenLinks.filter(({ state }) => state)) {
    const read = await decodeLink(link);
    const { workspace, comparison } = read;
    const before = comparison?.before && olderSide(workspace, comparison.before);
    expect({ ...read, comparison: before ? { before } : comparison }, name).toEqual(state);
    expect(await decodeLink(await encodeLink(read)), name).toEqual(read);
  }
});

test("a frozen link opens on its release, its call and its finding", async ({ page }) => {
  await openPlayground(page, `./${frozen("the story")}`);
  await expect(choice(page, "Cython release", "3.1")).toBeChecked();
  await expect(outcome(page)).toContainText(refusal);
  await expect(pane(page, "Fix")).toContainText("annotation_typing(False)");
});

test("the recipient sees what the sender saw, and no request carries it", async ({
  page,
  freshPage,
}) => {
  const requests: string[] = [];
  const recipient = await freshPage();
  for (const context of [page.context(), recipient.context()]) {
    context.on("request", async (request) => {
      const { pathname, search } = new URL(request.url());
      requests.push(JSON.stringify([pathname, search, request.postData(), request.headers()]));
    });
  }
  await openPlayground(page);
  const secret = "from secret cimport Secret\n\ndef hidden(s: Secret, n: int):\n    return n\n";
  await pasteSource(page, `${openingSource}\n${secret}`);
  await dropFiles(page, { "extra.pxd": "\uFEFF# größe 🐍\r\ncdef int secret_count\r\n" });
  await choice(page, "Cython release", "3.2").check();
  await page.getByRole("region", { name: "Assumptions" }).getByRole("radio").last().check();
  await pane(page, "Fix")
    .getByRole("radio", { name: /public/i })
    .check();
  await settled(page);

  const link = await shareLink(page);
  await openPlayground(recipient, link);
  for (const name of ["Source", "Call boundary", "Stub", "Fix"] as const) {
    const seen = (await pane(page, name).textContent())?.replace(/Undo$/, "");
    await expect(pane(recipient, name), name).toHaveText(seen ?? "");
  }
  expect(await decodeLink(new URL(link).hash)).toMatchObject({
    activeFile: "extra.pxd",
    workspace: {
      release: "3.2",
      intent: "public",
      assumptions: { "type:secret.Secret": expect.any(String) },
      files: [{}, { text: "\uFEFF# größe 🐍\r\ncdef int secret_count\r\n" }],
    },
  });
  expect(await shareLink(recipient)).toBe(link);
  expect(requests.length).toBeGreaterThan(5);
  expect(requests.join()).not.toMatch(/secret|v1\./i);
});

test("a link never shows the opening example's result", async ({ page }) => {
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("main")?.textContent.includes("PoolOptions")) {
        console.error("the opening example showed");
      }
    }).observe(document, { childList: true, subtree: true });
  });
  await openPlayground(page, `./${frozen("the least")}`);
  await expect(pane(page, "Stub")).toContainText("def f(x: int)");
});

test("the edited example's link is short, and has the text as it is at the click", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPlayground(page);
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("# typed just now");
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await expect(shareDialog(page)).toContainText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.length).toBeLessThan(1000);
  expect((await decodeLink(new URL(link).hash)).workspace.files[0].text).toContain("just now");
  await expectAccessible(page);
});

test("the command line and the page read each other's links", async ({ page }, info) => {
  const pyxlens = (...args: string[]) => execFileSync(commandLine(), args, { encoding: "utf8" });
  const path = info.outputPath("pool.pyx");
  writeFileSync(path, openingSource);
  const call = 'Pool(0, {"max_size": 4})';
  const link = pyxlens("link", "--base", siteURL, "--cython", "3.1", "--call", call, path);
  await openPlayground(page, link.trim());
  expect(await sourceText(page)).toBe(openingSource);
  await expect(choice(page, "Cython release", "3.1")).toBeChecked();
  await expect(outcome(page)).toContainText(refusal);

  await typeAtEnd(page, "def größe(int n): pass");
  const shared = await shareLink(page);
  expect(pyxlens("stub", shared)).toContain("def größe(n: int)");
});

test("a link that does not open says why", async ({ page }) => {
  await openPlayground(page, `./${frozen("cut in half")}`);
  const alert = page.getByRole("alert");
  await expect(alert).toContainText(/cut short.*Below is the opening example instead/);
  const story = frozen("the story");
  const cuts = [5, 6, 7, 8, 300, story.length - 1].map((length) => ({
    name: `${length} characters`,
    link: story.slice(0, length),
    error: "truncated",
  }));
  for (const { name, link, error = "" } of [...cuts, ...frozenLinks.filter(({ error }) => error)]) {
    await button(alert, "Dismiss").click();
    await page.goto(`./${link}`);
    await expect(alert, name).toContainText(explanations[error]);
  }
});

test("a link for a release that the page lacks does not move to another", async ({ page }) => {
  await page.goto(`./${frozen("a release to come")}`);
  await expect(page.getByRole("alert")).toContainText("9.9");
  await expect(pane(page, "Stub")).not.toContainText("def f");
});

test("a link that inflates past the limit is refused on the way", async ({ page }) => {
  await page.addInitScript(() => {
    const { read } = ReadableStreamDefaultReader.prototype;
    ReadableStreamDefaultReader.prototype.read = async function () {
      const result = await read.call(this);
      window.inflated = (window.inflated ?? 0) + (result.value?.length ?? 0);
      return result;
    };
  });
  await page.goto(`./#v1.${deflateRawSync(Buffer.alloc(256 << 20)).toString("base64url")}`);
  await expect(page.getByRole("alert")).toContainText("limit of 16 MiB");
  const inflated = await page.evaluate(() => window.inflated);
  expect(inflated).toBeGreaterThan(16 << 20);
  expect(inflated).toBeLessThan(20 << 20);
});

test("a big file's link is called too long, and one finding of it is short", async ({
  page,
  freshPage,
}) => {
  await openPlayground(page);
  await pasteSource(page, `${corpusFile("sklearn/tree/_tree.pyx")}\n${openingSource}`);
  await button(page, "Share").click();
  await expect(shareDialog(page)).toContainText("too long for Discord and Slack");
  await shareDialog(page).getByRole("switch", { name: "Just this finding" }).check();
  await expect(shareDialog(page)).toContainText("give the same verdict");
  const link = await offered(page, "Link");
  expect(link.length).toBeLessThan(2000);

  const recipient = await freshPage();
  await openPlayground(recipient, link);
  await expect(outcome(recipient)).toContainText(refusal);
  await expect(pane(recipient, "Fix")).toContainText("annotation_typing(False)");
  expect(await sourceText(recipient)).not.toContain("TreeBuilder");
});

test("the review comment keeps the source's markup inside its fence", async ({ page }) => {
  await openPlayground(page);
  await pasteSource(page, openingSource.replace("= None):", "= None):  # ``` </details><img>"));
  await button(page, "Share").click();
  const link = await offered(page, "Link");
  await choice(page, "Share as", "Review comment").check();
  const comment = await offered(page, "Comment");
  expect(comment).toContain(`TypeError: ${refusal}`);
  expect(comment).toMatch(/\n````diff\n(.*\n)*.*``` <\/details><img>\n(.*\n)*````\n/);
  expect(comment).toContain(`](${link})`);

  await choice(page, "Share as", "Embed").check();
  expect(await offered(page, "Snippet")).toContain("&lt;/details&gt;&lt;img&gt;");
  await choice(page, "Embed in", "iframe").check();
  expect(await offered(page, "Snippet")).toContain(new URL(link).hash);
});

test("with the clipboard denied, the text is shown", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await openPlayground(page);
  await button(page, "Share").click();
  const link = await offered(page, "Link");
  await button(page, "Copy link").click();
  await expect(page.getByRole("textbox", { name: "Text to copy" })).toHaveValue(link);
});

test("a link opens and can be shared without the analyzer", async ({ page, guard }) => {
  guard.allowError(/\.wasm/);
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(`./${frozen("the story")}`);
  expect(await sourceText(page)).toContain("cdef class Pool:");
  expect((await decodeLink(new URL(await shareLink(page)).hash)).workspace.release).toBe("3.1");
});
