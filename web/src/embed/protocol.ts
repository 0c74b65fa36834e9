// The messages between a host page's loader and an embed's frame.

/** An embed's `data-` attributes, or its address's query. docs/embedding.md lists them. */
export type Options = Partial<
  Record<
    "calls" | "files" | "main" | "panes" | "readonly" | "release" | "settings" | "theme",
    string
  >
>;

export type ToFrame =
  | { pyxlens: "open"; sources: string[]; options: Options }
  | { pyxlens: "theme"; theme: "light" | "dark" };

export type ToHost = { pyxlens: "ready" } | { pyxlens: "height"; height: number };
