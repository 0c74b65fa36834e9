package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Value is the decoded text, with line ends as "\n". Replacement fields add nothing to it.
func (s *String) Value() string {
	if len(s.Parts) == 1 {
		return s.Parts[0].Value()
	}
	var all []byte
	for i := range s.Parts {
		all = append(all, s.Parts[i].Value()...)
	}
	return string(all)
}

// Exact reports whether Value is all of the run-time value. It is not where the
// literal has a replacement field, or an escape that is left as written:
// \N{NAME}, a surrogate or a malformed one.
func (s *String) Exact() bool {
	for i := range s.Parts {
		if _, exact := s.Parts[i].decode(); !exact || s.Parts[i].X != nil {
			return false
		}
	}
	return true
}

// Value is the decoded text.
func (p *StringPart) Value() string {
	value, _ := p.decode()
	return value
}

func (p *StringPart) decode() (value string, exact bool) {
	text := p.Text
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if !p.formatted && (p.Raw || strings.IndexByte(text, '\\') < 0) {
		return text, true
	}
	out, exact := make([]byte, 0, len(text)), true
	for i := 0; i < len(text); i++ {
		b := text[i]
		switch last := i+1 == len(text); {
		case b == '\\' && !p.Raw && !last:
			code, length := p.escape(text[i+1:])
			switch {
			case length <= 0:
				out, exact = append(out, b), exact && length == 0
			case code < 0:
			case p.bytes:
				out = append(out, byte(code))
			default:
				out = utf8.AppendRune(out, code)
			}
			i += max(length, 0)
		case p.formatted && (b == '{' || b == '}') && !last && text[i+1] == b:
			out = append(out, b)
			i++
		default:
			out = append(out, b)
		}
	}
	return string(out), exact
}

// escape decodes what follows a backslash. The code is -1 for a joined line.
// The length is 0 where the backslash is an ordinary character, and -1 where
// the escape cannot be decoded.
func (p *StringPart) escape(text string) (code rune, length int) {
	b := text[0]
	if i := strings.IndexByte(`\'"abfnrtv`, b); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 1
	}
	switch {
	case b == '\n':
		return -1, 1
	case b-'0' < 8:
		for ; length < min(3, len(text)) && text[length]-'0' < 8; length++ {
			code = code*8 + rune(text[length]-'0')
		}
		return code, length
	case b == 'x':
		length = 3
	case p.bytes:
		return 0, 0
	case b == 'u':
		length = 5
	case b == 'U':
		length = 9
	case b == 'N':
		return 0, -1
	default:
		return 0, 0
	}
	if len(text) < length {
		return 0, -1
	}
	n, err := strconv.ParseUint(text[1:length], 16, 31)
	if err != nil || !utf8.ValidRune(rune(n)) {
		return 0, -1
	}
	return rune(n), length
}
