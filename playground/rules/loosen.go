package rules

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/stub"
	"pyxlens/playground/syntax"
)

// loosen takes the types off a site's barriers.
func (p *plan) loosen(s *site) {
	if s.style == byDirective {
		p.turnTypingOff(s.f)
	}
	for _, b := range s.barriers {
		switch {
		case b.obstacle != nil:
		case b.local != nil:
			p.loosenLocal(s, b.local.Var)
		case b.param().Field != nil:
			p.loosenField(s, b)
		default:
			p.loosenParam(s, b)
		}
	}
}

func (p *plan) loosenParam(s *site, b *barrier) {
	param, f := b.param(), s.f
	file, node := f.Loc.File, param.Node
	// A number's type decides the body's arithmetic.
	number := !param.Type.IsPython() || param.Type.Kind == resolve.Builtin && flow.KindNamed(param.Type.Name)&(flow.Int|flow.Float) != 0
	if number || p.r.signatureIsFixed(f) {
		p.cannot(f)
		return
	}
	if param.Type.Kind == resolve.Builtin && len(param.Type.Items) > 0 {
		p.breaks(f, "The items of "+code(param.Name)+" lose their type.")
	}
	if node.Type != nil && node.Type.Name != "object" {
		p.replace(file, syntax.Span{Start: node.Declarator.Start, End: node.Name.Start}, "")
	}
	if param.Reason == resolve.FromDecorator {
		p.replace(param.Cause.File, param.Cause.Span, "object")
	}
	p.loosenDeclared(param)
	if !param.AcceptsNone && node.None == syntax.NoClause && takesNotNone(f) {
		p.insert(file, node.Declarator.End, " not None")
	}

	widened := s.style == byWidening && len(b.values) > 0
	switch {
	case param.Annotation == nil:
		p.annotate(param, b.values, widened)
	case widened:
		p.widen(&param.Var, b.values)
	case s.style != byDirective && f.Directives.AnnotationTyping:
		p.quote(f, &param.Var, b.values)
	}
	if widened && p.r.opts.Intent != report.IntentPublic {
		p.ChangesBehaviour = true
	}
}

// signatureIsFixed reports whether code that a fix cannot reach depends on a C
// function's signature: a base class elsewhere, C code, or a function pointer.
func (r *Result) signatureIsFixed(f *resolve.Func) bool {
	switch {
	case f.Kind == resolve.Def:
		return false
	case f.Class != nil:
		return rootOf(f).Module != f.Module
	case f.Node.API || f.Node.Visibility == syntax.Public:
		return true
	}
	return f.Kind == resolve.Cdef && r.uses().asValue[f.Name]
}

func takesNotNone(f *resolve.Func) bool { return f.Kind == resolve.Def && !f.Loc.File.Python }

// loosenDeclared keeps the module's .pxd in step with a parameter.
func (p *plan) loosenDeclared(param *resolve.Param) {
	declared, i := param.Func.Declared, slices.Index(param.Func.Params, param)
	if declared == nil || i >= len(declared.Params) || declared.Params[i].Node == nil {
		return
	}
	file, other := declared.Loc.File, declared.Params[i]
	switch node := other.Node; {
	case node.Type != nil:
		p.replace(file, node.Type.Span, "object")
	case node.MaybeType && other.Type.Kind != resolve.Object:
		p.replace(file, node.Name.Span, "object")
	case node.Annotation != nil:
		p.replace(file, node.AnnotationSpan, "")
	}
	p.effect(report.ToneConverts, "The declaration in "+code(file.Name)+" changes with it, so modules that cimport it must be rebuilt.")
}

// annotate gives a parameter that loses its C type a hint, which keeps the stub as it was.
func (p *plan) annotate(param *resolve.Param, values []flow.Value, widened bool) {
	f, node := param.Func, param.Node
	if !f.Reachable() {
		return
	}
	hint := stub.Hint(param)
	switch {
	case hint == "":
		return
	case widened:
		p.stubChanges = true
		members, optional := strings.CutSuffix(hint, " | None")
		if hint = members + " | " + hintFor(values); optional {
			hint += " | None"
		}
	case f.Directives.AnnotationTyping:
		hint = quoted(hint)
		p.explainQuotes(f.Loc.File, f.Node.Start, param.Name, values)
	}
	end := max(node.Declarator.End, node.NoneSpan.End)
	p.insert(f.Loc.File, end, ": "+hint)
	if node.Default != nil && f.Loc.File.Source[end:f.Loc.File.Outer(node.Default).Start] == "=" {
		p.replace(f.Loc.File, syntax.Span{Start: end, End: end + 1}, " = ")
	}
}

// quoted is a hint that type checkers read and Cython does not. Cython looks a
// quoted name up, but not one in parentheses.
func quoted(hint string) string {
	if !strings.Contains(hint, "|") && !strings.Contains(hint, "Optional[") && !strings.Contains(hint, "Union[") {
		hint = "(" + hint + ")"
	}
	return `"` + hint + `"`
}

func (p *plan) quote(f *resolve.Func, v *resolve.Var, values []flow.Value) {
	if v.Reason != resolve.FromAnnotation && len(flow.Choices(p.r.m, v.Loc.File, v.Annotation)) > 2 {
		return
	}
	file, span := v.Loc.File, v.Annotation.Range()
	text, above := quoted(hintOf(v)), v.Loc.Span.Start
	if f.Param(v.Name) != nil && f.Node != nil {
		above = f.Node.Start
	} else {
		// On a local or a field, no quoted annotation is a type.
		text = `"` + hintOf(v) + `"`
	}
	if file.Line(span.Start) != file.Line(span.End) {
		for _, comment := range file.Comments {
			if span.Contains(comment) {
				p.addAbove(file, above, file.Text(comment))
			}
		}
	}
	if file.Text(span) != text {
		p.replace(file, span, text)
		p.explainQuotes(file, above, v.Name, values)
	}
}

// explainQuotes keeps a tidy-up from undoing the fix.
func (p *plan) explainQuotes(file *syntax.File, above int32, name string, values []flow.Value) {
	reason := "Cython does not enforce it"
	if len(values) > 0 {
		reason = "Cython lets " + strings.ReplaceAll(nouns(values), "`", "") + " through"
	}
	if startsLine(file, above) {
		p.addAbove(file, above, "# The hint of "+name+" is quoted so that "+reason+".")
	}
}

// hintFor is the values' types as members of a union.
func hintFor(values []flow.Value) string {
	var members []string
	for _, v := range values {
		if members = append(members, v.Name()); v.Kind == flow.Dict {
			members[len(members)-1] += "[str, object]"
		}
	}
	return strings.Join(members, " | ")
}

// widen adds the values' types to a hint, after its last member other than None.
func (p *plan) widen(v *resolve.Var, values []flow.Value) {
	file, added := v.Loc.File, hintFor(values)
	end := v.Annotation.Range().End
	for _, choice := range flow.Choices(p.r.m, file, v.Annotation) {
		if !syntax.IsNone(choice) {
			end = choice.Range().End
		}
	}
	quotedAlone := int(end) < len(file.Source) && (file.Source[end] == '"' || file.Source[end] == '\'')
	if strings.Contains(file.Source[v.Annotation.Range().Start:end], "Union[") && !quotedAlone {
		p.insert(file, end, ", "+strings.ReplaceAll(added, " | ", ", "))
	} else {
		p.insert(file, end, " | "+added)
	}
	p.stubChanges = true
}

func (p *plan) loosenLocal(s *site, v *resolve.Var) {
	f := s.f
	switch {
	case v.Type.Kind != resolve.Extension:
		p.cannot(f)
	case v.Reason == resolve.FromAnnotation:
		if s.style != byDirective {
			p.quote(f, v, nil)
		}
	case v.Reason == resolve.FromCType && v.Cause.File == f.Loc.File && !p.splitDeclaration(f, v), v.Reason == resolve.FromDecorator:
		p.replace(v.Cause.File, v.Cause.Span, "object")
	case v.Reason != resolve.FromCType:
		p.cannot(f)
	}
}

// splitDeclaration gives each name in "cdef Ext a, b" a line of its own, with v
// untyped. It reports false if v has its declaration to itself.
func (p *plan) splitDeclaration(f *resolve.Func, v *resolve.Var) (shared bool) {
	file := f.Loc.File
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		decl, ok := n.(*syntax.VarDecl)
		if !ok || len(decl.Vars) < 2 || !decl.Contains(v.Loc.Span) {
			return !shared
		}
		shared = true
		if !startsLine(file, decl.Start) || file.Line(decl.Start) != file.Line(decl.End) {
			p.cannot(f)
			return false
		}
		keyword := "cdef "
		if decl.InBlock {
			keyword = ""
		}
		var lines []string
		for _, each := range decl.Vars {
			typeName := file.Text(decl.Vars[0].Type.Span)
			if each.Name.Text == v.Name {
				typeName = "object"
			}
			lines = append(lines, keyword+typeName+" "+file.Source[each.Name.Start:each.End])
		}
		p.replace(file, decl.Span, strings.Join(lines, newlineAt(file, decl.Start)+indentAt(file, decl.Start)))
		return false
	})
	return shared
}

func (p *plan) loosenField(s *site, b *barrier) {
	v := b.variable()
	if v.Reason != resolve.FromAnnotation || v.Type.Kind != resolve.Extension || v.Owner == nil || v.Owner.Module != p.r.m {
		p.cannot(s.f)
		return
	}
	p.everywhere = true
	if s.style == byWidening {
		p.widen(v, b.values)
		p.ChangesBehaviour = p.ChangesBehaviour || p.r.opts.Intent != report.IntentPublic
	} else {
		p.quote(s.f, v, b.values)
	}
	if !s.f.Class.Dataclass.Frozen {
		p.breaks(s.f, "Assigning to the field "+code(v.Name)+" of an existing object is no longer checked.")
	}
}
