// Every browser test imports `test` from here. It then fails on a CSP violation,
// a console error, an uncaught exception, or a request to another origin.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";

export { expect };

export const siteURL = process.env.PYXLENS_URL as string;
export const repository = join(import.meta.dirname, "../..");

/** Reads an installed file of scikit-learn, lxml or Cython, such as "lxml/etree.pyx". */
export function corpusFile(path: string): string {
  return readFileSync(join(process.env.PYXLENS_CORPUS as string, path), "utf8");
}

/** Builds the command line, which is quick when it is up to date, and gives its path. */
export function commandLine(): string {
  const binary = join(repository, "web/node_modules/.cache/pyxlens");
  execFileSync("go", ["build", "-o", binary, "./playground/cmd/pyxlens"], { cwd: repository });
  return binary;
}

export class Guard {
  private readonly problems: string[] = [];
  private readonly expected: RegExp[] = [];
  private readonly origins = new Set([new URL(siteURL).origin]);

  /** Tolerates errors that the test provokes, such as a download that it fails. */
  allowError(pattern: RegExp): void {
    this.expected.push(pattern);
  }

  /** Tolerates requests to a server that the test has started. */
  allowOrigin(url: string): void {
    this.origins.add(new URL(url).origin);
  }

  // This listens and does not route: routing would turn the browser's cache off.
  async watch(context: BrowserContext): Promise<void> {
    context.on("console", (message) => {
      if (message.type() === "error") {
        this.problems.push(`console error: ${message.text()} (${message.location().url})`);
      }
    });
    context.on("weberror", (error) => this.problems.push(`uncaught: ${error.error().stack}`));
    context.on("request", (request) => {
      const { protocol, origin, href } = new URL(request.url());
      if (protocol.startsWith("http") && !this.origins.has(origin)) {
        this.problems.push(`request to another origin: ${href}`);
      }
    });
    await context.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) =>
        console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`),
      );
    });
  }

  /** Returns, and forgets, the problems that no test has allowed. */
  takeProblems(): string[] {
    return this.problems.splice(0).filter((text) => !this.expected.some((ok) => ok.test(text)));
  }
}

interface Fixtures {
  guard: Guard;
  /** Opens a page in a new profile, with no storage or cache, watched like the first. */
  freshPage: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  guard: async ({}, use) => {
    const guard = new Guard();
    await use(guard);
    expect(guard.takeProblems()).toEqual([]);
  },
  context: async ({ context, guard }, use) => {
    await guard.watch(context);
    await use(context);
  },
  freshPage: async ({ browser, guard }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await guard.watch(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});

/** Fails if axe finds any violation in the page as it stands. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`),
  );
  expect(found, page.url()).toEqual([]);
}
