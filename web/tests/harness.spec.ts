import { expect, test } from "./harness";

test("the guard sees a CSP violation and a console error", async ({ page, guard }) => {
  await page.goto("./");
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "0" }));
    console.error("provoked");
  });
  const seen: string[] = [];
  await expect(() => {
    seen.push(...guard.takeProblems());
    expect(seen.join()).toContain("CSP violation: script-src");
    expect(seen.join()).toContain("provoked");
  }).toPass();
});
