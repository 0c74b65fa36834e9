// Sharing and comparing, as their tests drive them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { State } from "../src/state/store";
import { expect, repository } from "./harness";
import { button, editor, openingSource, settled } from "./playground";

/** The opening example before its tidy-up. */
export const wideSource = openingSource.replace(
  "PoolOptions | None",
  "PoolOptions | dict[str, object] | None",
);

export interface FrozenLink {
  name: string;
  link: string;
  state?: State;
  error?: string;
}

export const frozenLinks: FrozenLink[] = readFileSync(
  join(repository, "playground/permalink/testdata/frozen.jsonl"),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

export const frozen = (name: string) => frozenLinks.find((row) => row.name === name)?.link ?? "";

export const shareDialog = (page: Page) => page.getByRole("dialog", { name: "Share" });
export const comparison = (page: Page) => page.getByRole("region", { name: "Before and after" });
export const verdict = (page: Page) => comparison(page).getByRole("heading", { level: 3 });
export const choice = (page: Page, group: string, name: string) =>
  page.getByRole("group", { name: group, exact: true }).getByRole("radio", { name, exact: true });

/** The text that the open share dialog offers. */
export async function offered(page: Page, name: "Link" | "Comment" | "Snippet"): Promise<string> {
  const field = shareDialog(page).getByRole("textbox", { name });
  await expect(field).toHaveAttribute("aria-busy", "false");
  return field.inputValue();
}

export async function shareLink(page: Page): Promise<string> {
  await button(page, "Share").click();
  const link = await offered(page, "Link");
  await button(shareDialog(page), "Close").click();
  return link;
}

/** Types at the end of the file in the editor. */
export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(text);
  await settled(page);
}
