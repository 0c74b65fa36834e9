// The frame's side of its talk with the loader. Any site may be the host, but no
// window other than the parent is listened to.
import type { Options, ToFrame, ToHost } from "./protocol";

let hostOrigin: string | undefined;

/** Waits for the host's source, and follows its theme from then on. */
export function hearFromHost(
  onTheme: (theme: string) => void,
): Promise<{ sources: string[]; options: Options }> {
  return new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }: MessageEvent<ToFrame | null>) => {
      if (source !== parent) return;
      hostOrigin ??= origin;
      if (data?.pyxlens === "theme") onTheme(data.theme);
      if (data?.pyxlens === "open") resolve(data);
    });
    tellHost({ pyxlens: "ready" });
  });
}

/** Keeps the frame as tall as an element. The first height makes the host show the frame. */
export function reportHeightOf(element: HTMLElement): void {
  const report = () =>
    tellHost({ pyxlens: "height", height: Math.ceil(element.getBoundingClientRect().height) });
  // A hidden frame is not rendered, so no observer would fire in it.
  report();
  new ResizeObserver(report).observe(element);
}

function tellHost(message: ToHost): void {
  // A page opened from disk has no origin to name. Neither message holds anything private.
  parent.postMessage(message, hostOrigin && hostOrigin !== "null" ? hostOrigin : "*");
}
