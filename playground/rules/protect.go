package rules

import (
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

// protect keeps what the types did for a body. Wrong values still raise
// TypeError, and code that needs an instance is never given the bare dict.
func (p *plan) protect(s *site) {
	body := s.f
	if body.Node == nil {
		body = flow.Method(s.f.Class, "__post_init__")
	}
	var clauses []clause
	converted := map[*resolve.Param]bool{}
	for _, b := range s.barriers {
		param := b.param()
		subject := param.Name
		if param.Field != nil && body != nil && !param.Field.InitVar {
			subject = body.Params[0].Name + "." + subject
		}
		if b.needsInstance() && !converted[param] {
			converted[param] = true
			clauses = append(clauses, p.conversion(s.f, b, subject))
		}
		switch {
		case b.obstacle != nil:
		case p.refusesOthers(b):
			p.effect(report.TonePasses, "Values of any other type still raise TypeError, now from "+handler(b.handling)+".")
		case b.local == nil:
			clauses = append(clauses, p.guard(s.f, b, subject))
		case !p.loose[&param.Var]:
			p.guardLocal(s.f, b)
		}
	}
	if body == nil || body.Module != p.r.m {
		p.cannot(s.f)
		return
	}
	if len(clauses) > 0 {
		p.touched[body] = true
		p.prepend(body, clauses...)
	}
	if p.r.flow.Scope(body).Lazy && s.barriers[0].local == nil && s.barriers[0].obstacle == nil {
		p.breaks(s.f, "A wrong value is now refused when the body of "+code(body.QualName())+" first runs, not when it is called.")
	}
	if trace.Swallows(body) || body.Node.Nogil {
		p.breaks(s.f, code(body.QualName())+" cannot raise, so a wrong value is now only printed as a warning.")
	}
}

// needsInstance reports whether the body uses the argument where a dict will not do.
func (b *barrier) needsInstance() bool {
	s := b.summary
	return s.Snagged || len(s.Obstacles) > 0 || b.partner != nil && s.Escapes
}

func (p *plan) conversion(f *resolve.Func, b *barrier, subject string) clause {
	h := b.handling
	call := p.ownConversion(f, b, subject)
	if call == "" && h.How == flow.Unpacks {
		target := h.Target
		if v := b.variable(); target == nil && v != nil {
			target = v.Type.Class
		}
		if name := p.className(f, target, b.variable()); !p.hides(f, name) {
			call = name + "(**" + subject + ")"
		}
	}
	if call == "" || len(b.values) != 1 || p.hides(f, "isinstance", b.values[0].Name()) {
		p.cannot(f)
	}
	p.effect(report.TonePasses, capital(noun(b.values[0]))+" is converted first, since "+code(f.QualName())+" also uses "+code(subject)+" as an instance.")
	return clause{"isinstance(" + subject + ", " + b.values[0].Name() + ")", subject + " = " + call}
}

// ownConversion is the body's own call that builds the instance, applied to
// subject. It is "" if that call needs anything but the argument and the module's names.
func (p *plan) ownConversion(f *resolve.Func, b *barrier, subject string) string {
	h, source := b.handling, b.param()
	if b.partner != nil {
		source = b.partner
	}
	at := h.Loc
	if h.Through != "" {
		at = h.Call
	}
	text := at.Text()
	if !h.Direct || at.File != f.Loc.File || source.Func.Node == nil || strings.ContainsAny(text, "\r\n") {
		return ""
	}
	_, call := syntax.ParseExpr(text)
	rewritten, done, usable := "", int32(0), true
	syntax.Inspect(call, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok && name.Text == source.Name {
			rewritten, done = rewritten+text[done:name.Start]+subject, name.End
		} else if ok && (p.hides(f, name.Text) || p.hides(source.Func, name.Text)) {
			usable = false
		}
		return usable
	})
	if !usable || done == 0 {
		return ""
	}
	return rewritten + text[done:]
}

// refusesOthers reports whether the body does what the type did for every value that is not admitted.
func (p *plan) refusesOthers(b *barrier) bool {
	v, param := b.variable(), b.param()
	if v.Type.Kind != resolve.Extension || len(b.values) == 0 {
		// A builtin type refuses subclasses too, which isinstance would not.
		return false
	}
	if b.local == nil && !param.AcceptsNone && !takesNotNone(param.Func) {
		return false
	}
	if param.Func.Node != nil {
		for _, access := range p.r.flow.Scope(param.Func).Accesses() {
			if access.Nogil {
				return false
			}
		}
	}
	if b.partner != nil {
		// The other constructor does it, if no object can be made without that one.
		if b.partner.Func.Class != param.Func.Class || param.Func.Node == nil || p.r.flow.Scope(param.Func).Mentions(param.Name) || p.r.uses().subclassed[param.Func.Class] {
			return false
		}
		if param = b.partner; p.loose[&param.Var] {
			return true
		}
	}
	stranger := flow.Value{Kind: flow.None, Class: v.Type.Class, Stranger: true}
	for _, admitted := range b.values {
		stranger.Kind |= admitted.Kind
	}
	return p.r.flow.RefusesStrangers(param, stranger, p.loose)
}

// guard is the check that a barrier's type made, written out, with the values admitted.
func (p *plan) guard(f *resolve.Func, b *barrier, subject string) clause {
	v := b.variable()
	types := []string{v.Type.Name}
	if v.Type.Kind == resolve.Extension {
		types[0] = p.className(f, v.Type.Class, v)
	}
	for _, value := range b.values {
		if types = append(types, value.Name()); value.Class != nil {
			types[len(types)-1] = p.className(f, value.Class, nil)
		}
	}
	if p.hides(f, append(types, "isinstance", "TypeError")...) {
		p.cannot(f)
	}
	condition := "not isinstance(" + subject + ", " + tupleOf(types) + ")"
	if v.Type.Kind == resolve.Builtin {
		if p.hides(f, "type") {
			p.cannot(f)
		}
		if condition = "type(" + subject + ") is not " + types[0]; len(types) > 1 {
			condition += " and not isinstance(" + subject + ", " + tupleOf(types[1:]) + ")"
		}
	}
	if b.local != nil || b.param().AcceptsNone {
		condition, types = subject+" is not None and "+condition, append(types, "None")
	}
	p.effect(report.TonePasses, "Values of any other type still raise TypeError, from the added check.")
	return clause{condition, `raise TypeError("` + v.Name + " must be " + list(types, "or") + `")`}
}

func tupleOf(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func (p *plan) guardLocal(f *resolve.Func, b *barrier) {
	file, stmt := f.Loc.File, b.local.Stmt.Range()
	decl, declares := b.local.Stmt.(*syntax.VarDecl)
	if !startsLine(file, stmt.Start) || !endsLine(file, stmt.End) || declares && decl.InBlock {
		p.cannot(f)
		return
	}
	switch b.local.Stmt.(type) {
	case *syntax.VarDecl, *syntax.Assign, *syntax.AnnAssign:
		_, level := bodyIndent(f)
		p.addBelow(file, stmt.End, indentAt(file, stmt.Start), linesOf([]clause{p.guard(f, b, b.local.Var.Name)}, level)...)
	default:
		p.cannot(f)
	}
}

// hides reports whether any of the names is missing, or means something else in the function.
func (p *plan) hides(f *resolve.Func, names ...string) bool {
	for _, name := range names {
		if name == "" || f.Node != nil && p.r.flow.Scope(f).Binds(name) {
			return true
		}
		builtin := flow.KindNamed(name) != 0 || name == "isinstance" || name == "type" || name == "TypeError"
		if builtin && f.Module.Lookup(name) != nil {
			return true
		}
	}
	return false
}

// className spells a class in a function, as its module or the variable's
// declaration does. It is "" if there is no such name.
func (p *plan) className(f *resolve.Func, class *resolve.Class, v *resolve.Var) string {
	if class == nil {
		return ""
	}
	m := f.Module
	if symbol := m.Lookup(class.Name); symbol != nil && symbol.Class == class {
		return class.Name
	}
	if v == nil || v.Type.Class != class || v.Type.Typedef != nil {
		return ""
	}
	if v.Reason != resolve.FromAnnotation {
		if v.Cause.File == f.Loc.File {
			return v.Cause.Text()
		}
		return class.Name
	}
	return soleChoice(m, v)
}

// soleChoice is the member of a variable's hint that is not None, as written.
func soleChoice(m *resolve.Module, v *resolve.Var) (text string) {
	for _, choice := range flow.Choices(m, v.Loc.File, v.Annotation) {
		if !syntax.IsNone(choice) {
			text = oneLine(v.Loc.File, choice)
		}
	}
	return text
}

// keepAccesses casts where the body reaches a C member through a variable that
// loses its type. The direct uses go first, since they give the rest their types back.
func (p *plan) keepAccesses(f *resolve.Func) {
	scope := p.r.flow.Scope(f)
	accesses := scope.Accesses()
	if len(accesses) == 0 {
		return
	}
	var source *resolve.Var
	loosened := func(v *resolve.Var) *resolve.Type {
		if p.loose[v] {
			source = v
			return resolve.AnyObject
		}
		return v.Type
	}
	cast := map[syntax.Expr]*resolve.Type{}
	for pass := range 3 {
		after := scope.With(loosened, cast)
		for _, access := range accesses {
			if access.Plain || after.ClassOf(access.Base) != nil || !castsInPass(f, access.Base, pass) {
				continue
			}
			cast[access.Base] = access.Class.Type
			p.cast(f, access, p.className(f, access.Class, source))
			p.effect(report.TonePasses, code(locOf(f, access.Node).Text())+" keeps working, through a cast.")
		}
	}
}

func castsInPass(f *resolve.Func, base syntax.Expr, pass int) bool {
	switch base := base.(type) {
	case *syntax.Name:
		return pass > 0 || f.Local(base.Text) != nil
	case *syntax.Attribute, *syntax.Call:
		return pass > 1
	}
	return true
}

// cast wraps an access's base. Without the GIL a cast cannot be checked, and a guard does that.
func (p *plan) cast(f *resolve.Func, access flow.Access, class string) {
	if p.hides(f, class) {
		p.cannot(f)
	}
	file := f.Loc.File
	span, open, shut := file.Outer(access.Base), "(<"+class+"?>", ")"
	if access.Nogil {
		open = "(<" + class + ">"
	}
	if file.Python {
		if open = p.cython(f) + ".cast(" + class + ", "; !access.Nogil {
			shut = ", typecheck=True)"
		}
	}
	p.insert(file, span.Start, open)
	p.insert(file, span.End, shut)
}
