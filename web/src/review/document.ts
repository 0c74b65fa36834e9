// Version 1 of the document that links and drafts hold: see docs/link-format.md. Its keys are
// spelled out here on purpose. The page's own types may change, and these never do.
import type { Workspace } from "../analyzer/types";
import { mainFile, type State } from "../state/store";

const explanations = {
  truncated:
    "This link is cut short, as chat tools do to long ones. Ask the sender for the whole link.",
  damaged: "This link is damaged: some of its characters have changed. Ask the sender for it again.",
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

/** The JSON value for a state, whose workspaces must name their release. */
export function toDocument(state: State): object {
  const { workspace, activeFile, calls, comparison } = state;
  return {
    ...toSide(workspace, new Map()),
    active: activeFile === mainFile(workspace) ? undefined : activeFile,
    calls: calls.length ? calls : undefined,
    finding: state.finding || undefined,
    compare: comparison && {
      before: comparison.before && toSide(comparison.before, textsOf(workspace)),
      patch: comparison.patch || undefined,
    },
  };
}

function toSide(workspace: Workspace, newer: Map<string, string>): object {
  const filled = (map = {}) => (Object.keys(map).length ? map : undefined);
  return {
    cython: workspace.release,
    files: workspace.files.map(({ name, text }) =>
      newer.get(name) === text ? [name] : [name, text],
    ),
    main: workspace.main || undefined,
    package: workspace.package || undefined,
    directives: filled(workspace.directives),
    assume: filled(workspace.assumptions),
    whole: !workspace.fragment || undefined,
    intent: workspace.intent,
    helpers: workspace.helpers,
    private: workspace.stub?.private || undefined,
    noDocstrings: workspace.stub?.noDocstrings || undefined,
  };
}

/** Checks a JSON value and returns its state, or throws a LinkError. */
export function fromDocument(value: unknown): State {
  const { active, calls, finding, compare, ...side } = record(value);
  const workspace = fromSide(side, new Map());
  const texts = textsOf(workspace);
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
        before: optional(before, (side) => fromSide(record(side), texts)),
        patch: optional(patch, string),
      });
    }),
  });
}

function fromSide(side: Record<string, unknown>, newer: Map<string, string>): Workspace {
  const { cython, files, main, directives, assume, whole, intent, helpers, ...rest } = side;
  const { package: packageName, private: withPrivate, noDocstrings, ...unknown } = rest;
  refuseUnknown(unknown);
  const stub = compact({
    private: optional(withPrivate, flag),
    noDocstrings: optional(noDocstrings, flag),
  });
  const workspace: Workspace = compact({
    release: string(cython),
    files: list(files).map((file) => {
      const [name = "", text = newer.get(name), ...more] = strings(file);
      demand(name !== "" && more.length === 0);
      return { name, text: string(text) };
    }),
    main: optional(main, string),
    package: optional(packageName, string),
    directives: optional(directives, stringMap),
    assumptions: optional(assume, stringMap),
    fragment: !optional(whole, flag) || undefined,
    intent: optional(intent, knownIntent),
    helpers: optional(helpers, strings),
    stub: Object.keys(stub).length ? stub : undefined,
  });
  const texts = textsOf(workspace);
  demand(texts.size === workspace.files.length && texts.has(mainFile(workspace)));
  demand(workspace.release !== "");
  return workspace;
}

function textsOf(workspace: Workspace): Map<string, string> {
  return new Map(workspace.files.map(({ name, text }) => [name, text]));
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
