package syntax

import (
	"strconv"
	"strings"
)

// maxErrors is where parsing stops: the text is then hardly Cython.
const maxErrors = 100

const unclosedString = "Unclosed string literal"

// failAt abandons the current line. The first failure is the one reported.
//
//go:noinline
func (p *parser) failAt(at Span, message string) {
	if !p.failed {
		p.failed, p.failure, p.tok.kind = true, Error{at, message}, tEOF
	}
}

//go:noinline
func (p *parser) expected(what string) {
	if !p.failed {
		e := p.unexpected(what)
		p.failAt(e.Span, e.Message)
	}
}

func (p *parser) unexpected(what string) Error {
	switch p.tok.kind {
	case tBad:
		return p.badToken(p.tok.Span)
	case tNewline, tEOF:
		return Error{p.lastCharacter(), "Expected " + what + ", found the end of the line"}
	case tString, tFormatStart:
		return Error{p.tok.Span, "Expected " + what + ", found a string"}
	}
	return Error{p.tok.Span, "Expected " + what + ", found '" + p.text() + "'"}
}

// lastCharacter gives an error at a line's end something to underline.
func (p *parser) lastCharacter() Span {
	start := max(p.prevEnd-1, p.file.Code.Start)
	for start > p.file.Code.Start && p.src[start]&0xC0 == 0x80 {
		start--
	}
	return p.from(start)
}

func (p *parser) badToken(at Span) Error {
	if text := p.file.Text(at); !isLetter(text[0]) && !isQuote(text[0]) {
		return Error{at, describeCharacter(text)}
	} else if strings.Contains(text, "”") || strings.HasSuffix(strings.TrimRight(text, "),:]"), "’") {
		return Error{at, unclosedString + ": it ends in a curly quote, which must be a straight one"}
	}
	return Error{at, unclosedString}
}

// report records an error after which parsing can go on where it is.
func (p *parser) report(e Error) {
	if p.stopped {
		return
	}
	p.damage++
	errors := p.file.Errors
	if p.muted == 0 && (len(errors) == 0 || errors[len(errors)-1].Start < e.Start) {
		p.file.Errors = append(errors, e)
	}
	if p.damage == maxErrors {
		p.file.Errors = append(p.file.Errors, Error{Span{e.End, e.End},
			"Stopped at the limit of " + strconv.Itoa(maxErrors) + " syntax errors: the rest was not read"})
		p.stop()
	}
}

// recoverLine reports the failure and moves to the line after the broken one.
func (p *parser) recoverLine() {
	if p.stopped {
		return
	}
	line, failure := p.line, p.failure
	p.failed = false
	skim := p.skimLine(line, failure.Start)
	switch {
	case !skim.bad.Empty() && (skim.bad.Start <= failure.Start || failure.Start >= skim.resume ||
		p.endOfLine(failure.Start) >= skim.bad.Start):
		failure = p.badToken(skim.bad)
	case !skim.unclosed.Empty():
		failure = Error{skim.unclosed, "'" + p.file.Text(skim.unclosed) + "' was never closed"}
	case failure.Start > skim.end:
		// A replacement field ran on into later lines.
		failure = Error{Span{line.first, skim.end}, "f-string: '{' was never closed"}
	}
	f := p.file
	for len(f.parens) > 0 && f.parens[len(f.parens)-1].outer.End > skim.resume {
		f.parens = f.parens[:len(f.parens)-1]
	}
	for len(f.Comments) > 0 && f.Comments[len(f.Comments)-1].End > skim.resume {
		f.Comments = f.Comments[:len(f.Comments)-1]
	}
	p.prevEnd = skim.end
	p.beginLine(skim.resume)
	p.report(failure)
}

// skimmed is the extent of a broken logical line.
type skimmed struct {
	end      int32 // of its last token
	resume   int32 // where to look for the next line
	bad      Span  // its first bad token
	unclosed Span  // its innermost bracket that is never closed
}

// skimLine passes over a broken line by its brackets alone. If they do not
// balance, the line is taken to end before the first later one that is indented
// no deeper, or that starts with a statement's keyword.
func (p *parser) skimLine(line logicalLine, failedAt int32) skimmed {
	// How far past the failure a closing bracket is still looked for.
	const patience = 8 << 10
	var now, cut skimmed
	var open []Span
	p.skimming = true
	defer func() { p.skimming = false }()
	for p.beginLine(line.start); ; p.next() {
		if p.tok.kind == tNewline && len(open) == 0 || p.tok.kind == tEOF {
			now.resume = p.tok.Start
			return now
		}
		if start := p.lineStartBefore(p.tok.Start, now.end); len(open) > 0 && (start > 0 || p.tok.kind == tNewline) {
			certain := p.tok.kind >= tAssert || p.tok.kind == tNewline
			if cut.resume == 0 && (certain || !p.tok.kind.closes() && p.measure(start).width <= line.width) {
				cut = now
				cut.resume, cut.unclosed = now.end, open[len(open)-1]
			}
			if certain || cut.resume > 0 && p.tok.Start > failedAt+patience {
				return cut
			}
		}
		now.end = p.tok.End
		switch kind := p.tok.kind; {
		case kind.opens():
			open = append(open, p.tok.Span)
		case kind.closes() && len(open) > 0:
			open = open[:len(open)-1]
		case kind == tBad:
			if now.bad.Empty() {
				now.bad = p.tok.Span
			}
			if text := p.text(); strings.HasSuffix(text, `"""`) || strings.HasSuffix(text, "'''") {
				now.resume = p.afterProse(line.width)
				return now
			}
		}
	}
}

// lineStartBefore is the start of the physical line of offset, if that is after floor, or else 0.
func (p *parser) lineStartBefore(offset, floor int32) int32 {
	for ; offset > floor; offset-- {
		if isLineEnd(p.src[offset-1]) {
			return offset
		}
	}
	return 0
}

// afterProse skips what was meant as the text of an unclosed triple-quoted string.
func (p *parser) afterProse(width int32) int32 {
	end := p.endOfLine(p.pos)
	for !p.atEnd(end) {
		line := p.measure(end + 1)
		next := p.endOfLine(line.first)
		text := p.src[line.first:next]
		word, _, _ := strings.Cut(text, " ")
		switch kind := keyword(word); {
		case text == "" || text[0] == '#' || line.width > width:
		case line.width < width, text[0] == '@', kind == tDef, kind == tClass, kind == tImport, kind == tFrom,
			tCdef <= kind && kind <= tCimport, word == "async":
			return end
		}
		end = next
	}
	return end
}

// runawayString finds the triple-quoted string that most likely lacks its
// closing quotes, and so ended at the opening ones of the next.
func (p *parser) runawayString() (start int32, found bool) {
	if len(p.file.Errors) == 0 || p.file.Refused {
		return 0, false
	}
	for _, candidate := range p.hints.runaways {
		if candidate <= p.file.Errors[0].Start {
			start, found = max(start, candidate), true
		}
	}
	return start, found
}
