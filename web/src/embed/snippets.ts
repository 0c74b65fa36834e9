// What a docs author pastes to show this state as a live demo.
import { mainFile, type State } from "../state/store";

export interface Snippets {
  html: string;
  sphinx: string;
  mkdocs: string;
  iframe: string;
}

/** `link` is the state's permalink, which also says where the site is. */
export function embedSnippets(state: State, link: string): Snippets {
  const script = `<script src="${escapeHTML(new URL("embed.js", link).href)}" defer></script>`;
  const open = `<div class="pyxlens"${attributes(state)}>`;
  const sources = state.workspace.files.map(({ text }) => plainLines(text));
  const frame = new URL(`embed.html${new URL(link).hash}`, link).href;
  return {
    html: [script, open, ...sources.map(htmlBlock), "</div>\n"].join("\n"),
    sphinx: [
      directive("raw:: html", `${script}\n${open}`),
      ...sources.map((source) => directive("code-block:: cython", source, ":force:")),
      directive("raw:: html", "</div>"),
    ].join("\n"),
    mkdocs: [`${script}\n${open}`, ...sources.map(fencedBlock), "</div>\n"].join("\n\n"),
    iframe: `<iframe src="${escapeHTML(frame)}" title="pyxlens demo" loading="lazy" allow="clipboard-write" style="width: 100%; height: 720px; border: 0"></iframe>\n`,
  };
}

function attributes({ workspace, calls }: State): string {
  const { files, release, main: _main, fragment: _fragment, ...settings } = workspace;
  const options = {
    files: files.map(({ name }) => name).join("\n"),
    main: mainFile(workspace) === files[0]?.name ? "" : mainFile(workspace),
    release,
    calls: calls.join("\n"),
    settings: JSON.stringify(settings).replace(/^\{\}$/, ""),
  };
  return Object.entries(options)
    .map(([name, value]) => (value ? ` data-${name}='${escapeAttribute(value)}'` : ""))
    .join("");
}

function plainLines(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
}

function htmlBlock(source: string): string {
  return `<pre><code>${source.replace(/[&<>]/g, entity)}</code></pre>`;
}

function directive(name: string, body: string, option?: string): string {
  // Docutils also ends a line at these characters, which would end the block.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
  const lines = body.split(/[\n\u001c-\u001e\u0085\u2028\u2029]/);
  const indented = lines.map((line) => line && `   ${line}`).join("\n");
  return `.. ${name}\n${option ? `   ${option}\n` : ""}\n${indented}\n`;
}

function fencedBlock(source: string): string {
  const longest = (source.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}cython\n${source}\n${fence}`;
}

function escapeHTML(text: string): string {
  return text.replace(/[&<>"]/g, entity);
}

/** For single quotes, which keep the double quotes of a call readable. */
function escapeAttribute(text: string): string {
  return text.replace(/[&<>'`\p{Cc}\u2028\u2029]/gu, entity);
}

function entity(character: string): string {
  const named: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };
  return `&${named[character] ?? `#${character.charCodeAt(0)}`};`;
}
