// The main flows in a stock Firefox, which Playwright cannot drive and Puppeteer can.
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { extremes, faultsIn } from "./extremes";
import { corpusFile, expect, siteURL, test } from "./harness";
import { refusal } from "./playground";

let firefox: Browser;
let tab: Page;
let errors: unknown[];

test.beforeAll(async () => {
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.PYXLENS_FIREFOX,
    defaultViewport: { width: 1440, height: 900 },
  });
});
test.afterAll(() => firefox.close());

async function openTab(address: string): Promise<Page> {
  const page = await (await firefox.createBrowserContext()).newPage();
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
  await page.waitForSelector(".cm-content");
  return page;
}

test.beforeEach(async () => {
  errors = [];
  tab = await openTab(siteURL);
});
test.afterEach(() => expect(errors).toEqual([]));

const shown = (selector: string) =>
  expect.poll(() => tab.evaluate((it) => document.querySelector(it)?.textContent, selector));
const press = (text: string) => tab.locator(`button::-p-text(${text})`).click();

async function withControl(key: "a" | "c" | "v" | "z") {
  await tab.keyboard.down("Control");
  await tab.keyboard.press(key);
  await tab.keyboard.up("Control");
}

test("Firefox: the story, from broken to fixed and back", async () => {
  await shown(".outcome").toContain(refusal);
  await press("Apply fix");
  await shown(".outcome").toContain("Returns");
  await withControl("z");
  await shown(".outcome").toContain(refusal);

  await press("Patch, test and rule");
  await shown("dialog").toContain("+    @cython.annotation_typing(False)");
  await tab.keyboard.press("Escape");
  await press("3.0");
  await shown(".outcome").toContain("Returns");
});

test("Firefox: typed source and a typed call are answered, and open from the address", async () => {
  await tab.click(".cm-content");
  await withControl("a");
  await tab.keyboard.type("def half(int n):\nreturn n");
  await shown(".stub-listing").toContain("def half(n: int)");
  await tab.type("textarea[aria-label='New call']", "half(None)");
  await shown(".outcome").toContain("Raises TypeError");

  await tab.reload();
  await shown(".stub-listing").toContain("def half(n: int)");
});

test("Firefox: a real file is pasted and fills the panes", async () => {
  await tab.evaluate((text) => {
    const field = document.body.appendChild(document.createElement("textarea"));
    field.value = text;
    field.focus();
    field.select();
  }, corpusFile("sklearn/tree/_tree.pyx"));
  await withControl("c");
  await tab.click(".cm-content");
  await withControl("a");
  await withControl("v");
  await shown(".stub-listing").toContain("class DepthFirstTreeBuilder");
  await shown(".callables").toContain("DepthFirstTreeBuilder.__cinit__");
  await shown(".fix-pane").toMatch(/No fix needed|\d (error|warning)/);
});

test("Firefox: no extreme source overflows the stack", async () => {
  for (const [name, source] of Object.entries(extremes)) {
    expect.soft(await tab.evaluate(faultsIn, source), name).toEqual([]);
  }
});
