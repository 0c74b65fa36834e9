package stub

import (
	"strings"

	"pyxlens/playground/syntax"
)

// itemsOfDisplay lists the items of a list or tuple display, or of a sum of them.
func itemsOfDisplay(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := e.(type) {
	case *syntax.List:
		return e.Items, true
	case *syntax.Tuple:
		return e.Items, true
	case *syntax.Binary:
		left, okLeft := itemsOfDisplay(e.X)
		right, okRight := itemsOfDisplay(e.Y)
		return append(left[:len(left):len(left)], right...), e.Op == "+" && okLeft && okRight
	}
	return nil, false
}

// export adds to __all__. If any part of that cannot be read, the stub has none.
func (c *collector) export(items []syntax.Expr, ok bool) {
	c.exportsUnread = c.exportsUnread || !ok
	for _, item := range items {
		if name, ok := item.(*syntax.String); ok && name.Kind <= syntax.Unicode {
			c.exports = append(c.exports, name.Value())
		} else {
			c.exportsUnread = true
		}
	}
}

func (c *collector) exportCall(e syntax.Expr) {
	call, ok := e.(*syntax.Call)
	if !ok || c.class != nil || len(call.Args) != 1 {
		return
	}
	switch arg := call.Args[0].Value; dotted(call.Func) {
	case "__all__.append":
		c.export([]syntax.Expr{arg}, true)
	case "__all__.extend":
		c.export(itemsOfDisplay(arg))
	case "__all__.remove":
		c.exportsUnread = true
	}
}

// bindExports binds each name of __all__, be it private or imported.
func (w *writer) bindExports() {
	for _, name := range w.exports {
		if isName(name) {
			w.exportAs(name)
		} else {
			w.exportsUnread = true
		}
	}
}

// isName reports whether a string can stand as a name in the stub.
func isName(text string) bool {
	return text != "" && !isKeyword(text) && !strings.ContainsFunc(text, isPunctuation) && (text[0] < '0' || text[0] > '9')
}

func isPunctuation(r rune) bool {
	return r < 0x80 && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
}

func (w *writer) exportAs(name string) {
	if lines := w.sourceImports[name]; lines != nil && w.exportsUnread && !w.top.has(name) && lines[0].alias == "" && lines[0].name != "" {
		// Without __all__, only a repeated name marks an import as exported.
		lines[0].alias = name
	}
	if !w.top.has(name) && w.sourceImports[name] == nil && w.sourceImports["*"] == nil {
		w.top.add(&member{name: name, typed: incompleteHint})
	}
	w.use(name)
}

func (w *writer) writeExports() {
	if w.exportsAt.File == nil || w.exportsUnread {
		return
	}
	w.line()
	since := w.lines
	names := make([]string, len(w.exports))
	for i, name := range w.exports {
		names[i] = `"` + name + `"`
	}
	if len(names) == 0 {
		w.line("__all__: list[str] = []")
	} else if !w.fitted("__all__ = [", names, "]") {
		w.exploded("__all__ = [", names, "]")
	}
	w.anchor(scope{}, &member{name: "__all__", loc: w.exportsAt}, since)
}
