package stub

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// declared are the functions of a member that a stub declares: an implementation
// is left out after its overloads.
func declared(funcs []*resolve.Func) []*resolve.Func {
	if last := len(funcs) - 1; last > 1 && funcs[0].Overload && !funcs[last].Overload {
		return funcs[:last]
	} else if last == 1 && funcs[0].Overload && !funcs[1].Overload {
		// One overload alone is an error, and says less than the implementation.
		return funcs[1:]
	}
	return funcs
}

func (w *writer) writeFunctions(s scope, m *member) {
	if m.funcs[0].Role > resolve.Getter {
		// A stub cannot say that a property has no getter.
		since := w.lines
		w.line(m.name, ": ", w.supply(s, incompleteHint.path))
		w.anchor(s, m, since)
		return
	}
	if s.class != nil && s.class.Type != nil && w.writeSlot(s, m) {
		return
	}
	for i, f := range declared(m.funcs) {
		if i > 0 && w.endsInDocstring() {
			w.line()
		}
		since, doc := w.lines, ""
		if f.Node != nil {
			doc = w.docstringOf(f.Node.Body)
		}
		if last := m.funcs[len(m.funcs)-1]; i == 0 && m.property != nil {
			doc = w.docstringOf(m.property.Body)
		} else if i == 0 && doc == "" && f.Overload {
			doc = w.docstringOf(last.Node.Body)
		}
		sig := signatureOf(f)
		if m.unreal && s.class == nil && !f.Overload {
			w.line("@", w.supply(s, "typing.type_check_only"))
		}
		w.writeRole(&sig, m)
		if w.lines > since && dropsSetter(f) {
			// mypy reports this at the decorator, and pyright at the name.
			w.extendLine(ignoreFor(&sig))
		}
		defLine := w.lines + 1
		paramLines := w.writeDef(&sig, m.name, doc)
		a := w.anchor(s, m, since)
		a.sig, a.defLine, a.paramLines = &sig, defLine, paramLines
		if f.Node != nil && m.property == nil {
			a.source = resolve.Loc{File: f.Loc.File, Span: f.Node.Span}
		}
	}
}

// writeRole writes a function's decorators, or those that an old-style property stands for.
func (w *writer) writeRole(sig *signature, m *member) {
	switch f := sig.f; {
	case f.Role == resolve.Setter:
		w.line("@", m.name, ".setter")
	case f.Role == resolve.Deleter:
		w.line("@", m.name, ".deleter")
	case m.rebinding != "":
		w.line("@", w.supply(sig.scope, "builtins."+m.rebinding))
	case m.property != nil:
		w.line("@", w.supply(sig.scope, "builtins.property"))
	}
	if sig.f.Node != nil {
		w.writeDecorators(sig.scope, sig.f.Node.Decorators, sig.f.Class != nil)
	}
}

func (w *writer) writeDecorators(s scope, decorators []syntax.Decorator, canBeFinal bool) {
	for _, d := range decorators {
		callee := d.X
		call, called := callee.(*syntax.Call)
		if called {
			callee = call.Func
		}
		name, path := dotted(callee), pathOf(s.m, callee)
		switch {
		case strings.HasSuffix(name, ".setter") || strings.HasSuffix(name, ".deleter") || strings.HasSuffix(name, ".getter"):
		case path == "cython.final":
			if canBeFinal {
				w.line("@", w.supply(s, "typing.final"))
			}
		case path == "cython.total_ordering":
			w.line("@", w.supply(s, "functools.total_ordering"))
		case name == "" || w.isUnreal(firstName(name)):
		case firstName(path) == "builtins" && !called && isBuiltin(name):
			w.line("@", w.supply(s, path))
		case s.printable(d.X, true):
			w.line("@", w.value(s, d.X))
		case called && s.printable(callee, false) && lastName(path) == "dataclass":
			w.line("@", w.value(s, callee))
		}
	}
}

// isUnreal reports a module-level name that is gone once the module is imported.
func (w *writer) isUnreal(name string) bool {
	m := w.top.byName[name]
	return m != nil && m.unreal
}

// writeDef writes a def. If that is wrapped, it returns each parameter's distance from the first line.
func (w *writer) writeDef(sig *signature, name, doc string) []int32 {
	head := "def " + name
	if sig.async {
		head = "async " + head
	}
	items, places := w.parameters(sig)
	tail := ")"
	if sig.f.Node != nil {
		head += w.typeParams(sig.scope, sig.f.Node.TypeParams)
	}
	if sig.returns != nil {
		tail += " -> " + w.spell(sig.scope, sig.returns)
	}
	if tail += ":"; doc == "" {
		tail += " ..."
	}
	head += "("
	ignore := ""
	if w.imports != nil {
		ignore = ignoreFor(sig)
	}
	if w.fitted(head, items, tail) {
		places = nil
		w.extendLine(ignore)
	} else {
		w.exploded(head+ignore, items, tail)
	}
	if doc != "" {
		w.depth++
		w.writeDocstring(doc)
		w.depth--
	}
	return places
}

// parameters spells the parameters with any "/" and "*", and gives each one's place among them, from 1.
func (w *writer) parameters(sig *signature) (items []string, places []int32) {
	if sig.f.Damaged {
		unknown := w.supply(sig.scope, incompleteHint.path)
		return []string{"*args: " + unknown, "**kwargs: " + unknown}, nil
	}
	items, places = make([]string, 0, len(sig.params)+2), make([]int32, len(sig.params))
	starred := false
	for i, p := range sig.params {
		text := p.name
		switch {
		case p.kind == resolve.StarArgs:
			text, starred = "*"+text, true
		case p.kind == resolve.StarStarArgs:
			text = "**" + text
		case p.kind == resolve.KeywordOnly && !starred:
			items, starred = append(items, "*"), true
		}
		equals := "="
		if p.hint != nil {
			text, equals = text+": "+w.spell(sig.scope, p.hint), " = "
		}
		if p.Optional {
			s, v := sig.scope, p.Variable()
			if v.Loc.File != nil {
				s.file = v.Loc.File
			}
			text += equals + w.defaultValue(s, v.Default, p.hint, p.translated)
		} else if p.padded {
			text += equals + "..."
		}
		items = append(items, text)
		places[i] = int32(len(items))
		if p.kind == resolve.PositionalOnly && (i+1 == len(sig.params) || sig.params[i+1].kind != p.kind) {
			items = append(items, "/")
		}
	}
	return items, places
}

func (w *writer) typeParams(s scope, params []*syntax.Param) string {
	if len(params) == 0 {
		return ""
	}
	items := make([]string, len(params))
	for i, p := range params {
		items[i] = "**"[:p.Star] + p.Name.Text
		if constraints, ok := p.Annotation.(*syntax.Tuple); ok {
			items[i] += ": (" + w.spellAll(s, s.arguments(constraints, outward), ", ") + ")"
		} else if p.Annotation != nil {
			items[i] += ": " + w.spell(s, s.annotation(p.Annotation, outward))
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}
