// Loopback servers for tests that need a host of their own.
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { test as base, repository, siteURL } from "./harness";

export const dist = join(repository, "dist");

/** The path of every file in dist/. */
export const published = () =>
  readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((path) => path.includes("."));

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** `serve` starts a server on an origin of its own, for one test, and gives its address. */
export const test = base.extend<{ serve: (handler: Handler) => Promise<string> }>({
  serve: async ({ guard }, use) => {
    const servers: ReturnType<typeof createServer>[] = [];
    await use(async (handler) => {
      const server = createServer(handler);
      servers.push(server);
      await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
      guard.allowOrigin(url);
      return url;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The plainest static host: no headers of ours, and no type for WASM. */
export function staticFiles(directory: string, prefix = "/"): Handler {
  return async (request, response) => {
    const path = new URL(request.url ?? "", siteURL).pathname.replace(/\/$/, "/index.html");
    const content =
      path.startsWith(prefix) &&
      (await readFile(join(directory, path.slice(prefix.length))).catch(() => undefined));
    const type = types[extname(path)] ?? "application/octet-stream";
    if (content) response.writeHead(200, { "Content-Type": type }).end(content);
    else response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
  };
}

/** Serves one page of HTML. */
export function htmlPage(body: string): Handler {
  return (_request, response) =>
    response
      .writeHead(200, { "Content-Type": "text/html; charset=utf-8" })
      .end(`<!doctype html><html lang="en"><title>Docs</title><body>${body}</body></html>`);
}

/** Passes a request on to the site, with its headers, and may rewrite the body. */
export async function relay(
  path: string,
  response: ServerResponse,
  rewrite = (body: Buffer) => body,
) {
  const upstream = await fetch(new URL(path, siteURL));
  const headers = Object.fromEntries(upstream.headers);
  for (const name of ["content-length", "content-encoding", "transfer-encoding"])
    delete headers[name];
  response
    .writeHead(upstream.status, headers)
    .end(rewrite(Buffer.from(await upstream.arrayBuffer())));
}
