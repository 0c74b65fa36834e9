// The share menu's snippets, through real docs tools, served from a second origin.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { embedSnippets } from "../src/embed/snippets";
import { decodeLink, encodeLink } from "../src/review/link";
import { stateOf } from "../src/state/store";
import { expect, siteURL } from "./harness";
import { htmlPage, staticFiles, test } from "./servers";

// Two files, a build flag, and text that each format must escape.
const module = `cdef class Box:
    """</pre></div> &amp; <b>é</b>

\`\`\`
.. note:: *no* {{ markup }}
\`\`\`
    """


def f(Box box, text: str):
    return text
`;
const state = stateOf(
  {
    files: [
      { name: "box.pyx", text: module },
      { name: "box.pxd", text: "cdef class Box:\n    cdef int size\n" },
    ],
    release: "3.1",
    directives: { annotation_typing: "False" },
    fragment: true,
  },
  ['f("<b>\'`", "")', "f(Box(), 7)"],
);
const snippets = async () => embedSnippets(state, siteURL + (await encodeLink(state)));

function build(files: Record<string, string>, tool: string, ...args: string[]): string {
  const directory = test.info().outputPath("project");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  execFileSync(join(process.env.PYXLENS_DOCS_TOOLS, tool), args, { cwd: directory, stdio: "pipe" });
  return join(directory, "site");
}

const demo = (page: Page) => page.locator("iframe").first().contentFrame();

async function expectTheSameState(page: Page) {
  await expect(demo(page).locator(".outcome").first()).toContainText("expected box.Box, got str");
  await expect(page.locator("iframe").first()).toBeVisible();
  const link = await demo(page)
    .getByRole("link", { name: "Open in playground" })
    .getAttribute("href");
  expect(await decodeLink(link.slice(link.indexOf("#")))).toMatchObject(state);
}

/** The second demo is a block marked with only a class, and with line numbers. */
async function expectMarkedBlockToWork(page: Page) {
  await page.getByText("The end").scrollIntoViewIfNeeded();
  const frame = page.locator("iframe").nth(1).contentFrame();
  await expect(frame.locator(".stub-pane")).toContainText("def g(n: int)");
}

async function expectThemeToFollow(page: Page, switchTheme: () => Promise<void>) {
  await expect(demo(page).locator("html")).toHaveAttribute("data-theme", "light");
  await switchTheme();
  await expect(demo(page).locator("html")).toHaveAttribute("data-theme", "dark");
}

test("the HTML and iframe snippets show the state that was shared", async ({ page, serve }) => {
  const { html, iframe } = await snippets();
  for (const snippet of [html, iframe]) {
    await page.goto(await serve(htmlPage(snippet)));
    await expectTheSameState(page);
  }
});

test("a Sphinx site shows live demos, in its own theme", async ({ page, serve }) => {
  const marked =
    ".. code-block:: cython\n   :class: pyxlens\n   :linenos:\n\n   def g(int n):\n       pass\n";
  const site = build(
    {
      "conf.py": 'project = "Docs"\nhtml_theme = "furo"\n',
      "index.rst": `Boxes\n=====\n\n${(await snippets()).sphinx}\n${marked}\nThe end.\n`,
    },
    "sphinx-build",
    ...["--fail-on-warning", "--quiet", ".", "site"],
  );
  await page.goto(await serve(staticFiles(site)));
  await expectTheSameState(page);
  await expectThemeToFollow(page, () => page.locator("button.theme-toggle:visible").click());
  await expectMarkedBlockToWork(page);
});

const material = `theme:
  name: material
  font: false
  features: [content.code.copy]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Go dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Go light } }
markdown_extensions: [attr_list, pymdownx.highlight, pymdownx.superfences]
`;

test("a Material for MkDocs site shows live demos, in its own theme", async ({ page, serve }) => {
  const marked = '```{ .cython .pyxlens linenums="1" }\ndef g(int n):\n    pass\n```\n';
  const site = build(
    {
      "mkdocs.yml": `site_name: Docs\n${material}`,
      "docs/index.md": `# Boxes\n\n${(await snippets()).mkdocs}\n${marked}\nThe end.\n`,
    },
    "mkdocs",
    ...["build", "--strict"],
  );
  await page.goto(await serve(staticFiles(site)));
  await expectTheSameState(page);
  await expectThemeToFollow(page, () => page.getByTitle("Go dark").click());
  await expectMarkedBlockToWork(page);
});

test("the MkDocs snippet needs no Markdown extension", async ({ page, serve }) => {
  const site = build(
    {
      // Its highlighter would come from another origin.
      "mkdocs.yml": "site_name: Docs\ntheme: { name: mkdocs, highlightjs: false }\n",
      "docs/index.md": `# Boxes\n\n${(await snippets()).mkdocs}`,
    },
    "mkdocs",
    ...["build", "--strict"],
  );
  await page.goto(await serve(staticFiles(site)));
  await expectTheSameState(page);
});
