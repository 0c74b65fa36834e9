// The worker's client, with the real WASM behind it and faults injected by the server.
import type { Page } from "@playwright/test";
import { expect } from "./harness";
import { type Handler, relay, test } from "./servers";

/** Runs before the worker's own script, and misbehaves on request or labels the report. */
const faults = `Object.defineProperty(self, "pyxlensHandle", { configurable: true, set(real) {
  const descend = () => descend() + 1;
  let served = 0;
  Object.defineProperty(self, "pyxlensHandle", { value(request) {
    if (request.includes("PANIC")) return real(); // Go indexes a missing argument.
    if (request.includes("OVERFLOW")) descend();
    while (request.includes("HANG"));
    const answers = JSON.parse(request).workspace.files[0].name.replace(".pyx", "");
    return JSON.stringify({ ...JSON.parse(real(request)), answers, served: ++served });
  }});
}});`;

/** The site, with a page that loads the analyzer and nothing else. */
const bareSite: Handler = (request, response) =>
  relay(request.url, response, (body) => {
    if (request.url.includes("/worker-")) return Buffer.from(faults + body);
    if (request.url !== "/") return body;
    return Buffer.from(body.toString().replace(/<script type="module" src[^>]*><\/script>/g, ""));
  });

async function open(page: Page, url: string) {
  await page.goto(url);
  await page.evaluate(async () => {
    const { analyze } = await import(document.querySelector("script[src*='analyzer-']").src);
    window.ask = (name, lane) =>
      analyze(
        { workspace: { files: [{ name: `${name}.pyx`, text: "def f(int x): pass" }] } },
        lane,
      );
  });
}

const ask = (page: Page, name: string) => page.evaluate((name) => window.ask(name), name);
const done = (answers: string) => ({ status: "done", report: { answers } });

test("only the newest request of a lane is answered, and a waiting one is replaced", async ({
  page,
  serve,
}) => {
  await open(page, await serve(bareSite));
  await ask(page, "warm");
  const answers = await page.evaluate(async () => {
    const running = window.ask("running");
    await Promise.resolve();
    return Promise.all([
      running,
      window.ask("other", "export"),
      window.ask("old"),
      window.ask("new"),
    ]);
  });
  expect(answers).toMatchObject([
    { status: "superseded" },
    done("other"),
    { status: "superseded" },
    { status: "done", report: { answers: "new", served: 4 } },
  ]);
});

test("a panic and a stack overflow are reported, and a new worker takes over", async ({
  page,
  serve,
}) => {
  await open(page, await serve(bareSite));
  for (const [name, reason] of [
    ["PANIC", "crash"],
    ["OVERFLOW", "overflow"],
  ]) {
    expect(await ask(page, name)).toMatchObject({ status: "failed", reason });
    expect(await ask(page, "next")).toMatchObject({ report: { answers: "next", served: 1 } });
  }
});

test("a hang is stopped, and the request behind it still runs", async ({ page, serve }) => {
  await page.clock.install();
  await open(page, await serve(bareSite));
  await ask(page, "warm");
  await page.evaluate(() => {
    window.answers = Promise.all([window.ask("HANG"), window.ask("next", "export")]);
  });
  await page.clock.fastForward(21_000);
  expect(await page.evaluate(() => window.answers)).toMatchObject([
    { reason: "hang" },
    done("next"),
  ]);
});

for (const file of [".wasm", "/worker-"]) {
  test(`a failed download of ${file} is reported, and asking again recovers`, async ({
    page,
    serve,
    guard,
  }) => {
    guard.allowError(/503/);
    let down = true;
    const url = await serve((request, response) =>
      down && request.url.includes(file)
        ? response.writeHead(503).end()
        : bareSite(request, response),
    );
    await open(page, url);
    expect(await ask(page, "first")).toMatchObject({ status: "failed", reason: "download" });
    down = false;
    expect(await ask(page, "second")).toMatchObject(done("second"));
  });
}

/** The site after a deploy that renamed the analyzer's files and removed the old ones. */
function redeployed(changes: object): Handler {
  return (request, response) => {
    if (request.url === "/analyzer.json") {
      return relay(request.url, response, (body) => {
        const { wasm, worker, shapes } = JSON.parse(body.toString());
        return Buffer.from(
          JSON.stringify({ wasm: `new${wasm}`, worker: `new${worker}`, shapes, ...changes }),
        );
      });
    }
    if (/\/(worker|pyxlens)-/.test(request.url)) return response.writeHead(404).end();
    request.url = request.url.replace("/new", "/");
    return bareSite(request, response);
  };
}

test("a tab left open across a deploy moves to the new analyzer", async ({
  page,
  serve,
  guard,
}) => {
  guard.allowError(/404/);
  await open(page, await serve(redeployed({})));
  expect(await ask(page, "later")).toMatchObject(done("later"));
});

test("if the deploy changed the report's shape, a reload brings the text back", async ({
  page,
  serve,
  guard,
}) => {
  guard.allowError(/404/);
  const afterDeploy = redeployed({ shapes: "other" });
  let stale = true;
  const url = await serve((request, response) =>
    stale && request.url !== "/" ? afterDeploy(request, response) : relay(request.url, response),
  );
  await page.goto(url);
  await page.locator(".cm-content").fill("def kept(int x): pass");
  await expect(page.getByRole("alert")).toContainText("Reload the page");
  stale = false;
  await page.reload();
  await expect(page.locator(".stub-pane")).toContainText("def kept(x: int)");
});
