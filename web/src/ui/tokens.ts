// Colours Cython and Python a line at a time, for the editor and for code shown in the panes.

export const tokenKinds = [
  "keyword",
  "type",
  "definition",
  "string",
  "constant",
  "decorator",
  "comment",
] as const;
export type TokenKind = (typeof tokenKinds)[number];

/** What carries from one token to the next. */
export interface Scan {
  /** The delimiter of a string that is still open. */
  quote: string;
  previousWord: string;
}

const words = (list: string) => new Set(list.split(" "));
const keywords = words(
  "and as assert async await break class continue def del elif else except finally for from " +
    "global if import in is lambda nonlocal not or pass raise return try while with yield " +
    "cdef cpdef ctypedef cimport cppclass struct union enum extern fused include inline nogil " +
    "gil noexcept public readonly packed api const volatile namespace sizeof DEF IF ELIF ELSE",
);
const types = words(
  "bint bool bytearray bytes char complex dict double float frozenset int list long object set " +
    "short signed str tuple type unicode unsigned void",
);
const constants = words("True False None NULL");
const definers = words("def class cppclass struct enum union fused");

const lexeme =
  /(#.*)|[rbufRBUF]{0,2}("""|'''|"|')|([\p{ID_Start}_]\p{ID_Continue}*)|(\d[\w.]*)|(@[\w.]+)|\s+|./suy;
const typeName = /^[A-Z].*[a-z]|_t$/;

export function startScan(): Scan {
  return { quote: "", previousWord: "" };
}

/** Reads the token at `from`, and gives its end and its kind. */
export function readToken(line: string, from: number, scan: Scan): [number, TokenKind?] {
  if (scan.quote) return [stringEnd(line, from, scan), "string"];
  lexeme.lastIndex = from;
  const [, comment, quote, word, number, decorator] = lexeme.exec(line) ?? [];
  const end = lexeme.lastIndex;
  if (comment) return [end, "comment"];
  if (number) return [end, "constant"];
  if (decorator) return [end, "decorator"];
  if (quote) {
    scan.quote = quote;
    return [stringEnd(line, end, scan), "string"];
  }
  if (!word) return [end];
  const kind = line[from - 1] === "." && !typeName.test(word) ? undefined : wordKind(word, scan);
  scan.previousWord = word;
  return [end, kind];
}

function wordKind(word: string, scan: Scan): TokenKind | undefined {
  if (keywords.has(word)) return "keyword";
  if (definers.has(scan.previousWord)) return "definition";
  if (constants.has(word)) return "constant";
  return types.has(word) || typeName.test(word) ? "type" : undefined;
}

function stringEnd(line: string, from: number, scan: Scan): number {
  const { quote } = scan;
  for (let at = from; at < line.length; at += line[at] === "\\" ? 2 : 1) {
    if (line.startsWith(quote, at)) {
      scan.quote = "";
      return at + quote.length;
    }
  }
  if (quote.length === 1 && !line.endsWith("\\")) scan.quote = "";
  return line.length;
}
