package compare

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

const (
	// farthestLine bounds the blank lines that keep a hunk at its own line numbers.
	farthestLine = 50_000
	// longestStatement bounds, in lines, the search for the end of one.
	longestStatement = 200
)

// A skeleton is what one side of some hunks shows for certain, as source that
// parses: imports, declarations, and definitions. A function whose body is cut
// off keeps its signature alone, so that no call is followed into half a body.
type skeleton struct {
	lines []string
	// class is the name of the class that the last lines are in, and classLine its header.
	class, classLine string
	// lost names the places in which a changed line had to be left out.
	lost []string

	file string
	// hunk is the side being read, and first its first line's number.
	hunk  []report.DiffLine
	first int
	// place is the definition that the line being read is in.
	place string
}

func skeletonOf(file *filePatch, v version) *skeleton {
	s := &skeleton{file: file.name()}
	for i := range file.hunks {
		h := &file.hunks[i]
		s.hunk, s.first = h.side(v), h.start[v]
		s.read(h.heading)
	}
	return s
}

func (s *skeleton) text() string { return strings.Join(s.lines, "\n") + "\n" }

func (s *skeleton) read(heading string) {
	// The heading is the last line above the hunk that starts at the margin.
	class, isClass := parseOne(heading).(*syntax.ClassDef)
	switch {
	case !isClass:
		s.class, s.classLine = "", ""
	case class.Name.Text != s.class:
		s.class, s.classLine = class.Name.Text, heading
		s.put(-1, heading)
	}
	s.place = s.class
	if name := definedBy(heading); name != "" {
		s.place = name
	}
	at := s.readOpenSignature(heading)
	for at < len(s.hunk) {
		at = s.readStatement(at)
	}
}

// readStatement reads what starts at a line, and returns the line after it.
func (s *skeleton) readStatement(at int) int {
	line := s.hunk[at].Text
	code, indent := strings.TrimSpace(line), indentOf(line)
	if code == "" || code[0] == '#' {
		if indent == 0 && strings.Contains(code, "cython") {
			s.put(at, line)
		}
		return at + 1
	}
	if indent == 0 {
		s.class, s.classLine, s.place = "", "", ""
	}
	if indent > memberIndent {
		return s.lose(at, at+1)
	}
	start := at
	for at < len(s.hunk) && strings.HasPrefix(strings.TrimSpace(s.hunk[at].Text), "@") {
		at, _ = s.statementEnd(at)
	}
	if at == len(s.hunk) {
		return s.lose(start, at)
	}
	end, closed := s.statementEnd(at)
	text := s.join(start, end)
	if !closed {
		text += "\n" + line[:len(line)-len(code)] + "):"
	}
	switch stmt := parseOne(text).(type) {
	case *syntax.FuncDef:
		if indent == 0 || s.enterClass(stmt, start) {
			return s.readFunction(stmt, text, start, end, closed)
		}
	case *syntax.ClassDef:
		if indent == 0 && closed {
			s.class, s.classLine, s.place = stmt.Name.Text, "", stmt.Name.Text
			s.put(start, text)
			return end
		}
	case *syntax.Import, *syntax.FromImport, *syntax.TypeDef, *syntax.Assign:
		if indent == 0 && closed {
			s.put(start, text)
			return end
		}
	case *syntax.VarDecl, *syntax.AnnAssign:
		// A field means nothing without its class's decorators, which a heading leaves out.
		_, isField := stmt.(*syntax.AnnAssign)
		if closed && (indent == 0 || s.class != "" && (!isField || s.classLine == "")) {
			s.put(start, text)
			return end
		}
	}
	return s.lose(start, start+1)
}

// memberIndent is the deepest indentation at which a definition is taken for a class's member.
const memberIndent = 4

// enterClass reports whether an indented function is a method, and opens a class for it if none is known.
func (s *skeleton) enterClass(f *syntax.FuncDef, at int) bool {
	if s.class == "" && len(f.Params) > 0 && (f.Params[0].Name.Text == "self" || f.Params[0].Name.Text == "cls") {
		s.class, s.classLine = "Unnamed", "cdef class Unnamed:"
		s.put(at-1, s.classLine)
	}
	return s.class != ""
}

func (s *skeleton) readFunction(f *syntax.FuncDef, header string, start, end int, closed bool) int {
	s.place = strings.TrimPrefix(s.class+"."+f.Name.Text, ".")
	last := s.bodyEnd(end, indentOf(header))
	if whole := s.join(start, last); closed && last < len(s.hunk) && parseOne(whole) != nil {
		s.put(start, strings.TrimRight(whole, " \t\n"))
		return last
	}
	s.put(start, header)
	return s.lose(end, last)
}

// readOpenSignature reads parameters with which a hunk starts, their "def" being above it.
func (s *skeleton) readOpenSignature(heading string) int {
	end, depth := 0, 1
	for end < len(s.hunk) && end < longestStatement && depth > 0 {
		depth += bracketBalance(s.hunk[end].Text)
		end++
	}
	if end == 0 {
		return 0
	}
	params, name, indent := s.join(0, end), "unnamed", ""
	if defined := definedBy(heading); defined != "" && s.class == "" {
		name = defined
	} else if s.class != "" {
		indent = "    "
	}
	opening := indent + "def " + name + "("
	if firstWords := words(params); indent != "" && (len(firstWords) == 0 || firstWords[0] != "self") {
		opening += "self,"
	}
	text := opening + "\n" + params
	if depth > 0 {
		text += "\n" + indent + "):"
	}
	f, ok := parseOne(text).(*syntax.FuncDef)
	// Only a type tells parameters from the arguments of some call, and only commas from fields.
	listed := depth <= 0 || strings.HasSuffix(params, ",")
	if !ok || f.Body != nil || !listed || !slices.ContainsFunc(f.Params, func(p *syntax.Param) bool {
		return p.Annotation != nil || p.Type != nil && p.Type.Kind != syntax.Function
	}) {
		return 0
	}
	s.place = strings.TrimPrefix(s.class+"."+f.Name.Text, ".")
	s.put(-1, text)
	return s.lose(end, s.bodyEnd(end, len(indent)))
}

// bodyEnd finds the first line of code from a line on that is no deeper than a header's indentation.
func (s *skeleton) bodyEnd(at, indent int) int {
	for at < len(s.hunk) && (indentOf(s.hunk[at].Text) > indent || isBlank(s.hunk[at].Text)) {
		at++
	}
	return at
}

// statementEnd finds the line after the one that closes the brackets opened at a line.
func (s *skeleton) statementEnd(at int) (end int, closed bool) {
	depth := 0
	for end = at; end < len(s.hunk) && end-at < longestStatement; end++ {
		line := s.hunk[end].Text
		if depth += bracketBalance(line); depth <= 0 && !strings.HasSuffix(line, `\`) {
			return end + 1, true
		}
	}
	return end, false
}

func (s *skeleton) join(start, end int) string {
	return strings.TrimPrefix(joined(s.hunk[start:end]), "\n")
}

// put adds text, at the line that it has in the real file if that is still free.
func (s *skeleton) put(at int, text string) {
	for line := s.first + at; len(s.lines)+1 < line && line < farthestLine; {
		s.lines = append(s.lines, "")
	}
	s.lines = append(s.lines, strings.Split(text, "\n")...)
}

// lose leaves lines out, and returns the line after them.
func (s *skeleton) lose(start, end int) int {
	place := s.place
	if place == "" {
		place = s.file
	}
	for _, line := range s.hunk[start:end] {
		if line.Op != " " && !isBlank(line.Text) && (len(s.lost) == 0 || s.lost[len(s.lost)-1] != place) {
			s.lost = append(s.lost, place)
		}
	}
	return end
}

// parseOne returns the statement that a text is, or nil.
func parseOne(text string) syntax.Stmt {
	file := syntax.Parse("hunk.pyx", text+"\n", syntax.Options{Fragment: true})
	if len(file.Errors) > 0 || len(file.Body) != 1 {
		return nil
	}
	return file.Body[0]
}

// definedBy is the name in a heading such as "def open(path,", which git may have cut short, or "".
func definedBy(heading string) string {
	before, _, isCall := strings.Cut(heading, "(")
	names := words(before)
	if !isCall || len(names) < 2 || !strings.HasSuffix(names[0], "def") && names[0] != "async" || names[1] == "class" {
		return ""
	}
	return names[len(names)-1]
}

func indentOf(line string) (width int) {
	for i := 0; i < len(line) && (line[i] == ' ' || line[i] == '\t'); i++ {
		if width++; line[i] == '\t' {
			width += memberIndent - 1
		}
	}
	return width
}

// isBlank reports whether a line has no code.
func isBlank(line string) bool {
	code := strings.TrimSpace(line)
	return code == "" || code[0] == '#'
}

// bracketBalance counts the brackets that a line opens, less those that it closes.
func bracketBalance(line string) (balance int) {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case quote != 0 && b == '\\':
			i++
		case quote != 0 && b == quote:
			quote = 0
		case quote != 0:
		case b == '"' || b == '\'':
			quote = b
		case b == '#':
			return balance
		case b == '(' || b == '[' || b == '{':
			balance++
		case b == ')' || b == ']' || b == '}':
			balance--
		}
	}
	return balance
}
