package syntax

import (
	"strconv"
	"strings"
)

// Parse never returns nil. The extension of name chooses the grammar: Python
// for .py and .pyi, and otherwise Cython.
//
// Text with errors may be read again, on the guess that a triple quote was left
// open, or that a fragment is inside a Markdown fence or lost its first indent.
func Parse(name, source string, opts Options) *File {
	code := Span{bomLength(source), int32(min(len(source), MaxSource))}
	p := parseCode(name, source, code, opts)
	if opts.Fragment && len(p.file.Errors) > 0 && p.hints.fence > 0 {
		if inside, ok := p.fencedCode(); ok {
			p = parseCode(name, source, inside, opts)
			p.file.Fenced = true
		}
	}
	return p.file
}

func parseCode(name, source string, code Span, opts Options) *parser {
	read := func(unclosed int32, lostIndent logicalLine) *parser {
		python := strings.HasSuffix(name, ".py") || strings.HasSuffix(name, ".pyi")
		p := newParser(&File{Name: name, Source: source, Python: python, Code: code})
		p.fragment, p.hints.unclosed = opts.Fragment, unclosed
		p.module(lostIndent)
		return p
	}
	p := read(-1, logicalLine{})
	if indent, ok := p.lostIndent(); ok {
		if again := read(-1, indent); again.damage == 0 && startsWithMethod(again.file.Body) {
			return again
		}
	}
	if start, ok := p.runawayString(); ok {
		again := read(start, logicalLine{})
		if gain := p.damage - again.damage; gain > 0 || gain == 0 && p.hints.sawOpenEnd {
			return again
		}
	}
	return p
}

// ParseExpr parses a whole text as one Python expression. If the File has
// Errors, the expression is a [BadExpr].
func ParseExpr(source string) (*File, Expr) {
	f := &File{Source: source, Python: true, Code: Span{bomLength(source), int32(min(len(source), MaxSource))}}
	p := newParser(f)
	p.begin()
	x := p.exprList()
	p.endOfText()
	if p.failed {
		p.recoverLine()
	}
	if p.finish(x); len(f.Errors) > 0 {
		return f, &BadExpr{Span: f.Code}
	}
	return f, x
}

// ParseQuoted parses the inside of a quoted annotation as an expression, or
// returns nil. Spans point into f, at the inside of the literal.
func (f *File) ParseQuoted(s *String) Expr {
	x, _ := f.parseQuoted(s, func(p *parser) Node { return p.exprList() }).(Expr)
	return x
}

// ParseQuotedType parses the inside of a quoted annotation as a C type, such as
// "unsigned int" or "double[:]", or returns nil. Spans are as in ParseQuoted.
func (f *File) ParseQuotedType(s *String) *CType {
	t, _ := f.parseQuoted(s, func(p *parser) Node { return p.typeName() }).(*CType)
	return t
}

func (f *File) parseQuoted(s *String, rule func(*parser) Node) Node {
	if len(s.Parts) == 0 || s.Kind > Bytes {
		return nil
	}
	scratch := &File{Source: f.Source, Python: f.Python, Code: s.Parts[0].Span}
	if len(s.Parts) > 1 || strings.IndexByte(s.Parts[0].Text, '\\') >= 0 {
		// The value is not in the source as it stands. It is never longer than the
		// literal, so it can be read in the literal's place.
		value, start := s.Value(), scratch.Code.Start
		scratch.Source, scratch.Code = f.Source[:start]+value, Span{start, start + int32(len(value))}
	}
	p := newParser(scratch)
	p.pos, p.brackets = scratch.Code.Start, 1
	p.scan()
	node := rule(p)
	p.endOfText()
	if p.finish(node); p.failed || len(scratch.Errors) > 0 {
		return nil
	}
	return node
}

type parser struct {
	scanner
	slabs    slabs
	fragment bool

	// failed is set from a syntax error until recovery. The current token is then
	// tEOF, so every rule returns at once.
	failed  bool
	failure Error
	stopped bool // for good: at a limit
	damage  int  // errors so far, muted ones included
	muted   int  // above 0 where an error is likely to follow from the last one

	nesting, deepest int
	links            int   // the height of the left-nested runs in the last operand
	reread           int32 // bytes given back by abandoned readings
	indentByte       byte  // what the file indents with
	inPattern        bool
	inAsync          bool
}

func newParser(f *File) *parser {
	return &parser{scanner: scanner{file: f, src: f.Source[:f.Code.End], hints: hints{unclosed: -1}}}
}

func (p *parser) begin() {
	if len(p.file.Source) > MaxSource {
		p.refuse(Span{}, "The text is larger than the limit of "+strconv.Itoa(MaxSource>>20)+" MB")
		return
	}
	p.prevEnd = p.file.Code.Start
	p.beginLine(p.file.Code.Start)
}

// module = statement* EOF
//
// If lostIndent is set, the first line is taken to be indented like it.
func (p *parser) module(lostIndent logicalLine) {
	p.begin()
	first, width := p.line, int32(0)
	if lostIndent.width > 0 {
		first, p.line.width = lostIndent, lostIndent.width
	}
	if p.fragment && first.width > 0 {
		width, p.file.Indent = first.width, p.src[first.start:first.first]
	}
	var body []Stmt
	// A fragment may begin deeper than it goes on.
	for ; p.tok.kind != tEOF; width = p.line.width {
		body = p.statements(body, width, context{place: inModule})
	}
	p.file.Body = body
	p.finish(p.file)
}

func (p *parser) endOfText() {
	if p.accept(tNewline); p.tok.kind != tEOF {
		p.expected("the end of the expression")
	}
}

// finish enforces MaxDepth. Only deeply nested text can come near it.
func (p *parser) finish(root Node) {
	const surelyShallow = 16
	if p.deepest > surelyShallow && !p.file.Refused {
		if deep := nodeBelow(root, MaxDepth); deep != nil {
			p.refuse(deep.Range(), "The expression is deeper than the limit of "+strconv.Itoa(MaxDepth)+" levels")
		}
	}
	if f := p.file; f.Refused {
		f.Body, f.Features, f.Errors = nil, nil, []Error{p.failure}
	}
}

// refuse gives up on the whole text.
func (p *parser) refuse(at Span, message string) {
	if !p.file.Refused {
		p.failure, p.file.Refused = Error{at, message}, true
	}
	p.stop()
}

func (p *parser) stop() {
	p.failed, p.stopped, p.tok.kind, p.line.width = true, true, tEOF, -1
}

func (p *parser) enter() {
	p.nesting++
	p.deepest = max(p.deepest, p.nesting)
	if p.nesting > MaxNesting {
		p.refuseNesting()
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) refuseNesting() {
	p.refuse(p.tok.Span, "Blocks, brackets and operators are nested deeper than the limit of "+
		strconv.Itoa(MaxNesting)+" levels")
}

// attempt tries one reading. If it fails or returns false, the parser is put back.
func (p *parser) attempt(reading func() bool) bool {
	if p.failed {
		return false
	}
	saved, parens, features := p.cursor, len(p.file.parens), len(p.file.Features)
	if reading() && !p.failed {
		return true
	}
	// Attempts inside attempts could otherwise take exponential time.
	if p.reread += p.pos - saved.pos; int(p.reread) > 8*len(p.src)+4096 {
		p.refuseNesting()
	}
	if !p.stopped {
		p.cursor, p.failed = saved, false
		p.file.parens, p.file.Features = p.file.parens[:parens], p.file.Features[:features]
	}
	return false
}

func (p *parser) accept(kind tokenKind) bool {
	if p.tok.kind != kind {
		return false
	}
	p.next()
	return true
}

// isWord reports whether the token is a name that is a keyword only in this place.
//
//go:noinline
func (p *parser) isWord(word string) bool { return p.tok.kind == tName && p.text() == word }

//go:noinline
func (p *parser) acceptWord(word string) bool { return p.isWord(word) && p.accept(tName) }

//go:noinline
func (p *parser) expect(kind tokenKind, what string) {
	if !p.accept(kind) {
		p.expected(what)
	}
}

func (p *parser) ident() Ident {
	if p.tok.kind != tName {
		p.expected("an identifier")
		return Ident{}
	}
	name := Ident{p.tok.Span, p.text()}
	p.next()
	return name
}

// dotted = NAME ('.' NAME)*
func (p *parser) dotted() Ident {
	name := p.ident()
	length := len(name.Text)
	for p.accept(tDot) {
		length += 1 + len(p.ident().Text)
	}
	if p.failed {
		return name
	}
	name.End = p.prevEnd
	if name.Text = p.file.Text(name.Span); len(name.Text) > length {
		name.Text = strings.Map(func(r rune) rune {
			if r <= ' ' || r == '\\' {
				return -1
			}
			return r
		}, name.Text)
	}
	return name
}

// from is the span from start through the last token taken.
func (p *parser) from(start int32) Span { return Span{start, max(start, p.prevEnd)} }
