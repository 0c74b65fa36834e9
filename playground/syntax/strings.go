package syntax

import "strings"

// quoting is how a string literal opens.
type quoting struct {
	kind  StringKind
	raw   bool
	quote string // one quote character or three
	body  int32  // where the text starts
}

func isStringPrefix(word string) bool {
	if len(word) == 2 && word[0]|0x20 == 'r' {
		return strings.IndexByte("bftu", word[1]|0x20) >= 0
	}
	if len(word) == 2 {
		return word[1]|0x20 == 'r' && strings.IndexByte("bftu", word[0]|0x20) >= 0
	}
	return len(word) == 1 && strings.IndexByte("bftucr", word[0]|0x20) >= 0
}

func (s *scanner) quoting(start int32) (q quoting) {
	i := start
	for ; !isQuote(s.src[i]); i++ {
		switch s.src[i] | 0x20 {
		case 'r':
			q.raw = true
		case 'b':
			q.kind = Bytes
		case 'u':
			q.kind = Unicode
		case 'c':
			q.kind = Char
		case 'f':
			q.kind = FString
		case 't':
			q.kind = Template
		}
	}
	q.body = i + 1
	if s.at(i+1) == s.src[i] && s.at(i+2) == s.src[i] {
		q.body += 2
	}
	q.quote = s.src[i:q.body]
	return q
}

// stringLiteral scans a literal whose prefix is at start and whose quote is at open.
func (s *scanner) stringLiteral(start, open int32) {
	q := s.quoting(start)
	triple := len(q.quote) == 3
	if start == s.hints.unclosed {
		s.emit(tBad, start, q.body)
		return
	}
	if q.kind >= FString && !s.skimming {
		s.emit(tFormatStart, start, q.body)
		return
	}
	mark, i := s.src[open], q.body
	for ; !s.atEnd(i); i++ {
		switch b := s.src[i]; {
		case b == '\\':
			i = s.afterLineEnd(i+1) - 1
		case b == mark && (!triple || strings.HasPrefix(s.src[i:], q.quote)):
			if triple && s.opensAnother(q.body, i) {
				s.hints.runaways = append(s.hints.runaways, start)
			}
			s.emit(tString, start, i+int32(len(q.quote)))
			return
		case !triple && isLineEnd(b):
			s.emit(tBad, start, i)
			return
		}
	}
	if triple {
		s.hints.sawOpenEnd = true
		i = q.body
	}
	s.emit(tBad, start, i)
}

// opensAnother reports whether the closing triple quote at end looks like an
// opening one: it follows a colon, "=" or "(", or a word follows it.
func (s *scanner) opensAnother(body, end int32) bool {
	before := end - 1
	for before >= body && (s.src[before] <= ' ' || s.src[before] == 'r' && before == end-1) {
		before--
	}
	b := s.src[before]
	return (b == ':' || b == '=' || b == '(' || isLetter(s.at(end+3))) && strings.ContainsAny(s.src[body:end], "\r\n")
}

// strings = (STRING | FSTRING)+
func (p *parser) strings() *String {
	s := take(&p.slabs.strings)
	s.Start = p.tok.Start
	var buffer [2]StringPart
	parts := buffer[:0]
	for first := true; p.tok.kind == tString || p.tok.kind == tFormatStart; first = false {
		q := p.quoting(p.tok.Start)
		if !first && (q.kind == Bytes) != (s.Kind == Bytes) {
			p.use(MixedBytes, p.tok.Span)
		}
		s.Kind = max(s.Kind, q.kind)
		if p.tok.kind == tString {
			parts = append(parts, p.textPart(q, q.body, p.tok.End-int32(len(q.quote))))
		} else {
			parts = append(parts, p.formatted(q)...)
		}
		p.next()
	}
	s.Parts, s.End = keep(&p.slabs.parts, parts), max(p.prevEnd, s.Start)
	return s
}

func (p *parser) textPart(q quoting, start, end int32) StringPart {
	return StringPart{
		Span: Span{start, end}, Text: p.src[start:end], Raw: q.raw,
		bytes: q.kind == Bytes || q.kind == Char, formatted: q.kind >= FString,
	}
}

// formatted parses the inside of an f-string, and leaves all of it as the current token.
func (p *parser) formatted(q quoting) []StringPart {
	opening, brackets := p.tok.Span, p.brackets
	if q.kind == Template {
		p.use(TemplateString, opening)
	}
	parts, end := p.formatParts(q, q.body, false)
	if !p.failed && !strings.HasPrefix(p.src[end:], q.quote) {
		p.failAt(opening, unclosedString)
	}
	if !p.failed {
		p.brackets = brackets
		p.emit(tString, opening.Start, end+int32(len(q.quote)))
	}
	return parts
}

// formatParts reads text and fields from i up to the closing quote, or in a
// format specification up to the closing brace.
func (p *parser) formatParts(q quoting, i int32, inSpec bool) (parts []StringPart, end int32) {
	start := i
	flush := func() {
		if start < i {
			parts = append(parts, p.textPart(q, start, i))
		}
	}
	for !p.atEnd(i) && !p.failed {
		b, second := p.src[i], p.at(i+1)
		switch {
		case strings.HasPrefix(p.src[i:], q.quote), isLineEnd(b) && len(q.quote) == 1, b == '}' && inSpec:
			flush()
			return parts, i
		case b == '\\' && second == 'N' && p.at(i+2) == '{' && !q.raw:
			for i += 3; isLetter(p.at(i)) || isDigit(p.at(i)) || p.at(i) == ' ' || p.at(i) == '-'; {
				i++
			}
			if p.at(i) == '}' {
				i++
			}
		case b == '\\' && second != '{' && second != '}':
			i = p.afterLineEnd(i + 1)
		case (b == '{' || b == '}') && second == b && !inSpec:
			i += 2
		case b == '}':
			p.failAt(Span{i, i + 1}, "f-string: single '}' is not allowed")
		case b == '{':
			flush()
			parts, i = p.field(q, i, parts)
			start = i
		default:
			i++
		}
	}
	return parts, i
}

// field = '{' (yield | exprList) ['='] ['!' NAME] [':' spec] '}'
func (p *parser) field(q quoting, open int32, parts []StringPart) ([]StringPart, int32) {
	p.enter()
	defer p.leave()
	if p.failed {
		return parts, open
	}
	p.pos, p.brackets = open+1, 1
	p.scan()
	part := StringPart{X: p.yieldOrList()}
	if !p.failed && strings.Contains(p.src[open:p.tok.Start], q.quote) {
		p.use(NestedQuotes, part.X.Range())
	}
	echoed := p.accept(tAssign)
	if echoed && !p.failed {
		echo := Span{open + 1, p.tok.Start}
		p.use(EchoField, echo)
		parts = append(parts, StringPart{Span: echo, Text: p.file.Text(echo), Raw: true})
	}
	if p.accept(tBang) {
		if c := p.text(); c != "r" && c != "s" && c != "a" {
			p.expected("'r', 's' or 'a'")
		} else {
			part.Conversion = c[0]
			p.next()
		}
	}
	end := p.tok.Start
	if p.tok.kind == tColon || p.tok.kind == tWalrus {
		part.Spec, end = p.formatParts(q, end+1, true)
	} else if echoed && part.Conversion == 0 {
		part.Conversion = 'r'
	}
	if p.failed || p.at(end) != '}' {
		p.failAt(Span{open, open + 1}, "f-string: '{' was never closed")
		return parts, open
	}
	part.Span = Span{open, end + 1}
	return append(parts, part), end + 1
}
