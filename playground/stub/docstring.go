package stub

import (
	"strings"
	"unicode/utf8"

	"pyxlens/playground/syntax"
)

// docstring is the text that the stub gives for a docstring, or "".
func (w *writer) docstring(doc *syntax.String) string {
	if doc == nil || w.opts.NoDocstrings {
		return ""
	}
	return strings.TrimSpace(doc.Value())
}

func (w *writer) docstringOf(body []syntax.Stmt) string { return w.docstring(syntax.Docstring(body)) }

// writeDocstring indents a docstring's later lines as the stub is indented.
func (w *writer) writeDocstring(doc string) {
	opening := `"""`
	needsEscape := !utf8.ValidString(doc) || strings.Contains(doc, `"""`) ||
		strings.HasSuffix(doc, `"`) || strings.HasSuffix(doc, `\`) || strings.ContainsFunc(doc, isControl)
	if needsEscape {
		doc = escape(doc)
	} else if strings.Contains(doc, `\`) {
		opening = `r"""`
	}
	first, rest, multiline := strings.Cut(doc, "\n")
	if !multiline {
		w.line(opening, first, `"""`)
		return
	}
	margin := len(rest)
	for line := range strings.SplitSeq(rest, "\n") {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	w.line(opening, strings.TrimRight(first, " \t"))
	for line := range strings.SplitSeq(rest, "\n") {
		if line = strings.TrimRight(line, " \t"); line == "" {
			w.line()
		} else {
			w.line(line[margin:])
		}
	}
	w.line(`"""`)
}

func isControl(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == 0x7f }

// escape makes text safe between triple quotes.
func escape(text string) string {
	const digits = "0123456789abcdef"
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '\\', r == '"' && (i+1 == len(text) || strings.HasPrefix(text[i:], `"""`)):
			out.WriteByte('\\')
			out.WriteRune(r)
		case isControl(r):
			out.Write([]byte{'\\', 'x', digits[r>>4], digits[r&15]})
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
