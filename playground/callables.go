package playground

import (
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// callables describes the boundary of all that Python can hand a value to, in source order.
func (s *Session) callables() []report.Callable {
	m := s.Module
	list := make([]report.Callable, 0, len(m.Funcs))
	attrs := writableAttrs(m)
	for _, f := range m.Funcs {
		for ; len(attrs) > 0 && comesBefore(attrs[0].Owner, f); attrs = attrs[1:] {
			list = append(list, attrCallable(m, attrs[0]))
		}
		if f.Reachable() && (f.Role != resolve.Getter && f.Role != resolve.Deleter || f.Damaged) {
			list = append(list, funcCallable(f))
		}
	}
	for _, attr := range attrs {
		list = append(list, attrCallable(m, attr))
	}
	return list
}

// writableAttrs leaves out a dataclass's fields, which its __init__ already shows.
func writableAttrs(m *resolve.Module) []*resolve.Var {
	var attrs []*resolve.Var
	for _, c := range m.Classes {
		for _, attr := range c.Attrs {
			if attr.Visibility == resolve.Public && (c.Dataclass == nil || c.Dataclass.Init == nil) {
				attrs = append(attrs, attr)
			}
		}
	}
	return attrs
}

func comesBefore(c *resolve.Class, f *resolve.Func) bool {
	return f.Class == c || c.Loc.File == f.Loc.File && c.Loc.Span.Start < f.Loc.Span.Start
}

func attrID(attr *resolve.Var) string { return attr.Owner.QualName() + "." + attr.Name + ":=" }

func attrCallable(m *resolve.Module, attr *resolve.Var) report.Callable {
	place := attr.Loc.Place()
	return report.Callable{
		Name: attr.Owner.QualName() + "." + attr.Name, Kind: "public attribute", Place: place, Extent: place,
		Condition: attr.Owner.Condition,
		Parameters: []report.Parameter{{
			ID: attrID(attr), Name: attr.Name, Declared: declaredText(attr), Place: place,
			Verdict: boundary.DescribeVar(m, attr), Spread: attrSpread(m, attr),
		}},
	}
}

func funcCallable(f *resolve.Func) report.Callable {
	c := report.Callable{Name: f.QualName(), Kind: kindLabel(f), Place: f.Loc.Place(), Condition: f.Condition, Remark: remark(f)}
	if f.Node != nil {
		c.Extent = resolve.Loc{File: f.Loc.File, Span: f.Node.Span}.Place()
	} else {
		c.Extent = resolve.Loc{File: f.Loc.File, Span: fieldsExtent(f.Class)}.Place()
	}
	if f.Dormant {
		c.Condition += " (not compiled)"
	}
	if f.Damaged {
		return c
	}
	twins := twinsOf(f)
	c.Parameters = make([]report.Parameter, 0, len(f.Params))
	for i, p := range f.Params {
		if !p.Self {
			c.Parameters = append(c.Parameters, report.Parameter{
				ID: p.ID(), Name: paramName(p), Declared: paramText(p), Place: paramExtent(p).Place(),
				Verdict: boundary.Describe(p), Spread: twins.paramSpread(p, i),
			})
		}
	}
	if v := &f.Returns; v.Annotation != nil && v.Reason == resolve.FromAnnotation {
		c.Returns = &report.Parameter{
			ID: f.ID() + ":return", Name: v.Name, Declared: declaredText(v), Place: v.Cause.Place(),
			Verdict: boundary.DescribeVar(f.Module, v), Spread: twins.returnSpread(f),
		}
	}
	return c
}

// fieldsExtent is a dataclass up to its first method, which has an extent of its own.
func fieldsExtent(c *resolve.Class) syntax.Span {
	extent := syntax.Span{Start: c.Node.Start, End: c.Node.Header.End}
	for _, stmt := range c.Node.Body {
		if _, isMethod := stmt.(*syntax.FuncDef); isMethod {
			break
		}
		extent.End = stmt.Range().End
	}
	return extent
}

func kindLabel(f *resolve.Func) string {
	switch {
	case f.Node == nil:
		return "generated __init__"
	case f.Role == resolve.Setter:
		return "setter"
	case f.Role == resolve.ClassMethod:
		return "class method"
	case f.Role == resolve.StaticMethod:
		return "static method"
	case f.Kind == resolve.Cpdef:
		return "cpdef"
	case f.Node.Async:
		return "async def"
	}
	return "def"
}

func remark(f *resolve.Func) string {
	switch {
	case f.Damaged:
		return "A syntax error hides this signature, so it has no verdict."
	case len(f.Wrappers) > 0 && !f.Special:
		return "`@" + oneLine(f.Loc.File.Text(f.Wrappers[0].Range())) + "` may change the arguments first. The verdicts are for what it passes on."
	case f.Name == "__init__" && f.Special:
		for c := f.Class; c != nil; c = c.Parent() {
			if cinit := c.Member("__cinit__"); cinit != nil && cinit.Func != nil && len(cinit.Func.Params) > 1 {
				return "`" + cinit.Func.QualName() + "` gets the same arguments first, and checks them itself."
			}
		}
	}
	return ""
}

// paramExtent runs from the type to the default, so that all of it can be pointed at.
func paramExtent(p *resolve.Param) resolve.Loc {
	extent := p.Loc
	if p.Node != nil {
		extent.Span = p.Node.Span
	} else if p.Annotation != nil {
		extent.Span.End = max(extent.Span.End, p.Annotation.Range().End)
	}
	return extent
}

func paramName(p *resolve.Param) string {
	if p.Node == nil {
		return p.Name
	}
	return strings.Repeat("*", int(p.Node.Star)) + p.Name
}

func paramText(p *resolve.Param) string {
	if p.Field != nil {
		return declaredText(p.Field.Var)
	}
	text := declaredText(&p.Var)
	if p.Node.None != syntax.NoClause {
		text = strings.TrimSpace(text + " " + oneLine(p.Loc.File.Text(p.Node.NoneSpan)))
	}
	return text
}

// declaredText is the type that decides, or else the annotation that does not.
func declaredText(v *resolve.Var) string {
	switch {
	case v.Annotation != nil && (v.Reason == resolve.FromAnnotation || v.Reason > resolve.Undeclared):
		return oneLine(v.Loc.File.Text(v.Annotation.Range()))
	case v.Reason == resolve.Undeclared:
		return ""
	case v.Cause.Span.Contains(v.Loc.Span) || strings.Contains(v.Cause.Text(), ",") && v.Type.Elem == nil && v.Type.Items == nil:
		// The written type of `int a, *b` or `int a[3]` runs across names.
		return v.Type.Name
	}
	return oneLine(v.Cause.Text())
}

func oneLine(text string) string {
	if !strings.ContainsAny(text, "\r\n\t") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
