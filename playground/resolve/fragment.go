package resolve

import (
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// fragmentClass names the class that is assumed around a pasted method.
const fragmentClass = "Example"

// declareFragment declares pasted text as what was meant by it.
func (s *scope) declareFragment() {
	m, file := s.module, s.file
	if file.Fenced {
		m.Assume(report.Assumption{
			Key: "fence", Text: "Only the code inside the Markdown fence is read.", Action: "Remove the fence",
			Place: s.loc(syntax.Span{Start: file.Code.Start, End: file.Code.Start}).Place(),
			Edits: []report.Edit{edit(file, 0, file.Code.Start, ""), edit(file, file.Code.End, int32(len(file.Source)), "")},
		})
	}
	first, last := -1, -1
	for i, stmt := range file.Body {
		if isStrayMember(stmt) {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		if file.Indent != "" {
			m.Assume(report.Assumption{
				Key: "indent", Text: "The text is indented as a whole, and is read as if it were not.", Action: "Remove the indent",
				Place: s.loc(file.Body[0].Range()).Place(), Edits: reindent(file, file.Code, ""),
			})
		}
		s.declareAll(file.Body)
		return
	}
	s.declareAll(file.Body[:first])
	s.declareStrayMembers(file.Body[first : last+1])
	s.declareAll(file.Body[last+1:])
}

// isStrayMember reports whether a top-level statement makes sense only in a class.
func isStrayMember(stmt syntax.Stmt) bool {
	switch stmt := stmt.(type) {
	case *syntax.Property:
		return true
	case *syntax.VarDecl:
		return stmt.Visibility == syntax.Readonly
	case *syntax.FuncDef:
		for _, decorator := range stmt.Decorators {
			if name, ok := decorator.X.(*syntax.Name); ok && (name.Text == "classmethod" || name.Text == "staticmethod") {
				return true
			}
		}
		return len(stmt.Params) > 0 && stmt.Params[0].Name.Text == "self" && stmt.Params[0].Type == nil
	}
	return false
}

func (s *scope) declareStrayMembers(members []syntax.Stmt) {
	m, file := s.module, s.file
	name := fragmentClass
	for m.bindsAnywhere(name) {
		name += "_"
	}
	extent := syntax.Span{Start: lineStart(file, members[0].Range().Start), End: members[len(members)-1].Range().End}
	header := "cdef class " + name + ":" + file.Newline()
	if file.Python {
		header = "@cython.cclass" + file.Newline() + "class " + name + ":" + file.Newline()
	}
	edits := append(reindent(file, syntax.Span{Start: file.Code.Start, End: extent.Start}, ""), edit(file, extent.Start, extent.Start, header))
	if file.Indent == "" {
		edits = append(edits, reindent(file, extent, "    ")...)
	} else if next := file.Line(extent.End) + 1; next <= file.LineCount() {
		edits = append(edits, reindent(file, syntax.Span{Start: file.LineSpan(next).Start, End: file.Code.End}, "")...)
	}
	c := s.newClass(syntax.Ident{Span: syntax.Span{Start: extent.Start, End: extent.Start}, Text: name})
	c.Type = &Type{Kind: Extension, Name: name, Class: c, Loc: c.Loc}
	c.funcsBefore = len(m.Funcs)
	m.Classes = append(m.Classes, c)
	s.bind(&Symbol{Kind: SymClass, Name: name, Loc: c.Loc, Class: c, Type: c.Type})
	m.Assume(report.Assumption{
		Key: "class", Text: "This method has no class, so it is read as part of `cdef class " + name + "`.",
		Place: c.Loc.Place(), Action: "Add the class", Edits: edits,
	})
	s.later.nesting++
	s.inside(c).declareAll(members)
	s.later.nesting--
}

func lineStart(file *syntax.File, offset int32) int32 { return file.LineSpan(file.Line(offset)).Start }

// reindent replaces the fragment's indent on each line that starts in the span.
func reindent(file *syntax.File, span syntax.Span, indent string) []report.Edit {
	if file.Indent == indent {
		return nil
	}
	var edits []report.Edit
	for line := file.Line(span.Start); line <= file.LineCount() && file.LineSpan(line).Start < span.End; line++ {
		text := file.LineSpan(line)
		if !text.Empty() && strings.HasPrefix(file.Text(text), file.Indent) {
			edits = append(edits, edit(file, text.Start, text.Start+int32(len(file.Indent)), indent))
		}
	}
	return edits
}

// insertLines adds lines at the start of a line, with the file's indent and line ends.
func insertLines(file *syntax.File, at int32, lines string) report.Edit {
	var text strings.Builder
	for line := range strings.SplitSeq(lines, "\n") {
		if line != "" {
			text.WriteString(file.Indent + line)
		}
		text.WriteString(file.Newline())
	}
	return edit(file, at, at, text.String())
}

// firstDefinition is the start of the first line below the docstring and the imports.
func firstDefinition(file *syntax.File) int32 {
	for i, stmt := range file.Body {
		switch stmt.(type) {
		case *syntax.Import, *syntax.FromImport:
		default:
			if i > 0 || syntax.Docstring(file.Body) == nil {
				return lineStart(file, stmt.Range().Start)
			}
		}
	}
	return file.Code.End
}

// usualHome is the module that a well-known name is imported from, or "". It is
// the name itself for a module.
func usualHome(name string) string {
	switch name {
	case "cython", "typing", "dataclasses", "enum", "collections", "functools":
		return name
	case "np", "cnp":
		return "numpy"
	case "dataclass", "field", "InitVar":
		return "dataclasses"
	case "Any", "ClassVar", "Dict", "Final", "FrozenSet", "List", "Literal", "Optional", "Self", "Set", "Tuple",
		"Type", "Union", "Annotated", "TYPE_CHECKING", "overload":
		return "typing"
	case "Callable", "Iterable", "Iterator", "Mapping", "MutableMapping", "Sequence", "Generator":
		return "collections.abc"
	case "OrderedDict", "defaultdict":
		return "collections"
	case "Enum", "IntEnum", "IntFlag", "StrEnum":
		return "enum"
	case "Path":
		return "pathlib"
	}
	if strings.HasSuffix(name, "_t") && stdintType(name) != nil {
		return "libc.stdint"
	}
	return ""
}

// assumeImport binds a well-known name that a fragment uses without importing it.
func (s *scope) assumeImport(name string, at syntax.Span) *Symbol {
	m := s.module
	if !m.Project.Fragment || m != m.build.main {
		return nil
	}
	home := usualHome(name)
	if home == "" || m.bindsAnywhere(name) {
		return nil
	}
	file := m.File
	symbol := &Symbol{Kind: SymImport, Name: name, Path: home + "." + name, Imported: true}
	line := "from " + home + " import " + name
	switch {
	case home == "numpy" && !file.Python:
		*symbol = Symbol{Kind: SymModule, Name: name, Path: home, Imported: name == "np", CImported: true, Module: m.build.library(home)}
		if line = "cimport numpy as " + name; symbol.Imported {
			line = "import numpy as np\n" + line
		}
	case home == "numpy":
		symbol.Path, line = home, "import numpy as "+name
	case home == "libc.stdint":
		*symbol = *m.build.library(home).Lookup(name)
		if line = "from libc.stdint cimport " + name; file.Python {
			line = "from cython.cimports.libc.stdint import " + name
		}
	case home == name:
		symbol.Path, symbol.ofCython, line = home, name == "cython", "import "+name
		if symbol.ofCython && !file.Python {
			line = "cimport cython"
		}
	}
	if s.file != file || at.End > int32(len(file.Source)) {
		at = syntax.Span{}
	}
	symbol.assumed, symbol.Loc = true, Loc{file, at}
	m.names[name] = symbol
	m.Symbols = append(m.Symbols, symbol)
	m.Assume(report.Assumption{
		Key: "import:" + name, Text: "`" + name + "` is not imported, so `" + strings.ReplaceAll(line, "\n", "` and `") + "` is assumed.",
		Place: symbol.Loc.Place(), Action: "Add the import", Edits: []report.Edit{insertLines(file, firstDefinition(file), line)},
	})
	return symbol
}

// bindsAnywhere reports whether any statement of the implementation, at any
// depth, defines, imports, assigns or declares global the name.
func (m *Module) bindsAnywhere(name string) bool {
	file, known := m.anyFile(), m.Project.bound
	if known[file] == nil {
		bound := nameSet{}
		syntax.Inspect(file, func(n syntax.Node) bool {
			bound.addBound(n)
			_, isExpr := n.(syntax.Expr)
			return !isExpr
		})
		known[file] = bound
	}
	return known[file][name]
}
