export * from "./code";
export * from "./controls";
export * from "./export";
export * from "./overlays";
export * from "./tone";
