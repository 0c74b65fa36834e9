package syntax

import "strings"

// A place is the kind of body that a statement stands in.
type place uint8

const (
	inOther place = iota // a plain class or a control structure, where cdef is not allowed
	inModule
	inFunction
	inCdefClass
	inStruct
	inCppClass
)

// context is what a block hands down to its statements.
type context struct {
	place      place
	cdef       bool // each line is a C declaration without the keyword
	visibility Visibility
	nogil, api bool
}

// statements appends the lines that are indented by width, and the blocks under them.
func (p *parser) statements(body []Stmt, width int32, ctx context) []Stmt {
	for p.line.width >= width && p.tok.kind != tEOF {
		if p.line.width > width {
			body = p.strayBlock(body, ctx)
			continue
		}
		p.checkIndentation()
		count, start := len(body), p.tok.Start
		// The else or except of a broken statement is not a second fault.
		orphan := count > 0 && continuesStatement(p.tok.kind) && isBad(body[count-1])
		if body = p.statement(body, ctx); !p.failed {
			continue
		}
		if p.stopped {
			break
		}
		if orphan {
			p.muted++
		}
		p.recoverLine()
		if orphan {
			p.muted--
		}
		bad := &BadStmt{Body: p.blockUnderBrokenLine(width, ctx)}
		bad.Span = p.from(start)
		body = append(body[:count], bad)
	}
	return body
}

func isBad(s Stmt) bool {
	_, bad := s.(*BadStmt)
	return bad
}

func continuesStatement(k tokenKind) bool {
	return k == tElse || k == tElif || k == tExcept || k == tFinally || k == tELIF || k == tELSE
}

// strayBlock takes lines that are indented under nothing that opens a block.
func (p *parser) strayBlock(body []Stmt, ctx context) []Stmt {
	start, fault := p.tok.Start, Error{p.tok.Span, "Unexpected indentation"}
	var previous Stmt
	if len(body) > 0 {
		previous = body[len(body)-1]
	}
	// The lines may have been meant for the definition above.
	switch previous := previous.(type) {
	case *FuncDef:
		previous.BadBody, fault.Message = true, "Inconsistent indentation"
	case *ClassDef:
		previous.BadBody, fault.Message = true, "Inconsistent indentation"
	}
	if p.tok.kind == tBad {
		fault = p.badToken(p.tok.Span)
	} else if mayBeHalfAHeader(previous) {
		fault = Error{p.lastCharacter(), "This line opens no block, but the next one is indented"}
		start, body = previous.Range().Start, body[:len(body)-1]
	}
	if !isBad(previous) {
		p.report(fault)
	}
	bad := &BadStmt{Body: p.blockUnderBrokenLine(p.line.width-1, ctx)}
	bad.Span = p.from(start)
	return append(body, bad)
}

// mayBeHalfAHeader reports whether s reads like "de" or "cdef int f", still being typed.
func mayBeHalfAHeader(s Stmt) bool {
	switch s := s.(type) {
	case *ExprStmt:
		_, word := s.X.(*Name)
		return word
	case *VarDecl:
		return !s.InBlock && len(s.Vars) == 1 && s.Vars[0].Value == nil
	}
	return false
}

// blockUnderBrokenLine parses lines that may be a block or the rest of the
// broken line, so what is wrong in them is not reported.
func (p *parser) blockUnderBrokenLine(width int32, ctx context) []Stmt {
	p.muted++
	var body []Stmt
	for p.line.width > width && p.tok.kind != tEOF {
		body = append(body, p.block(ctx)...)
	}
	p.muted--
	return body
}

func (p *parser) block(ctx context) []Stmt {
	var buffer [8]Stmt
	p.enter()
	body := p.statements(buffer[:0], p.line.width, ctx)
	p.leave()
	return keep(&p.slabs.stmts, body)
}

// checkIndentation notes a mix of tabs and spaces. Unlike Python, Cython wants
// one of them throughout the file.
func (p *parser) checkIndentation() {
	indent := strings.TrimPrefix(p.src[p.line.start:p.line.first], p.file.Indent)
	if indent == "" {
		return
	}
	if p.indentByte == 0 {
		p.indentByte = indent[0]
	}
	if strings.IndexByte(indent, ' '+'\t'-p.indentByte) >= 0 {
		p.use(MixedIndentation, Span{p.line.start, p.line.first})
	}
}

// A header is what was found at the end of a compound statement's first line.
type header struct {
	end      int32
	width    int32
	broken   bool // it had an error
	lost     bool // and was skipped, so what is under it may be the rest of it
	sameLine bool // the body follows the colon
	indented bool // the body follows on deeper lines
}

// endHeader = ':' [NEWLINE]
//
// It recovers from a failure in the header, so that the statement keeps its body.
func (p *parser) endHeader(bodyOptional bool) header {
	h := header{width: p.line.width}
	colon := p.accept(tColon)
	if !colon && p.tok.kind != tNewline {
		p.expected("':'")
	}
	if p.failed {
		p.recoverLine()
		h.end, h.broken, h.lost = p.prevEnd, true, true
		return h
	}
	h.end = p.prevEnd
	if h.sameLine = p.tok.kind != tNewline; h.sameLine {
		return h
	}
	last := p.lastCharacter()
	p.next()
	h.indented = p.line.width > h.width
	switch {
	case bodyOptional && !h.indented:
	case !colon:
		h.broken = true
		p.report(Error{last, "Expected ':', found the end of the line"})
	case p.tok.kind == tBad && !h.indented:
		// The next line is indented with something that is not white space, and says so.
		p.damage++
	case !h.indented:
		p.report(Error{last, "Expected an indented block after this line"})
	}
	return h
}

// body = simpleStatements | INDENT statement+ DEDENT
func (p *parser) body(h header, ctx context) []Stmt {
	switch {
	case h.lost:
		return p.blockUnderBrokenLine(h.width, ctx)
	case h.indented:
		return p.block(ctx)
	case !h.sameLine:
		return nil
	}
	start := p.tok.Start
	var body []Stmt
	if ctx.cdef {
		p.enter()
		body = p.statement(nil, ctx)
		p.leave()
	} else {
		body = p.simpleStatements(nil)
	}
	if !p.failed {
		return body
	}
	p.recoverLine()
	bad := &BadStmt{Body: p.blockUnderBrokenLine(h.width, ctx)}
	bad.Span = p.from(start)
	return []Stmt{bad}
}

// suite = ':' body
//
//go:noinline
func (p *parser) suite(ctx context) []Stmt { return p.body(p.endHeader(false), ctx) }

// lines calls item for each line of a block that holds no statements.
func (p *parser) lines(item func()) {
	h := p.endHeader(false)
	for first := h.sameLine; first || p.line.width > h.width && p.tok.kind != tEOF; first = false {
		if !p.accept(tPass) {
			item()
		}
		if p.endLine(); p.failed {
			p.recoverLine()
		}
	}
}

func (p *parser) endLine() {
	p.accept(tSemicolon)
	p.expect(tNewline, "the end of the line")
}
