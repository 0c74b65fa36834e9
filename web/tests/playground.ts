// The playground, as its tests drive it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, repository } from "./harness";

export const openingSource = readFileSync(
  join(repository, "playground/examples/options-dict.pyx"),
  "utf8",
);
export const refusal =
  "Argument 'options' has incorrect type (expected pool.PoolOptions, got dict)";

export const pane = (page: Page, name: "Source" | "Call boundary" | "Stub" | "Fix") =>
  page.getByRole("region", { name, exact: true });
export const button = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });
export const editor = (page: Page) => page.getByRole("textbox", { name: /^Source of/ });
/** The outcome of the first tried call. */
export const outcome = (page: Page) => pane(page, "Call boundary").locator(".outcome").first();

export async function openPlayground(page: Page, address = "./"): Promise<void> {
  await page.goto(address);
  await expect(editor(page)).toBeVisible();
  await settled(page);
}

/** Waits until the panes answer the text as it now is. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator(".results, .comparison-result")).toHaveAttribute("aria-busy", "false");
}

/** Pastes over the whole of the file in the editor. */
export async function pasteSource(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await editor(page).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
  await settled(page);
}

/** The editor's whole text, as selecting all and copying gives it. */
export async function sourceText(page: Page): Promise<string> {
  await editor(page).press("ControlOrMeta+a");
  return editor(page).evaluate((element) => {
    const clipboardData = new DataTransfer();
    element.dispatchEvent(
      new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }),
    );
    return clipboardData.getData("text/plain");
  });
}

export async function dropFiles(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => [
    name,
    [...Buffer.from(content)],
  ]);
  await editor(page).evaluate((element, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

/** Presses a button, and gives the name and text of the file that it saves. */
export async function downloaded(control: Locator): Promise<{ name: string; text: string }> {
  const [file] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}
