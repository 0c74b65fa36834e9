package stub

import (
	"strconv"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxValueLength is the longest default or constant that a stub spells out.
const maxValueLength = 100

// printable reports whether an expression means the same in the stub as in the
// source: it is Python, and every name in it is one that the stub can bind.
func (s scope) printable(e syntax.Expr, calls bool) bool {
	switch e := e.(type) {
	case *syntax.Const, *syntax.Number:
		return true
	case *syntax.String:
		return e.Kind <= syntax.Char && len(e.Parts) == 1 && !strings.ContainsAny(s.file.Text(e.Span), "\r\n")
	case *syntax.Name, *syntax.Attribute:
		return s.constant(e) != "" || dotted(e) != "" && s.visible(firstName(dotted(e)), e)
	case *syntax.Unary:
		return e.Op != "&" && e.Op != "await" && s.printable(e.X, calls)
	case *syntax.Binary:
		return s.printable(e.X, calls) && s.printable(e.Y, calls)
	case *syntax.Tuple:
		return s.allPrintable(e.Items, calls)
	case *syntax.List:
		return s.allPrintable(e.Items, calls)
	case *syntax.Set:
		return s.allPrintable(e.Items, calls)
	case *syntax.Dict:
		for _, item := range e.Items {
			if !s.printable(item.Key, calls) || !s.printable(item.Value, calls) {
				return false
			}
		}
		return true
	case *syntax.Subscript:
		return calls && s.isType(e)
	case *syntax.Call:
		for _, arg := range e.Args {
			if arg.Star != syntax.NoStar || !s.printable(arg.Value, calls) {
				return false
			}
		}
		return calls && s.printable(e.Func, calls)
	}
	return false
}

func (s scope) allPrintable(items []syntax.Expr, calls bool) bool {
	for _, item := range items {
		if !s.printable(item, calls) {
			return false
		}
	}
	return true
}

// visible reports whether Python code can see the name that e starts with.
func (s scope) visible(root string, e syntax.Expr) bool {
	sym := s.classMember(root)
	if sym != nil && isPrivate(root) {
		return false
	}
	if sym == nil {
		sym = s.m.Lookup(root)
	}
	if sym == nil {
		return isBuiltin(root) || starImport(s.m) == "typing" && special(pathOf(s.m, e)) != ""
	}
	if path := pathOf(s.m, e); isCython(path) {
		return strings.HasPrefix(path, "cython.dataclasses.")
	}
	switch sym.Kind {
	case resolve.SymVariable:
		return sym.Imported || !sym.Var.CDecl
	case resolve.SymFunc:
		return sym.Func.Kind != resolve.Cdef
	case resolve.SymClass:
		return sym.Imported || s.defines(sym.Class)
	case resolve.SymModule:
		declared := s.m.Resolve(e)
		return sym.Imported && (declared == nil || declared.Kind == resolve.SymClass || declared.Kind == resolve.SymUnseen)
	}
	return sym.Imported
}

func (s scope) classMember(name string) *resolve.Symbol {
	if s.class == nil {
		return nil
	}
	return s.class.Member(name)
}

// constant spells a member of a C enum or a DEF name, which Python cannot see
// under that name, or is "". A member of a cpdef enum is spelled through its class.
func (s scope) constant(e syntax.Expr) string {
	if s.classMember(dotted(e)) != nil {
		return ""
	}
	switch sym := s.m.Resolve(e); {
	case sym == nil:
	case sym.Kind == resolve.SymEnumMember:
		if enum := s.enumHint(sym.Type); enum.ctype != nil && !enum.supplied {
			return enum.text + "." + sym.Member.Name
		} else if enum.ctype == nil && sym.Member.Known {
			return strconv.FormatInt(sym.Member.Value, 10)
		}
	case sym.Kind == resolve.SymConstant && sym.Var.Loc.File != nil:
		return literal(sym.Var.Loc.File, sym.Var.Default)
	}
	return ""
}

// literal spells a number, a string, True, False or None as Python does, or is "".
func literal(file *syntax.File, e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Const:
		return file.Text(e.Span)
	case *syntax.Number:
		if e.Kind == syntax.Int && len(e.Text) > 1 && e.Text[0] == '0' && e.Text[1] <= '9' && strings.Trim(e.Text, "0_") != "" {
			return "0o" + e.Text[1:]
		}
		return e.Text
	case *syntax.String:
		return stringLiteral(file, e)
	case *syntax.Unary:
		if _, ok := e.X.(*syntax.Number); ok && e.Op == "-" {
			return "-" + literal(file, e.X)
		}
	}
	return ""
}

func stringLiteral(file *syntax.File, e *syntax.String) string {
	text := file.Text(e.Span)
	if e.Kind > syntax.Char || len(e.Parts) != 1 || strings.ContainsAny(text, "\r\n") {
		return ""
	}
	if e.Kind == syntax.Char && len(e.Value()) == 1 {
		return strconv.Itoa(int(e.Value()[0]))
	}
	prefix, body := "", e.Parts[0].Text
	if e.Parts[0].Raw {
		prefix = "r"
	}
	if e.Kind == syntax.Bytes {
		prefix += "b"
	}
	if !strings.Contains(body, `"`) {
		return prefix + `"` + body + `"`
	}
	return prefix + text[strings.IndexAny(text, `'"`):]
}

// value spells an expression that is printable.
func (w *writer) value(s scope, e syntax.Expr) string {
	if text := literal(s.file, e); text != "" {
		return text
	}
	switch e := e.(type) {
	case *syntax.Name, *syntax.Attribute:
		return w.valueName(s, e)
	case *syntax.Unary:
		if e.Op == "not" {
			return "not " + w.operand(s, e.X)
		}
		return e.Op + w.operand(s, e.X)
	case *syntax.Binary:
		if s.isType(e) {
			return w.spell(s, s.annotation(e, outward))
		}
		return w.operand(s, e.X) + " " + e.Op + " " + w.operand(s, e.Y)
	case *syntax.Tuple:
		if len(e.Items) == 1 {
			return "(" + w.values(s, e.Items) + ",)"
		}
		return "(" + w.values(s, e.Items) + ")"
	case *syntax.List:
		return "[" + w.values(s, e.Items) + "]"
	case *syntax.Set:
		return "{" + w.values(s, e.Items) + "}"
	case *syntax.Dict:
		items := make([]string, len(e.Items))
		for i, item := range e.Items {
			items[i] = w.value(s, item.Key) + ": " + w.value(s, item.Value)
		}
		return "{" + strings.Join(items, ", ") + "}"
	case *syntax.Subscript:
		return w.spell(s, s.annotation(e, outward))
	case *syntax.Call:
		return w.call(s, e, w.value)
	}
	return "..."
}

// call spells a call, with each argument as spell gives it.
func (w *writer) call(s scope, e *syntax.Call, spell func(scope, syntax.Expr) string) string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = spell(s, arg.Value); arg.Name.Text != "" {
			args[i] = arg.Name.Text + "=" + args[i]
		}
	}
	return w.value(s, e.Func) + "(" + strings.Join(args, ", ") + ")"
}

func (w *writer) valueName(s scope, e syntax.Expr) string {
	text := s.constant(e)
	switch {
	case text != "":
		if sym := s.m.Resolve(e); sym.Kind == resolve.SymEnumMember && strings.Contains(text, ".") {
			w.use(text)
		}
		return text
	case s.classMember(firstName(dotted(e))) != nil:
		return dotted(e)
	}
	if name, ok := strings.CutPrefix(pathOf(s.m, e), "cython."); ok {
		return w.supply(s, name)
	}
	w.use(dotted(e))
	return dotted(e)
}

func (w *writer) operand(s scope, e syntax.Expr) string {
	text := w.value(s, e)
	if _, tuple := e.(*syntax.Tuple); !tuple && (s.file.Outer(e) != e.Range() || text[0] == '-' && s.constant(e) != "") {
		return "(" + text + ")"
	}
	return text
}

func (w *writer) values(s scope, items []syntax.Expr) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = w.value(s, item)
	}
	return strings.Join(texts, ", ")
}

// defaultValue spells the default of something with the hint h, which may be
// nil. One that a type checker would refuse, or that is not simple, is "...".
func (w *writer) defaultValue(s scope, e syntax.Expr, h *hint, translated bool) string {
	if e == nil || e.Range().End-e.Range().Start > maxValueLength || !s.printable(e, false) {
		return "..."
	}
	if h != nil {
		if converted := convertedLiteral(s, e, h); converted != "" {
			return converted
		}
		c := checker{scope: s}
		if fits := c.assignable(c.infer(e), h); fits == No || fits == Unknown && translated {
			return "..."
		}
	}
	if !w.opts.Private && mentionsPrivate(e) {
		return "..."
	}
	return w.value(s, e)
}

// convertedLiteral spells `bint flag=0`, `double x=1` and `char* name="a"` in the hint's own type.
func convertedLiteral(s scope, e syntax.Expr, h *hint) string {
	text := literal(s.file, e)
	if text == "" && dotted(e) != "" {
		text = s.constant(e)
	}
	switch {
	case h == boolHint && text == "0":
		return "False"
	case h == boolHint && text == "1":
		return "True"
	case h == floatHint && text != "" && strings.Trim(text, "-0123456789") == "":
		return text + ".0"
	case h == bytesHint && strings.HasPrefix(text, `"`) && !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r == '\\' }):
		return "b" + text
	}
	return ""
}

func mentionsPrivate(e syntax.Expr) (found bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			found = found || isPrivate(n.Text)
		case *syntax.Attribute:
			found = found || isPrivate(n.Name.Text)
		}
		return !found
	})
	return found
}
