package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A program is one callable that refuses a dict which its body would convert.
// Its names end in a number, so that many fit in one module.
type program struct {
	source, pxd string
	// mend passes a dict, and must come to give what twin, with an instance, gives.
	mend, twin string
	// calls must end as they did.
	calls []string
}

const cythonPrelude = `from dataclasses import dataclass
from typing import Optional, Union
IMPORT

cdef class Ctx:
    cdef int handle
    def __cinit__(self):
        self.handle = 7

cdef class Opts:
    cdef public int size
    cdef int secret
    def __init__(self, size=1):
        self.size = size
        self.secret = size * 2
    cdef int twice(self):
        return self.size * 2
    @classmethod
    def from_dict(cls, fields):
        return cls(**fields)

cpdef object coerce(type cls, value):
HELPER
cdef int peek(Opts o) noexcept nogil:
    return o.secret
`

const purePrelude = `from dataclasses import dataclass
from typing import Optional, Union
IMPORT

@cython.cclass
class Ctx:
    handle: cython.int
    def __cinit__(self):
        self.handle = 7

@cython.cclass
class Opts:
    size = cython.declare(cython.int, visibility="public")
    secret: cython.int
    def __init__(self, size=1):
        self.size = size
        self.secret = size * 2
    @cython.cfunc
    def twice(self) -> cython.int:
        return self.size * 2
    @classmethod
    def from_dict(cls, fields):
        return cls(**fields)

def coerce(cls, value):
HELPER`

const helpers = `    if value is None:
        return cls()
    if isinstance(value, cls):
        return value
    if isinstance(value, dict):
        return cls(**value)
    raise TypeError("expected options or a dict")

def fussy(value):
    if isinstance(value, dict):
        value = Opts(**value)
    elif value is None:
        value = Opts()
    elif not isinstance(value, Opts):
        raise ValueError("not options")
    return value

def lenient(cls, value):
    return value if isinstance(value, cls) else cls(**(value or {}))

class SubOpts(Opts):
    pass
`

// A piece is source that only some places allow: "pyx" needs Cython's syntax,
// "def" a plain def, and "cy" the cython module.
type piece struct{ text, needs string }

var hints = []piece{
	{"options: Opts | None = None", ""},
	{"options: Opts | None = None", ""},
	{"options: Optional[Opts] = None", ""},
	{"options: Union[Opts, None] = None", ""},
	{"options: None | Opts = None", ""},
	{`options: Optional["Opts"] = None`, ""},
	{"options: Opts = None", ""},
	{"options: Opts", ""},
	{`options: "Opts"`, ""},
	{"Opts options=None", "pyx"},
	{"Opts options", "pyx"},
	{"Opts options not None", "pyx def"},
}

// Each body leaves the options' size in n.
var bodies = []piece{
	{"n = coerce(Opts, options).size", ""},
	{"n = fussy(options).size", ""},
	{"n = lenient(Opts, options).size", ""},
	{"cdef Opts opts = coerce(Opts, options)\nn = opts.secret", "pyx"},
	{"opts: Opts = coerce(Opts, options)\nn = opts.twice()", ""},
	{"options = coerce(Opts, options)\nn = options.secret + options.twice()", ""},
	{"options = coerce(Opts, value=options)\nsame = options\nn = same.secret", ""},
	{"if isinstance(options, dict):\n    options = Opts(**options)\nn = 0 if options is None else options.secret", ""},
	{"if isinstance(options, dict):  # from a file\n    options = Opts.from_dict(options)\nn = options.size if options else 0", ""},
	{"if isinstance(options, Opts):\n    n = options.secret // 2\nelse:\n    n = coerce(Opts, options).size", ""},
	{"if isinstance(options, dict):\n    n = options[\"size\"]\nelif options is not None:\n    n = options.size\nelse:\n    n = -1", ""},
	{"given = options\nif isinstance(given, dict):\n    given = Opts(**given)\nn = 0 if given is None else given.secret", ""},
	{"given = options or Opts()\nn = coerce(Opts, given).size", ""},
	{"cdef Opts given = options\nn = coerce(Opts, given).size", "pyx"},
	{"cdef Opts given = options, opts\nopts = coerce(Opts, given)\nn = opts.secret", "pyx"},
	{"given: Optional[Opts] = options\ngiven = fussy(given)\nn = given.secret", ""},
	{"n = coerce(Opts, options).size\nif options is not None:\n    n += options.secret", ""},
	{"cdef int c\noptions = coerce(Opts, options)\nwith nogil:\n    c = options.secret + peek(options)\nn = c", "pyx"},
	{"options = coerce(Opts, options)\nn = (lambda: options.secret)()", "def"},
	{"try:\n    n = coerce(Opts, options).size\nexcept TypeError:\n    n = -1", ""},
	{"options = coerce(Opts, options)\noptions.secret += 1\nn = f\"{options.secret}\"", ""},
}

type sibling struct {
	piece
	name, shown string
	// values are tried in turn; the first is valid.
	values []string
}

var siblings = []sibling{
	{piece{"ctx: Ctx", ""}, "ctx", "ctx.handle", []string{"Ctx()", "{}", "3"}},
	{piece{"other: Ctx | None", ""}, "other", "other is None or other.handle", []string{"Ctx()", "None", "{}"}},
	{piece{"label: str", ""}, "label", "label", []string{"'a'", "5", "None"}},
	{piece{"rate: float", ""}, "rate", "rate", []string{"2", "'fast'", "None"}},
	{piece{"count: int", ""}, "count", "count", []string{"2", "1.5", "True", "'a'", "2**70"}},
	{piece{"flag: bool", ""}, "flag", "flag", []string{"True", "'yes'", "None"}},
	{piece{"items: list[int]", ""}, "items", "items", []string{"[1]", "(1,)", "None"}},
	{piece{"table: dict", ""}, "table", "table", []string{"{}", "OrderedDict()", "None"}},
	{piece{"small: cython.uchar", "cy"}, "small", "small", []string{"200", "300", "'a'"}},
	{piece{"long wide", "pyx"}, "wide", "wide", []string{"1", "2**70", "None"}},
	{piece{"plain", ""}, "plain", "plain", []string{"1", "None"}},
}

// Each extra adds to the result what only a typed local gives.
var extras = []piece{
	{"", ""}, {"", ""}, {"", ""},
	{"total: cython.uchar = 200\ntotal += 100\nn = n, total", "cy"},
	{"if n:\n    ratio: float = 3\n    n = n, ratio", ""},
	{"made: Ctx = [Ctx()].pop()\nn = n, made.handle", ""},
}

// A place is a template. PARAMS, BODY and ARGS are filled in, RESULT is the
// value to observe, and N is the program's number.
type place struct{ source, call, needs, allows string }

var places = []place{
	{"def fN(PARAMS)RETURNS:\n    BODY\n    return RESULT", "fN(ARGS)", "", "def"},
	{"def fN(PARAMS)RETURNS:\n    BODY\n    return RESULT", "fN(ARGS)", "", "def"},
	{"CLASS CN:\n    def go(self, PARAMS)RETURNS:\n        BODY\n        return RESULT", "CN().go(ARGS)", "", "def"},
	{"class CN:\n    @classmethod\n    def go(cls, PARAMS):\n        BODY\n        return RESULT", "CN.go(ARGS)", "", "def"},
	{"CLASS CN:\n    @staticmethod\n    def go(PARAMS):\n        BODY\n        return RESULT", "CN.go(ARGS)", "", "def"},
	{"CLASS CN:\n    OUT\n    def __init__(self, PARAMS):\n        BODY\n        self.out = RESULT", "CN(ARGS).out", "", "def"},
	{"CLASS CN:\n    OUT\n    def __cinit__(self, PARAMS):\n        BODY\n        self.out = RESULT", "CN(ARGS).out", "", "def"},
	{"CLASS CN:\n    OUT\n    def __cinit__(self, PARAMS):\n        pass\n    def __init__(self, PARAMS):\n        BODY\n        self.out = RESULT", "CN(ARGS).out", "", "def"},
	{"CLASS BN:\n    OUT\n    def __cinit__(self, PARAMS):\n        self.out = options is None or options.secret\n" +
		"CLASS CN(BN):\n    def __init__(self, PARAMS):\n        BODY\n        self.out = str(self.out) + RESULT", "CN(ARGS).out", "", "def"},
	{"class BN:\n    def __init__(self, PARAMS):\n        BODY\n        self.out = RESULT\n" +
		"class CN(BN):\n    def __init__(self, PARAMS):\n        super().__init__(NAMES)", "CN(ARGS).out", "", "def"},
	{"CLASS CN:\n    def __call__(self, PARAMS):\n        BODY\n        return RESULT", "CN()(ARGS)", "", "def"},
	{"CLASS CN:\n    OUT\n    @property\n    def held(self):\n        return self.out\n    @held.setter\n    def held(self, PARAMS):\n        BODY\n        self.out = RESULT",
		"(lambda c: setattr(c, 'held', ARGS) or c.held)(CN())", "", "def setter"},
	{"cpdef fN(PARAMS):\n    BODY\n    return RESULT", "fN(ARGS)", "pyx", ""},
	{"cpdef fN(PARAMS):\n    BODY\n    return RESULT", "fN(ARGS)", "pxd", "pxd"},
	{"@cython.ccall\ndef fN(PARAMS):\n    BODY\n    return RESULT", "fN(ARGS)", "cy", "ccall"},
	{"cdef class BN:\n    cpdef go(self, PARAMS):\n        return 'base'\n" +
		"cdef class CN(BN):\n    cpdef go(self, PARAMS):\n        BODY\n        return RESULT", "CN().go(ARGS)", "pyx", ""},
	{"cdef gN(PARAMS):\n    BODY\n    return RESULT\ndef fN(PARAMS):\n    return gN(NAMES)", "fN(ARGS)", "pyx", ""},
	{"def hN(PARAMS):\n    BODY\n    return RESULT\ndef gN(PARAMS):\n    return hN(KEYWORDS)\ndef fN(PARAMS):\n    return gN(NAMES)", "fN(ARGS)", "", "def"},
	{"CLASS CN:\n    OUT\n    def __init__(self, PARAMS):\n        BODY\n        self.out = RESULT\ndef fN(PARAMS):\n    return CN(KEYWORDS).out", "fN(ARGS)", "", "def"},
}

// A dialect is how one module is written.
type dialect struct {
	pure, pxd, tabs, crlf bool
	// cython is the name of the cython module, or "" if it is not imported.
	cython string
}

type generator struct {
	dialect
	random *rand.Rand
	count  int
}

func (g *generator) fits(needs, allows string) bool {
	for _, need := range strings.Fields(needs) {
		switch {
		case need == "pyx" && (g.pure || strings.Contains(allows, "ccall")), need == "cy" && g.cython == "",
			need == "pxd" && !g.pxd, need == "def" && !strings.Contains(allows, "def"):
			return false
		}
	}
	return true
}

func (g *generator) pick(pieces []piece, allows string) string {
	for {
		if p := pieces[g.random.IntN(len(pieces))]; g.fits(p.needs, allows) {
			return p.text
		}
	}
}

func (g *generator) program() program {
	at := places[g.random.IntN(len(places))]
	for !g.fits(at.needs, "") || g.pxd && at.needs != "pxd" && g.random.IntN(4) > 0 {
		at = places[g.random.IntN(len(places))]
	}
	hint := g.pick(hints, at.allows)
	var chosen []sibling
	for _, i := range g.random.Perm(len(siblings))[:g.random.IntN(4)] {
		if g.fits(siblings[i].needs, at.allows) {
			chosen = append(chosen, siblings[i])
		}
	}
	var pxd string
	switch {
	case strings.Contains(at.allows, "setter"):
		hint, chosen = strings.TrimSpace(strings.Split(hint, "=")[0]), nil
	case at.allows == "pxd":
		chosen = []sibling{siblings[9]}
		if pxd = "cpdef fN(long wide, Opts options)\n"; strings.Contains(hint, "=") {
			pxd = "cpdef fN(long wide, Opts options=*)\n"
		}
	}

	params, names, keywords, shown := []string{}, []string{}, []string{}, []string{"n"}
	for _, s := range append(slices.Clone(chosen), sibling{piece: piece{text: hint}, name: "options", shown: "0"}) {
		params, names, shown = append(params, s.text), append(names, s.name), append(shown, s.shown)
		keywords = append(keywords, s.name+"="+s.name)
	}
	core := g.pick(bodies, at.allows)
	// A base that needs an instance cannot be mended from a body that never builds one.
	for strings.Contains(at.source, "options.secret") && strings.Contains(core, `options["size"]`) {
		core = g.pick(bodies, at.allows)
	}
	body := strings.TrimSpace(g.pick([]piece{{}, {}, {text: `"""Do it."""`}}, "") + "\n" + core + "\n" + g.pick(extras, at.allows))
	signature := strings.Join(params, ", ")
	if g.random.IntN(3) == 0 {
		signature = "  # (the options come last)\n            " + strings.Join(params, ",  # needed\n            ") + "  # 'é'\n    "
	}
	result, returns := "repr(("+strings.Join(shown, ", ")+"))", ""
	if g.random.IntN(3) == 0 && strings.Contains(at.source, "RETURNS") {
		// Only the return hint refuses this result.
		result, returns = "0 if n == 99 else "+result, " -> str"
	}
	class, out := "cdef class", "cdef readonly object out"
	if g.pure {
		class, out = "@cython.cclass\nclass", `out = cython.declare(object, visibility="readonly")`
	}
	g.count++
	number := fmt.Sprint(g.count)
	fill := strings.NewReplacer("PARAMS", signature, "RESULT", result, "RETURNS", returns, "CLASS", class, "OUT", out,
		"NAMES", strings.Join(names, ", "), "KEYWORDS", strings.Join(keywords, ", "),
		"        BODY", indented(body, 8), "    BODY", indented(body, 4),
		"fN", "f"+number, "gN", "g"+number, "hN", "h"+number, "BN", "B"+number, "CN", "C"+number)

	call := func(options string, changed int, value string) string {
		var args []string
		for i, s := range chosen {
			if args = append(args, s.values[0]); i == changed {
				args[i] = value
			}
		}
		return strings.Replace(fill.Replace(at.call), "ARGS", strings.TrimSuffix(strings.Join(append(args, options), ", "), ", "), 1)
	}
	p := program{source: fill.Replace(at.source) + "\n", pxd: fill.Replace(pxd), mend: call("{'size': 4}", -1, ""), twin: call("Opts(4)", -1, "")}
	for _, options := range []string{"Opts(4)", "Opts(99)", "SubOpts(2)", "None", "", "[4]", "[]", "0", "'a'", "Ctx()"} {
		if options != "" || strings.Contains(hint, "=") {
			p.calls = append(p.calls, call(options, -1, ""))
		}
	}
	for i, s := range chosen {
		for _, value := range s.values[1:] {
			p.calls = append(p.calls, call("Opts(4)", i, value))
		}
	}
	return p
}

func indented(text string, by int) string {
	margin := strings.Repeat(" ", by)
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin)
}

// module writes the programs as one module, and gives the name of its main file.
func (d dialect) module(programs []program) (files map[string]string, main string) {
	source, line, main := cythonPrelude, "cimport cython", "m.pyx"
	if d.pure {
		source, line, main = purePrelude, "import cython", "m.py"
	}
	source = strings.Replace(source, "HELPER", helpers, 1)
	files = map[string]string{}
	if d.pxd {
		files["m.pxd"] = "cdef class Opts:\n    cdef public int size\n    cdef int secret\n    cdef int twice(self)\n"
		source = strings.Replace(source, "    cdef public int size\n    cdef int secret\n", "", 1)
	}
	for _, p := range programs {
		source += "\n" + p.source
		if d.pxd {
			files["m.pxd"] += p.pxd
		}
	}
	switch d.cython {
	case "":
		line = ""
	case "cython":
	default:
		line += " as " + d.cython
		source = strings.ReplaceAll(source, "cython.", d.cython+".")
	}
	files[main] = strings.Replace(source, "IMPORT", line, 1)
	for name, text := range files {
		files[name] = d.lay(text)
	}
	return files, main
}

func (d dialect) lay(text string) string {
	if d.tabs {
		text = strings.ReplaceAll(text, "    ", "\t")
	}
	if d.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}
