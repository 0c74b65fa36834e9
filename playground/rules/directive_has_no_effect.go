package rules

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
)

var directiveHasNoEffect = rule{"directive-has-no-effect", report.SeverityWarning, func(r *Result) {
	r.findLateHeader()
	for _, f := range r.m.Funcs {
		if f.Node == nil || f.Damaged || f.Node.BadBody {
			continue
		}
		if d := typingDecorator(r.m, f.Node.Decorators, false); d != nil && r.m.Release.Has(release.ScopedTypingDirective) {
			r.reportIdleDecorator(f, d)
		}
	}
}}

func (r *Result) reportIdleDecorator(f *resolve.Func, d *syntax.Decorator) {
	var reason string
	switch name := code(f.QualName()); {
	case ignoresDirective(f):
		reason = "Cython drops it from a property setter of a cdef class, so the annotations of " + name + " are still enforced."
	case !r.m.Directives.AnnotationTyping && r.m.Directives.TypingSetAt.File != nil && (f.Class == nil || !f.Class.Directives.AnnotationTyping):
		reason = "The header comment has already turned annotation typing off for the whole file, " + name + " included."
	case r.removesNothing(f) && r.removesNothing(r.m.Under(release.Newest).Func(f.ID())):
		reason = "No release would enforce any annotation of " + name + ", and the directive leaves C-style declarations alone."
	default:
		return
	}
	remove := func(p *plan) {
		p.removeLines(f.Loc.File, d.Span)
		p.touched[f] = true
	}
	found := &finding{at: locOf(f, d), plans: func() []*plan {
		return []*plan{r.planOf("Remove the directive", "It suggests a guarantee that it does not give.", remove)}
	}}
	found.Title, found.Message = "`annotation_typing(False)` does nothing here", reason
	if r.add(f, nil, found) {
		r.removals = append(r.removals, step{f, remove})
	}
}

// removesNothing reports whether none of a function's annotations could be a
// type, even once the modules that it imports are seen.
func (r *Result) removesNothing(f *resolve.Func) bool {
	if f == nil || nestedHints(f) {
		return false
	}
	vars := append([]*resolve.Var{&f.Returns}, f.Locals()...)
	for _, p := range f.Params {
		vars = append(vars, &p.Var)
		// An annotation beside a C type still decides whether None gets in.
		if p.Annotation != nil && p.Type.Kind != resolve.Object && p.Type.CanBeNone() && p.AcceptsNone && !syntax.IsNone(p.Default) {
			return false
		}
	}
	for _, v := range vars {
		if withTypingOn(v).Kind != v.Type.Kind || v.Annotation != nil && v.Type.Kind == resolve.Object && mayNameType(f.Module, v) {
			return false
		}
	}
	return true
}

// mayNameType reports whether a hint is one name that nothing in sight defines.
func mayNameType(m *resolve.Module, v *resolve.Var) bool {
	var named []syntax.Expr
	for _, choice := range flow.Choices(m, v.Loc.File, v.Annotation) {
		if !syntax.IsNone(choice) {
			named = append(named, choice)
		}
	}
	if len(named) != 1 || flow.Root(named[0]) == nil {
		return false
	}
	symbol := m.Lookup(flow.Root(named[0]).Text)
	if symbol == nil {
		return oneLine(v.Loc.File, named[0]) != "object"
	}
	return symbol.Kind == resolve.SymUnseen || symbol.Kind == resolve.SymModule
}

// findLateHeader finds a directive comment that stands after the first statement.
func (r *Result) findLateHeader() {
	file := r.m.File
	if file == nil || len(file.Body) == 0 || !r.m.Directives.AnnotationTyping {
		return
	}
	for _, comment := range file.Comments {
		if comment.Start < file.Body[0].Range().Start {
			continue
		}
		settings, directive := strings.CutPrefix(strings.TrimLeft(file.Text(comment), "# \t"), "cython")
		if !directive || !strings.HasPrefix(strings.TrimSpace(settings), ":") ||
			!strings.Contains(strings.ReplaceAll(settings, " ", ""), "annotation_typing=False") {
			continue
		}
		found := &finding{at: resolve.Loc{File: file, Span: comment}, plans: func() []*plan { return r.lateHeaderPlans(comment) }}
		found.ID, found.Title = "header", "This directive comment comes too late"
		found.Message = "Cython reads `# cython:` comments only before the docstring and the first statement, so annotation typing is still on."
		r.add(nil, nil, found)
	}
}

func (r *Result) lateHeaderPlans(comment syntax.Span) []*plan {
	file := r.m.File
	remove := func(p *plan) {
		if startsLine(file, comment.Start) {
			p.removeLines(file, comment)
		} else {
			p.replace(file, comment, "")
		}
	}
	move := r.planOf("Move the comment to the top", "Annotation typing is then off for the whole file, as the comment says.", func(p *plan) {
		p.addAbove(file, file.Body[0].Range().Start, file.Text(comment))
		remove(p)
		p.everywhere, p.ChangesBehaviour = true, true
	})
	return []*plan{r.planOf("Remove the comment", "The module has been compiled without it all along.", remove), move}
}
