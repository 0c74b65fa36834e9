// embed.js: turns marked code blocks on a docs page into live demos. A block stays
// as it is until its frame has something to show, so any failure leaves the code.
import type { Options, ToFrame, ToHost } from "./protocol";

const frameURL = new URL("embed.html?hosted", (document.currentScript as HTMLScriptElement).src);
const marked = ".pyxlens, pre:has(> code.pyxlens)";
const claimed = "data-pyxlens";

interface Embed {
  block: HTMLElement;
  frame: HTMLIFrameElement;
}

const embeds = new Set<Embed>();

const nearViewport = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) {
      if (isIntersecting) addFrame(target as HTMLElement);
    }
  },
  { rootMargin: "400px" },
);

/** Claims the outermost marked elements. The script may be on a page many times. */
function findBlocks(): void {
  for (const block of document.querySelectorAll(marked)) {
    if (block.closest(`[${claimed}]`)) continue;
    block.setAttribute(claimed, "");
    nearViewport.observe(block);
  }
}

function addFrame(block: HTMLElement): void {
  nearViewport.unobserve(block);
  const frame = document.createElement("iframe");
  frame.title = "pyxlens: a live demo of this code";
  frame.allow = "clipboard-write";
  frame.src = frameURL.href;
  frame.style.cssText = "display:block;width:100%;height:0;border:0;visibility:hidden";
  block.after(frame);
  embeds.add({ block, frame });
}

function send({ frame }: Embed, message: ToFrame): void {
  frame.contentWindow?.postMessage(message, frameURL.origin);
}

function receive({ source, origin, data }: MessageEvent<ToHost | null>): void {
  const embed = [...embeds].find(({ frame }) => frame.contentWindow === source);
  if (!embed || origin !== frameURL.origin) return;
  const { block, frame } = embed;
  if (data?.pyxlens === "ready") {
    sendTheme(embed);
    send(embed, { pyxlens: "open", sources: sourcesOf(block), options: optionsOf(block) });
  } else if (data?.pyxlens === "height" && data.height > 0) {
    frame.style.cssText = `display:block;width:100%;height:${+data.height}px;border:0;margin:1em 0`;
    block.style.display = "none";
  }
}

function optionsOf(block: HTMLElement): Options {
  return { ...block.querySelector<HTMLElement>("code.pyxlens")?.dataset, ...block.dataset };
}

/** The text of each code block, less the line numbers and buttons that docs themes add. */
function sourcesOf(block: HTMLElement): string[] {
  const copy = block.cloneNode(true) as HTMLElement;
  for (const extra of copy.querySelectorAll(".linenos, .lineno, button, nav")) extra.remove();
  const blocks = [...copy.querySelectorAll("pre")];
  return (blocks.length ? blocks : [copy]).map((pre) => pre.textContent ?? "");
}

/** Every docs theme has its own dark switch, but all of them lighten the text. */
function sendTheme(embed: Embed): void {
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas || !embed.frame.isConnected) return;
  // Painting reads a colour in any notation.
  canvas.fillStyle = getComputedStyle(embed.frame).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  send(embed, { pyxlens: "theme", theme: red + green + blue > 3 * 128 ? "dark" : "light" });
}

function followTheme(): void {
  for (const embed of embeds) sendTheme(embed);
}

function start(): void {
  findBlocks();
  // Themes with instant navigation replace the article without loading a page.
  new MutationObserver(findBlocks).observe(document.body, { childList: true, subtree: true });
  for (const element of [document.documentElement, document.body]) {
    new MutationObserver(followTheme).observe(element, { attributes: true });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);
  addEventListener(
    "transitionend",
    ({ propertyName }) => propertyName === "color" && followTheme(),
  );
  addEventListener("message", receive);
}

if (document.body) start();
else addEventListener("DOMContentLoaded", start);
