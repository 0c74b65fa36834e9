package stub

import (
	"bytes"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// lineLength is where signatures wrap, as Black and Ruff wrap them.
const lineLength = 88

// A writer writes one stub. The zero tables suit a lone signature, which imports nothing.
type writer struct {
	module *resolve.Module
	opts   report.StubOptions

	funcs   map[*syntax.FuncDef]*resolve.Func
	classes map[*syntax.ClassDef]*resolve.Class
	// top is the module's namespace, and inner that of the class being written.
	top   namespace
	inner *namespace
	// wanted are the members that the stub has: the public ones, and all that they name.
	wanted []*member

	// sourceImports are the imports to choose from, by the name that they bind.
	sourceImports map[string][]importLine
	imports       map[importLine]bool
	exports       []string
	exportsAt     resolve.Loc
	exportsUnread bool

	out     []byte
	lines   int32
	depth   int
	anchors []anchor
}

// A block is the stretch of the writer's output that defines one module-level name.
type block struct {
	wanted                 bool
	start, end             int
	firstLine, lines       int32
	firstAnchor, endAnchor int
}

// An anchor ties lines of the stub, counted from 1, to their definition.
type anchor struct {
	first, last int32
	// name is qualified by its classes.
	name   string
	source resolve.Loc
	// sig is set for a function, with the line of its name. If it is wrapped,
	// paramLines has the line of each parameter.
	sig        *signature
	defLine    int32
	paramLines []int32
	member     *member
}

// line writes one line. Inlined at its many callers, it would swell the WASM.
//
//go:noinline
func (w *writer) line(parts ...string) {
	if len(parts) > 0 {
		for range w.depth {
			w.out = append(w.out, "    "...)
		}
	}
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
	w.out = append(w.out, '\n')
	w.lines++
}

func (w *writer) extendLine(text string) { w.out = append(append(w.out[:len(w.out)-1], text...), '\n') }

// fitted writes a list on one line, if it fits there.
func (w *writer) fitted(head string, items []string, tail string) bool {
	width := 4*w.depth + len(head) + len(tail) + 2*max(len(items)-1, 0)
	for _, item := range items {
		width += len(item)
	}
	if width > lineLength && len(items) > 0 {
		return false
	}
	w.line(head, strings.Join(items, ", "), tail)
	return true
}

// exploded writes a list with one item a line.
func (w *writer) exploded(head string, items []string, tail string) {
	w.line(head)
	for _, item := range items {
		w.line("    ", item, ",")
	}
	w.line(tail)
}

// anchor ties the lines written since the given count to a definition.
func (w *writer) anchor(s scope, m *member, since int32) *anchor {
	name := m.name
	if s.class != nil {
		name = s.class.QualName() + "." + name
	}
	w.anchors = append(w.anchors, anchor{first: since + 1, last: w.lines, name: name, source: m.loc, member: m})
	return &w.anchors[len(w.anchors)-1]
}

func (w *writer) want(m *member) {
	for ; m != nil; m = m.variant {
		if !m.block.wanted && !m.deleted {
			m.block.wanted = true
			w.wanted = append(w.wanted, m)
		}
	}
}

// shows reports whether the switches keep a name.
func (w *writer) shows(name string) bool { return w.opts.Private || !isPrivate(name) }

// write makes the stub of a module.
func write(m *resolve.Module, opts report.StubOptions) *writer {
	w := &writer{
		module: m, opts: opts,
		funcs:         make(map[*syntax.FuncDef]*resolve.Func, len(m.Funcs)),
		classes:       make(map[*syntax.ClassDef]*resolve.Class, len(m.Classes)),
		sourceImports: map[string][]importLine{},
		imports:       map[importLine]bool{},
		out:           make([]byte, 0, 2048),
	}
	w.collect()
	// Writing one member may call for others, so the order is settled afterwards.
	for i := 0; i < len(w.wanted); i++ {
		w.writeBlock(w.wanted[i])
	}
	w.assemble()
	return w
}

func (w *writer) collect() {
	m := w.module
	for _, f := range m.Funcs {
		w.funcs[f.Node] = f
	}
	for _, class := range m.Classes {
		w.classes[class.Node] = class
	}
	c := collector{writer: w, scope: scope{m: m, file: m.Pxd}, into: &w.top}
	if m.Pxd != nil && m.Pxd != m.File {
		for _, stmt := range m.Pxd.Body {
			switch stmt.(type) {
			case *syntax.EnumDef, *syntax.ExternBlock, *syntax.FuncDef:
				c.statement(stmt)
			}
		}
	}
	for _, s := range m.Statements() {
		c.file = s.File
		c.statement(s.Stmt)
	}
	for _, class := range m.Classes {
		if class.Node == nil {
			c.file = m.File
			c.bind(&member{name: class.Name, class: class}, class.Loc.Span)
		}
	}
	for _, member := range w.top.list {
		if (!member.unreal || member.meant) && w.shows(member.name) && !isModuleAttribute(member.name) {
			w.want(member)
		}
	}
	w.bindExports()
}

func isModuleAttribute(name string) bool {
	return inWords(" __doc__ __name__ __file__ __path__ __package__ __test__ __spec__ ", name)
}

func (w *writer) writeBlock(m *member) {
	b := &m.block
	b.start, b.firstLine, b.firstAnchor = len(w.out), w.lines, len(w.anchors)
	if m.guard.test != "" {
		w.use("sys")
		w.depth++
	}
	w.writeMember(scope{m: w.module, file: m.loc.File}, m)
	w.depth = 0
	b.end, b.lines, b.endAnchor = len(w.out), w.lines-b.firstLine, len(w.anchors)
}

func (w *writer) writeMember(s scope, m *member) {
	switch {
	case m.funcs != nil:
		w.writeFunctions(s, m)
	case m.class != nil:
		w.writeClass(s, m)
	case m.ctype != nil:
		w.writeCType(s, m)
	case m.attr != nil:
		w.writeAttribute(s, m)
	default:
		w.writeVariable(s, m)
	}
}

// A shape decides the blank lines: a run of one-line definitions of one shape has none.
type shape uint8

const (
	tall shape = iota
	variableShape
	functionShape
	classShape
)

func (m *member) shape() shape {
	switch {
	case m.funcs != nil || m.attr != nil && m.attr.Visibility == resolve.Readonly:
		return functionShape
	case m.class == nil && (m.ctype == nil || m.ctype.Kind == resolve.Fused):
		return variableShape
	case m.block.lines == 1:
		return classShape
	}
	return tall
}

// separate writes the blank line between two members, if they have one.
func (w *writer) separate(previous, m *member) {
	if m.shape() == tall || m.shape() != previous.shape() || w.endsInDocstring() {
		w.line()
	}
}

func (w *writer) endsInDocstring() bool { return bytes.HasSuffix(w.out, []byte(`"""`+"\n")) }

// assemble puts the header and the imports before the blocks, in source order.
func (w *writer) assemble() {
	blocks, anchors := w.out, w.anchors
	w.out, w.lines, w.anchors = make([]byte, 0, len(blocks)+512), 0, make([]anchor, 0, len(anchors))
	w.writeHeader()

	var previous *member
	// What a hint made up, such as a TypeVar, has no place among the source's names.
	for _, madeUp := range [...]bool{true, false} {
		for _, m := range w.top.list {
			if !m.block.wanted || m.deleted || madeUp != (m.loc.File == nil || m.ctype != nil && m.enum == nil) {
				continue
			}
			switch {
			case previous != nil && m.guard == previous.guard:
				w.separate(previous, m)
			case previous != nil && m.guard.otherwise != "" && m.guard.otherwise == previous.guard.test:
				w.line("else:")
			default:
				if w.line(); m.guard.test != "" {
					w.line("if ", m.guard.test, ":")
				}
			}
			shift := w.lines - m.block.firstLine
			for _, a := range anchors[m.block.firstAnchor:m.block.endAnchor] {
				a.first, a.last, a.defLine = a.first+shift, a.last+shift, a.defLine+shift
				w.anchors = append(w.anchors, a)
			}
			w.out = append(w.out, blocks[m.block.start:m.block.end]...)
			w.lines += m.block.lines
			previous = m
		}
	}
}

func (w *writer) writeHeader() {
	w.line(header, " Do not edit.")
	if file := w.module.File; file != nil {
		if doc := w.docstring(syntax.Docstring(file.Body)); doc != "" {
			w.writeDocstring(doc)
		}
	}
	if len(w.imports) > 0 {
		w.line()
		w.writeImports()
	}
	w.writeExports()
}
