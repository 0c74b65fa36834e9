// Links on the browser's own codec, so that they open even if the analyzer does not load.
// docs/link-format.md defines the format, and playground/permalink is this file's twin.
import type { State } from "../state/store";
import { fromDocument, LinkError, toDocument } from "./document";

export { LinkError };

const maxInflated = 16 << 20;
/** Firefox opens no address over 1 MiB. */
const maxLength = 1_000_000;
/** DEFLATE expands about a thousandfold at most, so one slice passes the limit by little. */
const sliceSize = 1024;
/** A DEFLATE block that holds nothing. */
const emptyBlock = "\x00\x00\x00\xff\xff";

const fragmentShape = /^#v([1-9][0-9]*)(?:\.|$)([\w-]*)(.*)$/s;

/** Whether a fragment, with its "#", claims to be a link in any version of the format. */
export function isLink(fragment: string): boolean {
  return fragmentShape.test(fragment);
}

/** The fragment for a state, with its "#". Throws a LinkError if the state is past a limit. */
export async function encodeLink(state: State): Promise<string> {
  const document = new TextEncoder().encode(JSON.stringify(toDocument(state)));
  const payload = new Blob([document, `\n${checksum(document)}`]);
  if (payload.size > maxInflated) throw new LinkError("too-large");
  const stream = payload.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const deflated = new Uint8Array(await new Response(stream).arrayBuffer());
  const bytes = Array.from(deflated, (byte) => String.fromCharCode(byte)).join("");
  let text = btoa(bytes);
  // Markdown leaves final punctuation out of a bare link. Five more bytes shift the last
  // character to one that is always a letter or a digit.
  if (text.endsWith("+") || text.endsWith("/")) text = btoa(emptyBlock + bytes);
  const fragment = `#v1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (fragment.length > maxLength) throw new LinkError("too-long");
  return fragment;
}

/** The state in a fragment, with its "#". Throws a LinkError that says why there is none. */
export async function decodeLink(fragment: string): Promise<State> {
  const [, version, text = "", rest = ""] = fragmentShape.exec(fragment) ?? [];
  if (version !== "1") throw new LinkError(version ? "newer" : "damaged");
  // The prose around a link can add punctuation to its end, such as ")." or an ellipsis.
  if (/[\w-]/.test(rest.replace(/%[0-9a-f]{2}/gi, ""))) throw new LinkError("damaged");
  // A last character that holds less than a byte is where the link was cut.
  const whole = text.length % 4 === 1 ? text.slice(0, -1) : text;
  const bytes = atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
  const payload = await inflate(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  const document = payload.subarray(0, payload.indexOf(10));
  const sum = new TextDecoder().decode(payload.subarray(document.length));
  if (sum !== `\n${checksum(document)}`) throw new LinkError("damaged");
  try {
    return fromDocument(JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(document)));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}

async function inflate(deflated: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const { readable, writable } = new DecompressionStream("deflate-raw");
  // Every fault is a TypeError. Only its moment tells bad data from data that ends early.
  let fault: "damaged" | "truncated" = "damaged";
  const feed = async () => {
    const writer = writable.getWriter();
    for (let at = 0; at < deflated.length; at += sliceSize) {
      await writer.write(deflated.subarray(at, at + sliceSize));
    }
    fault = "truncated";
    await writer.close();
  };
  // The reader below meets the same fault.
  const fed = feed().catch(() => {});
  const reader = readable.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (;;) {
    const { value } = await reader.read().catch(async () => {
      await fed;
      throw new LinkError(fault);
    });
    if (!value) break;
    size += value.length;
    if (size > maxInflated) {
      await reader.cancel().catch(() => {});
      throw new LinkError("too-large");
    }
    chunks.push(value);
  }
  const payload = new Uint8Array(size);
  chunks.reduce((at, chunk) => {
    payload.set(chunk, at);
    return at + chunk.length;
  }, 0);
  return payload;
}

/** FNV-1a. Raw DEFLATE has no checksum, so one wrong character could open as different source. */
function checksum(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
