package rules

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

var directiveBreaksBody = rule{"directive-breaks-body", report.SeverityError, func(r *Result) {
	classOff := false
	for _, class := range r.m.Classes {
		classOff = classOff || !class.Directives.AnnotationTyping
	}
	for _, f := range r.m.Funcs {
		if f.Node != nil && !f.Damaged && (classOff || !f.Directives.AnnotationTyping || !f.BodyDirectives.AnnotationTyping) {
			r.findBrokenAccesses(f)
		}
	}
}}

// withTypingOn is the type that a variable would have but for the directive.
func withTypingOn(v *resolve.Var) *resolve.Type {
	if v.Reason == resolve.DirectiveOff && v.Ignored != nil {
		return v.Ignored
	}
	return v.Type
}

func (r *Result) findBrokenAccesses(f *resolve.Func) {
	scope := r.flow.Scope(f)
	var order []*resolve.Var
	broken := map[*resolve.Var][]flow.Access{}
	for _, access := range scope.With(withTypingOn, nil).Accesses() {
		if !access.Hidden || access.Guarded || scope.ClassOf(access.Base) != nil || hasPythonFallback(access) {
			continue
		}
		if v := r.untypedBy(scope, access); v != nil {
			if broken[v] == nil {
				order = append(order, v)
			}
			broken[v] = append(broken[v], access)
		}
	}
	for _, v := range order {
		r.reportBrokenAccess(f, v, broken[v])
	}
}

// hasPythonFallback reports whether the lookup may succeed after all.
func hasPythonFallback(access flow.Access) bool {
	for class := access.Class; class != nil; class = class.Parent() {
		if class.Property(access.Member) != nil {
			return true
		}
	}
	return slices.ContainsFunc([]string{"__getattr__", "__getattribute__", "__dict__"}, func(name string) bool {
		return flow.HasMember(access.Class, name)
	})
}

// untypedBy is the variable whose ignored annotation surely breaks an access, or nil.
func (r *Result) untypedBy(scope *flow.Scope, access flow.Access) *resolve.Var {
	f := scope.Func
	var v *resolve.Var
	switch base := access.Base.(type) {
	case *syntax.Name:
		if v = f.Local(base.Text); v == nil {
			return nil
		}
		for _, value := range scope.Assigned(base.Text) {
			if f.Param(base.Text) != nil && !keepsClass(f, value, access.Class) {
				return nil
			}
			// Cython infers a local's type, unless it is assigned something untyped.
			if t := scope.TypeOf(value); f.Param(base.Text) == nil && t != nil && t.Kind == resolve.Object {
				return offByDirective(v)
			}
		}
		if f.Param(base.Text) == nil {
			return nil
		}
	case *syntax.Attribute:
		if owner := scope.ClassOf(base.X); owner != nil {
			v = owner.Attr(base.Name.Text)
		}
	}
	return offByDirective(v)
}

func offByDirective(v *resolve.Var) *resolve.Var {
	if v == nil || withTypingOn(v) == v.Type {
		return nil
	}
	return v
}

// keepsClass reports whether a value assigned to a parameter is evidently still of its class.
func keepsClass(f *resolve.Func, value syntax.Expr, class *resolve.Class) bool {
	return value != nil && (syntax.IsNone(value) || strings.Contains(locOf(f, value).Text(), class.Name))
}

func (r *Result) reportBrokenAccess(f *resolve.Func, v *resolve.Var, accesses []flow.Access) {
	first := accesses[0]
	found := &finding{at: locOf(f, first.Node), plans: func() []*plan { return r.brokenAccessPlans(f, v, accesses) }}
	member := code(found.at.Text())
	found.Title = member + " raises AttributeError with annotation typing off"
	found.Message = "With `annotation_typing` off, " + declaration(v) + " is a plain object in " + code(f.QualName()) + ", so " + member +
		" becomes a Python lookup. It compiles, but Python cannot reach that member of " + code(first.Class.Name) + "."
	found.relate("Annotation typing is turned off here.", v.Cause)
	for _, other := range accesses[1:min(len(accesses), maxRelated)] {
		found.relate("This fails in the same way.", locOf(f, other.Node))
	}
	found.exhibit(r.showBrokenAccess(f, v, first))
	r.add(f, v, found)
}

// showBrokenAccess calls the function, or for a cdef function one of its callers.
func (r *Result) showBrokenAccess(f *resolve.Func, v *resolve.Var, access flow.Access) (example *trace.Result, shown bool) {
	values := map[string]string{}
	if f.Param(v.Name) != nil {
		values[v.Name] = r.sample(flow.Value{Class: access.Class}, nil)
	}
	raises := endsAt(report.Raises, locOf(f, access.Node))
	if f.Reachable() {
		return r.show(f, values, raises)
	}
	for _, caller := range r.uses().callers[f.Name] {
		if example, shown = r.show(caller, nil, raises); shown {
			break
		}
	}
	return example, shown
}

func (r *Result) brokenAccessPlans(f *resolve.Func, v *resolve.Var, accesses []flow.Access) []*plan {
	class, name := accesses[0].Class, code(v.Name)
	cast := r.planOf("Cast "+name+" where its C members are used", "The checked cast gives Cython the type at each access, and the boundary stays open.", func(p *plan) {
		spelling := class.Name
		if v.Loc.File == f.Loc.File {
			spelling = soleChoice(r.m, v)
		}
		for _, access := range accesses {
			p.cast(f, access, spelling)
		}
		p.touched[f] = true
		p.changes("Anything but " + instanceOf(class) + " now raises TypeError there, even if it has an attribute of that name.")
	})
	param := f.Param(v.Name)
	if param == nil || len(r.route.handled[param]) > 0 || f.Declared != nil || len(overrides(f)) > 0 || cStyleParam(param, v.Ignored) == "" {
		return []*plan{cast}
	}
	declared := r.planOf("Declare "+name+" in C style", "The directive leaves C-style declarations alone, and the annotation stays for the stub.", func(p *plan) {
		optional := syntax.IsNone(param.Default) || len(flow.Choices(r.m, v.Loc.File, v.Annotation)) > 1
		p.declareParam(param, v.Ignored, optional)
		p.touched[f], p.retyped[v] = true, true
		p.changes("Anything but " + instanceOf(class) + " in " + name + " is now refused at the boundary.")
	})
	return []*plan{declared, cast}
}
