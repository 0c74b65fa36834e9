package stub

import (
	"slices"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// An importLine is "from module import name as alias", or "import module as alias" if name is empty.
type importLine struct{ module, name, alias string }

func (l importLine) binds() string {
	switch {
	case l.alias != "":
		return l.alias
	case l.name != "":
		return l.name
	}
	return firstName(l.module)
}

// path is the origin of what the line binds.
func (l importLine) path() string {
	switch {
	case l.name != "":
		return resolve.JoinPath(l.module, l.name)
	case l.alias != "":
		return l.module
	}
	return firstName(l.module)
}

// recordImport files a Python import under the name that it binds.
func (c *collector) recordImport(stmt syntax.Stmt) {
	switch stmt := stmt.(type) {
	case *syntax.Import:
		for _, alias := range stmt.Names {
			if !stmt.Cimport {
				c.record(importLine{module: alias.Name.Text, alias: alias.As.Text})
			}
		}
	case *syntax.FromImport:
		module := strings.Repeat(".", stmt.Level) + stmt.Module.Text
		for _, alias := range stmt.Names {
			if !stmt.Cimport && module != "__future__" {
				c.record(importLine{module, alias.Name.Text, alias.As.Text})
			}
		}
	}
}

func (c *collector) record(line importLine) {
	if isCython(line.module) {
		return
	}
	// A star import and `import a as a` are there for the module's own importers.
	if line.name == "*" || line.alias != "" && (line.alias == line.name || line.name == "" && line.alias == line.module) {
		c.imports[line] = true
	}
	name := line.binds()
	if old := c.into.byName[name]; old != nil && old.isVariable() {
		old.deleted = true
		delete(c.into.byName, name)
	}
	// Only `import a.b` and `import a.c` share a name; otherwise the first stands.
	if earlier := c.sourceImports[name]; earlier == nil || line.name == "" && line.alias == "" && earlier[0].path() == name {
		c.sourceImports[name] = append(earlier, line)
	}
}

// use makes sure that the stub binds the first name of a dotted one.
func (w *writer) use(name string) {
	root := firstName(name)
	if w.imports == nil {
		return
	}
	if m := w.top.byName[root]; m != nil {
		w.want(m)
		return
	}
	if lines := w.sourceImports[root]; lines != nil {
		best := lines[0]
		for _, line := range lines[1:] {
			if within(name, line.module) && (!within(name, best.module) || len(line.module) > len(best.module)) {
				best = line
			}
		}
		w.imports[best] = true
		return
	}
	if isBuiltin(root) {
		return
	}
	// A fragment's missing import is assumed; any other name gets a stand-in.
	if sym := w.module.Lookup(root); sym != nil && sym.Imported && sym.Path != "" {
		line := importLine{module: sym.Path}
		if module, name := resolve.SplitPath(sym.Path); module != "" {
			line = importLine{module: module, name: name}
		}
		if line.binds() != root {
			line.alias = root
		}
		w.sourceImports[root] = []importLine{line}
		w.imports[line] = true
	} else if w.sourceImports["*"] == nil {
		w.want(w.top.add(&member{name: root, unreal: true, typed: incompleteHint}))
	}
}

func within(name, module string) bool {
	return strings.HasPrefix(name, module) && (len(name) == len(module) || name[len(module)] == '.')
}

// supply imports a dotted path that the source need not bind, and spells it.
func (w *writer) supply(s scope, path string) string {
	module, name := resolve.SplitPath(path)
	switch {
	case module == "numpy":
		if lines := w.sourceImports["numpy"]; lines != nil && w.sourceImports["np"] == nil {
			return w.bindFreely(s, importLine{module: module}) + "." + name
		}
		return w.bindFreely(s, importLine{module: module, alias: "np"}) + "." + name
	case module != "builtins":
		return w.bindFreely(s, importLine{module: module, name: name})
	case w.hidden(s, name) || w.top.has(name) || w.sourceImports[name] != nil:
		return w.bindFreely(s, importLine{module: module}) + "." + name
	}
	return name
}

// bindFreely adds an import, under another name if the stub needs that one for something else.
func (w *writer) bindFreely(s scope, line importLine) string {
	for w.imports != nil {
		name := line.binds()
		earlier := w.sourceImports[name]
		switch {
		case w.hidden(s, name) || w.top.has(name):
		case earlier == nil:
			w.sourceImports[name] = []importLine{line}
			w.imports[line] = true
			return name
		case sameOrigin(earlier[0].path(), line.path()):
			w.imports[earlier[0]] = true
			return name
		}
		line.alias = "_" + name
	}
	return line.binds()
}

func sameOrigin(a, b string) bool { return a == b || special(a) != "" && special(a) == special(b) }

// hidden reports a name that a member of the class being written would capture.
func (w *writer) hidden(s scope, name string) bool {
	return s.class != nil && w.inner != nil && w.inner.has(name)
}

// spell writes a hint, and sees to the names in it.
func (w *writer) spell(s scope, h *hint) string {
	switch h.form {
	case keyword:
		return h.text
	case union:
		return w.spellAll(s, h.args, " | ")
	case bracketed:
		return "[" + w.spellAll(s, h.args, ", ") + "]"
	case unpacked:
		return "*" + w.spell(s, h.args[0])
	case verbatim:
		return w.value(s.in(h.file), h.value)
	}
	text := w.spellName(s, h)
	if len(h.args) > 0 {
		text += "[" + w.spellAll(s, h.args, ", ") + "]"
	}
	return text
}

func (w *writer) spellName(s scope, h *hint) string {
	switch {
	case h.supplied:
		return w.supply(s, h.path)
	case h.ctype != nil && h.ctype.Kind != resolve.Enum:
		return w.declare(h)
	case w.hidden(s, firstName(h.text)) && strings.Contains(h.path, "."):
		return w.supply(s, h.path)
	}
	w.use(h.text)
	return h.text
}

func (w *writer) spellAll(s scope, hints []*hint, separator string) string {
	texts := make([]string, len(hints))
	for i, h := range hints {
		texts[i] = w.spell(s, h)
	}
	return strings.Join(texts, separator)
}

// declare gives a struct or a fused type a definition in the stub, and returns its name.
func (w *writer) declare(h *hint) string {
	for name := h.text; w.imports != nil; name = "_" + name {
		switch m := w.top.byName[name]; {
		case m == nil && w.sourceImports[name] == nil && !isBuiltin(name):
			w.want(w.top.add(&member{name: name, loc: h.ctype.Loc, ctype: h.ctype, unreal: true}))
			return name
		case m != nil && m.ctype == h.ctype:
			return name
		}
	}
	return h.text
}

// section orders imports as isort does: the standard library, other packages, then relative ones.
func (l importLine) section() int {
	const standard = " _thread _typeshed abc argparse array ast asyncio base64 bisect builtins codecs collections" +
		" concurrent contextlib contextvars copy csv ctypes dataclasses datetime decimal email enum errno" +
		" fractions functools gc gzip hashlib heapq http importlib inspect io ipaddress itertools json logging" +
		" math mmap multiprocessing numbers operator os pathlib pickle platform queue random re select signal" +
		" socket sqlite3 ssl string struct subprocess sys tempfile threading time traceback types typing" +
		" typing_extensions unittest urllib uuid warnings weakref xml zipfile zlib zoneinfo "
	switch {
	case strings.HasPrefix(l.module, "."):
		return 2
	case inWords(standard, firstName(l.module)):
		return 0
	}
	return 1
}

// sortKey puts "import a" before "from a import b", and CONSTANTS before Classes before functions.
func (l importLine) sortKey() string {
	style, rank := "0", "3"
	switch {
	case l.name == "":
	case l.name == "*":
		style, rank = "1", "0"
	case len(l.name) > 1 && l.name == strings.ToUpper(l.name):
		style, rank = "1", "1"
	case l.name[0] >= 'A' && l.name[0] <= 'Z':
		style, rank = "1", "2"
	default:
		style = "1"
	}
	return string(rune('0'+l.section())) + style + strings.ToLower(l.module) + " " + l.module + " " +
		rank + strings.ToLower(l.name) + " " + l.name + " " + l.alias
}

func (w *writer) writeImports() {
	byKey := make(map[string][]importLine, len(w.imports))
	keys := make([]string, 0, len(w.imports))
	for line := range w.imports {
		key := line.sortKey()
		byKey[key], keys = []importLine{line}, append(keys, key)
	}
	slices.Sort(keys)
	var names []string
	for i, key := range keys {
		line, next := byKey[key][0], importLine{}
		if i+1 < len(keys) {
			next = byKey[keys[i+1]][0]
		}
		alias := ""
		if line.alias != "" {
			alias = " as " + line.alias
		}
		if line.name == "" {
			w.line("import ", line.module, alias)
		} else if names = append(names, line.name+alias); next.module != line.module || line.name == "*" {
			if head := "from " + line.module + " import "; !w.fitted(head, names, "") {
				w.exploded(head+"(", names, ")")
			}
			names = names[:0]
		}
		if next.module != "" && next.section() != line.section() {
			w.line()
		}
	}
}
