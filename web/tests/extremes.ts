// Sources that are far deeper, longer or more circular than real code.
const terms = 50_000;
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");
const nest = (open: string, core: string, close: string, depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);

const options = `cdef class O:
    cdef int n
def convert(x):
    return O(**x) if isinstance(x, dict) else x
`;
/** A function with a finding, so that the rules and the fixes walk the body too. */
const body = (code: string) =>
  `${options}def f(x: O | None = None):\n${code.replace(/^(?=.)/gm, "    ")}\n    return convert(x)\n`;
const blocks = (depth: number) =>
  `${lines(depth, (n) => `${" ".repeat(n)}if x is not 0:`)}${" ".repeat(depth)}y = x`;

/** Each defines `f`. The first file is the module. */
export const extremes: Record<string, string | Record<string, string>> = {
  "brackets at the limit": body(`y = ${nest("([", "x", "])", 48)}`),
  "calls within calls": body(`y = ${nest("convert(", "x", ")", 95)}`),
  "blocks at the limit": body(blocks(95)),
  "brackets within blocks": body(`${blocks(48)} or ${nest("convert(", "x", ")", 48)}`),
  "lambdas within lambdas": body(`y = ${"lambda: ".repeat(95)}x`),
  "an operator chain": body(`y = ${"1 + ".repeat(terms)}1`),
  "a boolean chain": body(`y = ${"x or ".repeat(terms)}x`),
  "a comparison chain": body(`y = ${"0 <= ".repeat(terms)}1`),
  "a call chain": body(`y = convert(x)${".a()".repeat(terms)}`),
  "an elif ladder": body(`if x is 0: pass\n${lines(terms / 5, (n) => `elif x == ${n}: y = x`)}`),
  "a chain of locals": body(`v0 = x\n${lines(terms / 5, (n) => `v${n + 1} = v${n}`)}`),
  "a long union": `def f(x: ${"int | ".repeat(terms)}None): pass\n`,
  "a deep hint": `from typing import Optional\ndef f(x: ${nest("Optional[", "int", "]", 95)}): pass\n`,
  "a deep quoted hint": `def f(x: "${nest("list[", "int", "]", terms)}"): pass\n`,
  "cyclic typedefs": "ctypedef a b\nctypedef b a\ndef f(a x): pass\n",
  "a chain of typedefs": `ctypedef int t0\n${lines(5000, (n) => `ctypedef t${n} t${n + 1}`)}def f(t5000 x): pass\n`,
  "a chain of aliases": `A0 = int\n${lines(5000, (n) => `A${n + 1} = A${n}`)}def f(x: A5000): pass\n`,
  "cyclic bases": "cdef class A(B): pass\ncdef class B(A): pass\ndef f(A x): return B()\n",
  "a chain of bases": `cdef class C0: pass\n${lines(5000, (n) => `cdef class C${n + 1}(C${n}): pass`)}def f(C0 x): return C5000()\n`,
  "cyclic cimports": {
    "m.pyx": "from a cimport A\ndef f(A x): pass\n",
    "a.pxd": "from b cimport B\ncdef class A(B): pass\n",
    "b.pxd": "from a cimport A\ncdef class B(A): pass\n",
  },
  "cyclic includes": {
    "m.pyx": 'include "a.pxi"\ndef f(x): pass\n',
    "a.pxi": 'include "a.pxi"\ninclude "a.pxi"\n',
  },
  "recursive helpers": `${options}def g(x: O): return f(convert(x)) + g(x)\ndef f(x: O = None): return g(x)\n`,
  "a chain of helpers": `${options}def h0(x): return convert(x)\n${lines(1000, (n) => `def h${n + 1}(x): return h${n}(x)`)}def f(x: O): return h1000(x)\n`,
  "data nested at run time":
    "def f(x):\n    for i in range(2000):\n        x = [x]\n    return repr(x), x == [x]\n",
};

/** These nest past the limit. */
export const tooDeep: Record<string, string> = {
  brackets: body(`y = ${nest("(", "x", ")", terms)}`),
  blocks: body(blocks(2000)),
  "a power chain": body(`y = ${"1 ** ".repeat(terms)}1`),
  "a prefix chain": body(`y = ${"not ".repeat(terms)}x`),
  "a conditional chain": body(`y = ${"0 if x else ".repeat(terms)}x`),
};

/** Runs in the page. Gives what went wrong with each question about the source. */
export async function faultsIn(source: string | Record<string, string>): Promise<string[]> {
  const script = document.querySelector<HTMLScriptElement>("script[src*='analyzer-']");
  const { analyze } = await import(script.src);
  const texts = typeof source === "string" ? { "m.pyx": source } : source;
  const workspace = {
    fragment: true,
    files: Object.entries(texts).map(([name, text]) => ({ name, text })),
  };
  const before = { ...workspace, release: "3.0" };
  const faults = [];
  for (const ask of ["panes", "fix-all", "takeaway", "compare"]) {
    const answer = await analyze({ ask, workspace, before, calls: ["f({})", "f(None)"] }, ask);
    const fault = answer.message ?? answer.report.refusal;
    if (fault) faults.push(`${ask}: ${fault}`);
  }
  return faults;
}
