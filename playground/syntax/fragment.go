package syntax

import "strings"

// fencedCode finds the inside of the first Markdown fence that may hold Cython.
// It starts at the first marker that the scanner met outside a string, so a
// fence in a docstring is never taken for one.
func (p *parser) fencedCode() (Span, bool) {
	first := max(p.lineStartBefore(p.hints.fence, p.file.Code.Start), p.file.Code.Start)
	var opening string
	var inside Span
	var wanted bool
	for start := first; !p.atEnd(start); {
		end := p.endOfLine(start)
		marker, info := fenceMarker(p.src[start:end])
		next := p.afterLineEnd(end)
		switch {
		case marker == "":
		case opening == "":
			opening, inside.Start, wanted = marker, next, mayBeCython(info)
		case info == "" && strings.HasPrefix(marker, opening):
			if inside.End = start; wanted {
				return inside, true
			}
			opening = ""
		}
		start = next
	}
	if opening == "" || !wanted {
		return Span{}, false
	}
	if strings.Trim(p.src[inside.Start:], " \t\r\n") == "" {
		// Only the closing marker was copied.
		return Span{p.file.Code.Start, first}, true
	}
	return Span{inside.Start, p.file.Code.End}, true
}

func fenceMarker(line string) (marker, info string) {
	line = strings.Trim(line, " \t")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	rest := strings.TrimLeft(line, line[:1])
	return line[:len(line)-len(rest)], strings.TrimLeft(rest, " \t{.")
}

func mayBeCython(info string) bool {
	if len(info) < 2 {
		return info == ""
	}
	// python, py, pyx, pyrex, pxd, cython, and MyST's {code-block}.
	switch string([]byte{info[0] | 0x20, info[1] | 0x20}) {
	case "py", "px", "cy":
		return true
	}
	return strings.HasPrefix(info, "code") || strings.HasPrefix(info, "suggestion")
}

// lostIndent finds the indentation that a fragment's first line may have had.
// A selection that starts at "def" or "@" leaves it behind, and then the next
// line at that level is an error.
func (p *parser) lostIndent() (logicalLine, bool) {
	if !p.fragment || len(p.file.Errors) == 0 || len(p.file.Body) < 2 {
		return logicalLine{}, false
	}
	stray, ok := p.file.Body[1].(*BadStmt)
	if !ok {
		return logicalLine{}, false
	}
	line := p.measure(p.lineStartBefore(stray.Start, 0))
	return line, line.width > 0
}

func startsWithMethod(body []Stmt) bool {
	f, ok := body[0].(*FuncDef)
	return ok && (f.Decorators != nil || len(f.Params) > 0 && f.Params[0].Name.Text == "self")
}
