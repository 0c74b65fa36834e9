package syntax

import (
	"strings"
	"unicode/utf8"
)

// cursor is all of the scanner's state that changes. Copying it saves a position.
type cursor struct {
	tok      token
	pos      int32 // just after tok
	prevEnd  int32 // of the last token before tok that is not a line end
	brackets int32 // open ones, inside which lines are joined
	// line is the logical line that tok is on.
	line logicalLine
}

type logicalLine struct {
	start int32 // of its indentation
	first int32 // of its first token
	width int32 // of its indentation, in columns; -1 at the end of the text
}

type scanner struct {
	cursor
	file *File
	src  string // the source up to the end of the code
	// skimming makes an f-string one token, for passing over a broken line.
	skimming bool
	hints    hints
}

// hints are what the scanner saw that may explain errors: see [Parse].
type hints struct {
	fence int32 // just after the first Markdown fence marker outside strings, or 0
	// runaways are the triple-quoted strings that seem to end where another begins.
	runaways []int32
	// unclosed is the start of a triple-quoted string to take as never closed, or -1.
	unclosed   int32
	sawOpenEnd bool // a triple-quoted string ran to the end of the text
}

func (s *scanner) at(i int32) byte {
	if int(i) < len(s.src) {
		return s.src[i]
	}
	return 0
}

func (s *scanner) atEnd(i int32) bool { return int(i) >= len(s.src) }

func (s *scanner) text() string { return s.src[s.tok.Start:s.tok.End] }

//go:noinline
func (s *scanner) endOfLine(i int32) int32 {
	for !s.atEnd(i) && !isLineEnd(s.src[i]) {
		i++
	}
	return i
}

// afterLineEnd steps over the LF, CR or CRLF at i.
//
//go:noinline
func (s *scanner) afterLineEnd(i int32) int32 {
	if s.at(i) == '\r' && s.at(i+1) == '\n' {
		return i + 2
	}
	return min(i+1, int32(len(s.src)))
}

func (s *scanner) comment(start int32) int32 {
	end := s.endOfLine(start)
	// After backing out, the same comment is met again.
	if seen := s.file.Comments; len(seen) == 0 || seen[len(seen)-1].Start < start {
		s.file.Comments = append(seen, Span{start, end})
	}
	return end
}

// measure reads the indentation of the physical line that begins at start.
func (s *scanner) measure(start int32) logicalLine {
	line := logicalLine{start: start, first: start}
	for ; ; line.first++ {
		switch s.at(line.first) {
		case ' ':
			line.width++
		case '\t':
			line.width += 8 - line.width%8
		case '\f':
			line.start, line.width = line.first+1, 0
		default:
			return line
		}
	}
}

// beginLine scans the first token of the first line from start that has one.
func (s *scanner) beginLine(start int32) {
	s.brackets = 0
	for {
		s.line = s.measure(start)
		i := s.line.first
		if s.at(i) == '#' {
			i = s.comment(i)
		}
		if s.atEnd(i) {
			s.line.width = -1
			s.pos, s.tok = i, token{Span{i, i}, tEOF}
			return
		}
		s.pos = i
		if s.scan(); s.tok.kind != tNewline {
			return
		}
		start = s.afterLineEnd(s.pos)
	}
}

// next moves to the next token. At tEOF it stays.
func (s *scanner) next() {
	switch s.tok.kind {
	case tEOF:
	case tNewline:
		s.beginLine(s.pos)
	default:
		s.prevEnd = s.tok.End
		s.scan()
	}
}

// peek is the token after the current one.
//
//go:noinline
func (s *scanner) peek() token {
	saved := s.cursor
	s.next()
	after := s.tok
	s.cursor = saved
	return after
}

func (s *scanner) scan() {
	i := s.pos
	for {
		b := s.at(i)
		switch {
		case b == ' ' || b == '\t' || b == '\f':
			i++
		case isLetter(b):
			s.word(i)
			return
		case b == '#':
			i = s.comment(i)
		case s.atEnd(i) || isLineEnd(b) && s.brackets == 0:
			s.emit(tNewline, i, i)
			return
		case isLineEnd(b):
			i++
		case b == '\\' && isLineEnd(s.at(i+1)):
			i = s.afterLineEnd(i + 1)
		case isDigit(b) || b == '.' && isDigit(s.at(i+1)):
			s.number(i)
			return
		case isQuote(b):
			s.stringLiteral(i, i)
			return
		case b >= utf8.RuneSelf:
			s.word(i)
			return
		default:
			kind, length := s.operator(i)
			s.emit(kind, i, i+length)
			return
		}
	}
}

func (s *scanner) emit(kind tokenKind, start, end int32) {
	s.tok, s.pos = token{Span{start, end}, kind}, end
}

func (s *scanner) word(start int32) {
	i, wide := start, false
	for {
		if b := s.at(i); isLetter(b) || isDigit(b) {
			i++
		} else if b < utf8.RuneSelf {
			break
		} else if size := wideLetter(s.src[i:]); size > 0 {
			i, wide = i+size, true
		} else {
			break
		}
	}
	if i == start {
		_, size := utf8.DecodeRuneInString(s.src[i:])
		s.emit(tBad, i, i+int32(size))
		return
	}
	word := s.src[start:i]
	if isQuote(s.at(i)) && isStringPrefix(word) {
		s.stringLiteral(start, i)
		return
	}
	kind := keyword(word)
	if kind >= tCdef && s.file.Python {
		kind = tName
	}
	s.emit(kind, start, i)
	if wide {
		s.use(NonASCIIName, s.tok.Span)
	}
}

func (s *scanner) digits(i int32) int32 {
	for isDigit(s.at(i)) || s.at(i) == '_' && isDigit(s.at(i+1)) {
		i++
	}
	return i
}

func (s *scanner) number(start int32) {
	i := start
	if base := s.at(i+1) | 0x20; s.src[i] == '0' && (base == 'x' || base == 'o' || base == 'b') {
		for i += 2; isDigit(s.at(i)) || s.at(i) == '_' || base == 'x' && (s.at(i)|0x20)-'a' < 6; {
			i++
		}
		if i == start+2 {
			i--
		}
	} else {
		if i = s.digits(i); s.at(i) == '.' {
			i = s.digits(i + 1)
		}
		if s.at(i)|0x20 == 'e' {
			exponent := i + 1
			if sign := s.at(exponent); sign == '+' || sign == '-' {
				exponent++
			}
			if isDigit(s.at(exponent)) {
				i = s.digits(exponent)
			}
		}
		if s.at(i)|0x20 == 'j' {
			i++
		}
	}
	for s.at(i)|0x20 == 'u' || s.at(i)|0x20 == 'l' {
		i++
	}
	s.emit(tNumber, start, i)
}

func (s *scanner) operator(i int32) (kind tokenKind, length int32) {
	b, second := s.src[i], s.at(i+1)
	length = 1
	switch b {
	case '(':
		return s.bracket(tLParen), 1
	case '[':
		return s.bracket(tLBracket), 1
	case '{':
		return s.bracket(tLBrace), 1
	case ')':
		return s.bracket(tRParen), 1
	case ']':
		return s.bracket(tRBracket), 1
	case '}':
		return s.bracket(tRBrace), 1
	case ',':
		return tComma, 1
	case ';':
		return tSemicolon, 1
	case '?':
		return tQuestion, 1
	case '~':
		s.noteFence(i, "~~~")
		return tTilde, 1
	case '.':
		if second == '.' && s.at(i+2) == '.' {
			return tEllipsis, 3
		}
		return tDot, 1
	case ':':
		return orWithEquals(tColon, tWalrus, second)
	case '=':
		return orWithEquals(tAssign, tComparison, second)
	case '!':
		return orWithEquals(tBang, tComparison, second)
	case '<', '>':
		switch {
		case second == b:
			kind, length = tShift, 2
		case b == '>':
			return orWithEquals(tGreater, tComparison, second)
		case second == '>':
			return tComparison, 2
		default:
			return orWithEquals(tLess, tComparison, second)
		}
	case '-':
		if second == '>' {
			return tArrow, 2
		}
		kind = tMinus
	case '*':
		if kind = tStar; second == b {
			kind, length = tPower, 2
		}
	case '/':
		if kind = tSlash; second == b {
			kind, length = tModulo, 2
		}
	case '+':
		kind = tPlus
	case '%':
		kind = tModulo
	case '@':
		kind = tAt
	case '&':
		kind = tAmpersand
	case '|':
		kind = tPipe
	case '^':
		kind = tCaret
	default:
		s.noteFence(i, "```")
		return tBad, 1
	}
	if s.at(i+length) == '=' {
		return tAugAssign, length + 1
	}
	return kind, length
}

func orWithEquals(alone, withEquals tokenKind, second byte) (tokenKind, int32) {
	if second == '=' {
		return withEquals, 2
	}
	return alone, 1
}

func (s *scanner) bracket(kind tokenKind) tokenKind {
	if kind.opens() {
		s.brackets++
	} else if s.brackets > 0 {
		s.brackets--
	}
	return kind
}

func (s *scanner) noteFence(i int32, marker string) {
	if s.hints.fence == 0 && strings.HasPrefix(s.src[i:], marker) {
		s.hints.fence = i + int32(len(marker))
	}
}
