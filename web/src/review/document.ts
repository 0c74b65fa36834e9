// Version 1 of the document that links and drafts hold: see docs/link-format.md. Its keys are
// spelled out here on purpose. The page's own types may change, and these never do.
import type { File, Workspace } from "../analyzer/types";
import { type Earlier, mainFile, type State } from "../state/store";

const explanations = {
  truncated:
    "This link is cut short, as chat tools do to long ones. Ask the sender for the whole link.",
  damaged:
    "This link is damaged: some of its characters have changed. Ask the sender for it again.",
  newer:
    "This link is in a newer format than this page reads. Reload, or open it on a newer pyxlens.",
  "too-large": "This link holds more than the limit of 16 MiB.",
  "too-long": "The link would be longer than the limit of 1,000,000 characters.",
};

/** Why a link cannot be read or written. The message is for the user. */
export class LinkError extends Error {
  readonly kind: keyof typeof explanations;

  constructor(kind: keyof typeof explanations) {
    super(explanations[kind]);
    this.kind = kind;
  }
}

/** The JSON value for a state, whose workspace must name its release. */
export function toDocument({ workspace, activeFile, calls, finding, comparison }: State): object {
  const filled = (map = {}) => (Object.keys(map).length ? map : undefined);
  return {
    cython: workspace.release,
    files: toFiles(workspace.files, new Map()),
    main: workspace.main || undefined,
    package: workspace.package || undefined,
    directives: filled(workspace.directives),
    assume: filled(workspace.assumptions),
    whole: !workspace.fragment || undefined,
    intent: workspace.intent,
    helpers: workspace.helpers,
    private: workspace.stub?.private || undefined,
    noDocstrings: workspace.stub?.noDocstrings || undefined,
    active: activeFile === mainFile(workspace) ? undefined : activeFile,
    calls: calls.length ? calls : undefined,
    finding: finding || undefined,
    compare: comparison && {
      before: comparison.before && toEarlier(comparison.before, textsOf(workspace.files)),
      patch: comparison.patch || undefined,
    },
  };
}

function toEarlier(before: Earlier, newer: Map<string, string>): object {
  return {
    cython: before.release,
    files: before.files && toFiles(before.files, newer),
    absent: before.absent,
    main: before.main,
    package: before.package,
    directives: before.directives,
  };
}

function toFiles(files: File[], newer: Map<string, string>): string[][] {
  return files.map(({ name, text }) => (newer.get(name) === text ? [name] : [name, text]));
}

/** Checks a JSON value and returns its state, or throws a LinkError. */
export function fromDocument(value: unknown): State {
  const { active, calls, finding, compare, ...rest } = record(value);
  const workspace = fromWorkspace(rest);
  const texts = textsOf(workspace.files);
  demand(texts.has(mainFile(workspace)));
  const activeFile = optional(active, string) ?? "";
  return compact({
    workspace,
    activeFile: texts.has(activeFile) ? activeFile : mainFile(workspace),
    calls: optional(calls, strings) ?? [],
    finding: optional(finding, string),
    comparison: optional(compare, (value) => {
      const { before, patch, ...unknown } = record(value);
      refuseUnknown(unknown);
      return compact({
        before: optional(before, (side) => fromEarlier(record(side), texts)),
        patch: optional(patch, string),
      });
    }),
  });
}

function fromWorkspace(keys: Record<string, unknown>): Workspace {
  const { cython, files, main, directives, assume, whole, intent, helpers, ...rest } = keys;
  const { package: packageName, private: withPrivate, noDocstrings, ...unknown } = rest;
  refuseUnknown(unknown);
  demand(cython !== "");
  const stub = compact({
    private: optional(withPrivate, flag),
    noDocstrings: optional(noDocstrings, flag),
  });
  return compact({
    release: string(cython),
    files: fromFiles(files, new Map()),
    main: optional(main, string),
    package: optional(packageName, string),
    directives: optional(directives, stringMap),
    assumptions: optional(assume, stringMap),
    fragment: !optional(whole, flag) || undefined,
    intent: optional(intent, knownIntent),
    helpers: optional(helpers, strings),
    stub: Object.keys(stub).length ? stub : undefined,
  });
}

function fromEarlier(keys: Record<string, unknown>, newer: Map<string, string>): Earlier {
  const { cython, files, absent, main, package: packageName, directives, ...unknown } = keys;
  refuseUnknown(unknown);
  demand(cython !== "");
  return compact({
    release: optional(cython, string),
    files: optional(files, (value) => fromFiles(value, newer)),
    absent: optional(absent, strings),
    main: optional(main, string),
    package: optional(packageName, string),
    directives: optional(directives, stringMap),
  });
}

function fromFiles(value: unknown, newer: Map<string, string>): File[] {
  const files = list(value).map((file) => {
    const [name = "", text = newer.get(name), ...more] = strings(file);
    demand(name !== "" && more.length === 0);
    return { name, text: string(text) };
  });
  demand(textsOf(files).size === files.length);
  return files;
}

function textsOf(files: File[]): Map<string, string> {
  return new Map(files.map(({ name, text }) => [name, text]));
}

function compact<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, part]) => part !== undefined)) as T;
}

/** Opening a link without a key that it holds would show something else than the sender saw. */
function refuseUnknown(keys: object): void {
  if (Object.keys(keys).length) throw new LinkError("newer");
}

function knownIntent(value: unknown): "tolerated" | "public" {
  const intent = string(value);
  if (intent !== "tolerated" && intent !== "public") throw new LinkError("newer");
  return intent;
}

function demand(holds: boolean): asserts holds {
  if (!holds) throw new LinkError("damaged");
}

function optional<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === undefined || value === null ? undefined : read(value);
}

function string(value: unknown): string {
  demand(typeof value === "string");
  return value;
}

function flag(value: unknown): boolean {
  demand(typeof value === "boolean");
  return value;
}

function list(value: unknown): unknown[] {
  demand(Array.isArray(value));
  return value;
}

function strings(value: unknown): string[] {
  return list(value).map(string);
}

function record(value: unknown): Record<string, unknown> {
  demand(typeof value === "object" && value !== null && !Array.isArray(value));
  return value as Record<string, unknown>;
}

function stringMap(value: unknown): Record<string, string> {
  strings(Object.values(record(value)));
  return value as Record<string, string>;
}
