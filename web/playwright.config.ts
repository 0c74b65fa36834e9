import { defineConfig } from "@playwright/test";

if (!process.env.PYXLENS_URL) {
  throw new Error(
    "Run these with `go run ./build test browser`, which builds and serves the site.",
  );
}

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: process.env.PYXLENS_URL,
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: process.env.PYXLENS_CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
    screenshot: "only-on-failure",
  },
});
