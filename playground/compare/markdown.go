package compare

import (
	"strings"
	"unicode"
)

// markdown builds a document in which no given text can become markup.
type markdown struct{ strings.Builder }

// block adds a paragraph or the like, whose parts are Markdown already.
func (m *markdown) block(parts ...string) {
	if m.Len() > 0 {
		m.WriteByte('\n')
	}
	for _, part := range parts {
		m.WriteString(part)
	}
	m.WriteByte('\n')
}

// fenced adds a code block, in a fence longer than any that the lines hold.
func (m *markdown) fenced(language string, lines ...string) {
	text := printable(strings.Join(lines, "\n"))
	fence := strings.Repeat("`", max(3, longestBackticks(text)+1))
	m.block(fence, language, "\n", text, "\n", fence)
}

// sentence converts a report's sentence, in which backticks mark code.
func sentence(text string) string {
	var out strings.Builder
	// At the start of a line, these would open a list or a code block.
	text = strings.TrimSpace(oneLine(text))
	if rest := strings.TrimLeft(text, "0123456789"); rest != "" && strings.Contains("-+.)", rest[:1]) {
		out.WriteString(text[:len(text)-len(rest)] + `\`)
		text = rest
	}
	for {
		before, rest, _ := strings.Cut(text, "`")
		inside, after, closed := strings.Cut(rest, "`")
		// Two spans that touch would read as one longer run of backticks.
		if !closed || inside == "" || strings.HasPrefix(after, "`") {
			return out.String() + plain(text)
		}
		out.WriteString(plain(before) + code(inside))
		text = after
	}
}

// plain escapes text for use within a line.
func plain(text string) string {
	var out strings.Builder
	for _, r := range oneLine(text) {
		if strings.ContainsRune("\\`*_[]<>&~|#!$@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		if r == '@' {
			out.WriteRune('\u2060') // GitHub notifies the name after an escaped "@" too.
		}
	}
	return out.String()
}

// code is a span of code within a line.
func code(text string) string {
	text = oneLine(text)
	ticks := strings.Repeat("`", longestBackticks(text)+1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func hyperlink(label, address string) string {
	const hex = "0123456789ABCDEF"
	var out strings.Builder
	for i := range len(address) {
		if b := address[i]; b <= ' ' || b > '~' || strings.IndexByte("()<>\\`\"", b) >= 0 {
			out.Write([]byte{'%', hex[b>>4], hex[b&15]})
		} else {
			out.WriteByte(b)
		}
	}
	return "[" + label + "](" + out.String() + ")"
}

func longestBackticks(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

func oneLine(text string) string { return strings.ReplaceAll(printable(text), "\n", " ") }

// printable replaces what would drive a terminal, or reorder the text around it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r':
			return -1
		case unicode.IsControl(r), r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
