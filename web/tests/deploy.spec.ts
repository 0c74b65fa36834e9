import { readFileSync } from "node:fs";
import { join } from "node:path";
import { resolveConfig } from "@netlify/config";
import { expect, repository } from "./harness";
import { dist, published, test } from "./servers";

test("Netlify's parser reads netlify.toml as the test server does", async ({ request }) => {
  const { config, logs } = await resolveConfig({
    config: join(repository, "netlify.toml"),
    cwd: repository,
    repositoryRoot: repository,
    branch: "main",
    offline: true,
    buffer: true,
  });
  expect(logs.stderr).toEqual([]);
  expect(config.build).toMatchObject({ command: "go run ./build", publish: dist });

  const { GO_VERSION, NODE_VERSION } = config.build.environment;
  const needed = readFileSync(join(repository, "go.mod"), "utf8").match(/^go (\d+\.\d+)/m)[1];
  expect(GO_VERSION).toMatch(new RegExp(`^${needed}\\.\\d+$`));
  expect(NODE_VERSION).toMatch(/^\d+\.\d+\.\d+$/);

  const paths = ["/", ...published().map((path) => `/${path}`)];
  for (const rule of config.headers) {
    const pattern = new RegExp(`^${rule.for.replaceAll("*", ".*")}$`);
    const matching = paths.filter((path) => pattern.test(path));
    expect(matching, `${rule.for} matches a file`).not.toEqual([]);
    for (const path of matching) {
      // A header that two rules set would arrive with both values.
      const served = (await request.head(path, { maxRedirects: 0 })).headers();
      for (const [name, value] of Object.entries(rule.values)) {
        expect(served[name.toLowerCase()], `${name} of ${path}`).toBe(value);
      }
    }
  }
});

test("hashed files, and only those, are cached for ever", async ({ request }) => {
  for (const path of published()) {
    const caching = (await request.head(path)).headers()["cache-control"];
    expect(caching.includes("immutable"), path).toBe(/-[0-9A-Z]{8,}\.\w+$/.test(path));
  }
});

test("no inline script may run, and only the embed and the reference may be framed", async ({
  request,
}) => {
  const headers = async (path) => (await request.get(path)).headers();
  expect((await headers("./"))["content-security-policy"]).toContain(
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval';",
  );
  expect((await headers("./"))["x-frame-options"]).toBe("SAMEORIGIN");
  expect((await headers("tour/"))["x-frame-options"]).toBe("SAMEORIGIN");
  expect(await headers("embed.html")).not.toHaveProperty("x-frame-options");
});

test("a missing page, at any depth, gets the 404 page and a way back", async ({ page, guard }) => {
  guard.allowError(/404.*no\/such\/page/);
  expect((await page.goto("no/such/page"))?.status()).toBe(404);
  await page.getByRole("link", { name: "Open the playground" }).click();
  await expect(page).toHaveURL("./");
});
