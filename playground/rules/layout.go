package rules

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

const blank = " \t\f"

func lineAt(file *syntax.File, offset int32) syntax.Span { return file.LineSpan(file.Line(offset)) }

func indentAt(file *syntax.File, offset int32) string {
	line := file.Text(lineAt(file, offset))
	indent := line[:len(line)-len(strings.TrimLeft(line, blank))]
	return indent[strings.LastIndexByte(indent, '\f')+1:]
}

func startsLine(file *syntax.File, offset int32) bool {
	return strings.TrimLeft(file.Source[lineAt(file, offset).Start:offset], blank) == ""
}

// endsLine reports whether at most a comment follows the offset on its line.
func endsLine(file *syntax.File, offset int32) bool {
	rest := strings.TrimLeft(file.Source[offset:lineAt(file, offset).End], blank)
	return rest == "" || rest[0] == '#'
}

// newlineAt is the line end in use near an offset, since a file may mix them.
func newlineAt(file *syntax.File, offset int32) string {
	line := file.Line(offset)
	if line == file.LineCount() {
		return file.Newline()
	}
	return file.Source[file.LineSpan(line).End:file.LineSpan(line+1).Start]
}

// addAbove puts a line above the one that holds the offset, indented like it.
func (p *plan) addAbove(file *syntax.File, offset int32, text string) {
	p.insert(file, lineAt(file, offset).Start, indentAt(file, offset)+text+newlineAt(file, offset))
}

// addBelow puts lines under the one that holds the offset.
func (p *plan) addBelow(file *syntax.File, offset int32, indent string, lines ...string) {
	separator := newlineAt(file, offset) + indent
	p.insert(file, lineAt(file, offset).End, separator+strings.Join(lines, separator))
}

// removeLines deletes the lines of a span that stands alone on them. A comment at the end stays.
func (p *plan) removeLines(file *syntax.File, span syntax.Span) {
	last := lineAt(file, span.End)
	if rest := strings.TrimLeft(file.Source[span.End:last.End], blank); rest != "" {
		p.replace(file, syntax.Span{Start: span.Start, End: last.End - int32(len(rest))}, "")
		return
	}
	end := min(last.End+int32(len(newlineAt(file, span.End))), int32(len(file.Source)))
	p.replace(file, syntax.Span{Start: lineAt(file, span.Start).Start, End: end}, "")
}

// bodyIndent is the indent of a function's statements, and one level of it.
func bodyIndent(f *resolve.Func) (indent, level string) {
	file, header := f.Loc.File, f.Node.Header
	outer := indentAt(file, header.Start)
	if endsLine(file, header.End) {
		for line := file.Line(header.End) + 1; line <= file.LineCount(); line++ {
			if span := file.LineSpan(line); !endsLine(file, span.Start) {
				indent = indentAt(file, span.Start)
				break
			}
		}
	}
	if level, deeper := strings.CutPrefix(indent, outer); deeper && level != "" {
		return indent, level
	}
	level = firstIndent(file)
	return firstOf(indent, outer+level), level
}

// firstIndent is how the file indents a block. Cython refuses a mix of tabs and spaces.
func firstIndent(file *syntax.File) (indent string) {
	syntax.InspectBody(file.Body, func(n syntax.Node) bool {
		_, isStmt := n.(syntax.Stmt)
		if isStmt && indent == "" {
			indent = strings.TrimPrefix(indentAt(file, n.Range().Start), file.Indent)
		}
		return isStmt && indent == ""
	})
	return firstOf(indent, "    ")
}

// A clause is an if statement with one statement under it.
type clause struct{ condition, statement string }

func linesOf(clauses []clause, level string) (lines []string) {
	for _, c := range clauses {
		lines = append(lines, "if "+c.condition+":", level+c.statement)
	}
	return lines
}

// prepend puts clauses at the start of a function's body, after its docstring.
func (p *plan) prepend(f *resolve.Func, clauses ...clause) {
	if f.Node == nil || len(f.Node.Body) == 0 {
		p.cannot(f)
		return
	}
	file, after := f.Loc.File, f.Node.Header.End
	indent, level := bodyIndent(f)
	lines := linesOf(clauses, level)
	doc := syntax.Docstring(f.Node.Body)
	switch {
	case doc == nil && !endsLine(file, after):
		// The body shares the header's line, and moves down under the new lines.
		separator := newlineAt(file, after) + indent
		p.replace(file, syntax.Span{Start: after, End: f.Node.Body[0].Range().Start}, separator+strings.Join(lines, separator)+separator)
	case doc == nil:
		p.addBelow(file, after, indent, lines...)
	case endsLine(file, after) && endsLine(file, f.Node.Body[0].Range().End):
		p.addBelow(file, f.Node.Body[0].Range().End, indent, lines...)
	default:
		p.cannot(f)
	}
}

// importsOf is the file whose imports a function's code relies on. An included
// file shares the module's.
func importsOf(f *resolve.Func) *syntax.File {
	if f.Module.File != nil && f.Loc.File != f.Module.Pxd {
		return f.Module.File
	}
	return f.Loc.File
}

// cythonName finds the name under which the cython module is imported ahead of a function.
func cythonName(f *resolve.Func) (name string) {
	file, passed := importsOf(f), false
	syntax.InspectBody(file.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Import:
			for _, alias := range n.Names {
				if alias.Name.Text == "cython" && !passed {
					name = firstOf(name, firstOf(alias.As.Text, "cython"))
				}
			}
		case *syntax.FromImport, *syntax.ExprStmt:
		case *syntax.Try:
			return true
		default:
			passed = passed || file != f.Loc.File || n.Range().End > f.Loc.Span.Start
		}
		return false
	})
	return name
}

// cython is the name of the cython module for a function, imported if need be.
func (p *plan) cython(f *resolve.Func) string {
	name, known := p.cythonNames[importsOf(f)]
	if !known {
		if name = cythonName(f); name == "" {
			name = "cython"
			p.importCython(f)
		}
		p.cythonNames[importsOf(f)] = name
	}
	return name
}

func (p *plan) importCython(f *resolve.Func) {
	file := importsOf(f)
	if symbol := f.Module.Lookup("cython"); symbol != nil && symbol.Path != "cython" {
		p.cannot(f)
	} else if file.Python {
		p.addImport(file, "import cython")
	} else {
		p.addImport(file, "cimport cython")
	}
}

// addImport puts a line after the imports that open a file, or else above its
// first statement. An indented fragment has no top level, and is left as it is.
func (p *plan) addImport(file *syntax.File, line string) {
	if file.Indent != "" || len(file.Body) == 0 {
		return
	}
	after := int32(-1)
	for i, stmt := range file.Body {
		_, imports := stmt.(*syntax.Import)
		_, importsFrom := stmt.(*syntax.FromImport)
		if !imports && !importsFrom && (i > 0 || syntax.Docstring(file.Body) == nil) {
			break
		}
		after = stmt.Range().End
	}
	if after >= 0 && endsLine(file, after) {
		p.addBelow(file, after, "", line)
		return
	}
	// Comments right above the first statement are its own, unless they open the file.
	first := file.Line(file.Body[0].Range().Start)
	top := first
	for top > 1 && isPlainComment(file.Text(file.LineSpan(top-1))) {
		top--
	}
	if top == 1 {
		top = first
	}
	start := file.LineSpan(top).Start
	newline := newlineAt(file, start)
	p.insert(file, start, line+newline+newline+newline)
	// It goes ahead of a decorator or a comment that is added at the same place.
	last := len(p.Edits) - 1
	p.Edits = append(p.Edits[last:], p.Edits[:last]...)
}

func isPlainComment(line string) bool {
	return strings.HasPrefix(line, "#") && !strings.Contains(line, "cython:") && !strings.Contains(line, "distutils:")
}
