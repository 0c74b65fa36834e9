package rules

import (
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/stub"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

var stricterThanStub = rule{"stricter-than-stub", report.SeverityNote, func(r *Result) {
	witnesses := map[string]string{}
	r.eachParam(func(p *resolve.Param) {
		v := flow.Slot(p)
		if v.Type.Kind != resolve.Builtin || r.flagged[v] || v.Reason != resolve.FromAnnotation && !worthNoting(p) {
			return
		}
		form := formOf(p)
		value, known := witnesses[form]
		if !known {
			value = r.refusedYetAllowed(p)
			witnesses[form] = value
		}
		if value != "" {
			r.reportStricter(p, form, value)
		}
	})
	for _, f := range r.m.Funcs {
		if f.Node != nil && !f.Damaged && f.Reachable() && typedByHint(&f.Returns) && f.Returns.Type.Kind == resolve.Builtin {
			r.checkReturns(f)
		}
	}
}}

// worthNoting reports whether a C-style declaration, whose author asked for an
// exact type, is likely to surprise callers all the same.
func worthNoting(p *resolve.Param) bool {
	return flow.KindNamed(p.Type.Name)&(flow.Dict|flow.Str) != 0 && (p.Func.Special || !strings.HasPrefix(p.Func.Name, "_"))
}

func (r *Result) refusedYetAllowed(p *resolve.Param) string {
	for _, value := range trace.Probes(r.m, flow.Slot(p)) {
		if value != "None" && trace.Try(p, value).Tone == report.ToneRefuses && stub.Allows(p, value) == stub.Yes {
			return value
		}
	}
	return ""
}

func (r *Result) reportStricter(p *resolve.Param, form, value string) {
	v := flow.Slot(p)
	found := &finding{at: declaredAt(v), form: form, call: callWith(p, value)}
	spoken := code(value)
	if strings.HasPrefix(value, "type(") {
		spoken = "a subclass of " + code(v.Type.Name)
	}
	found.Title = code(p.Name) + " refuses " + spoken + ", which the stub allows"
	found.Message = "A type checker accepts " + spoken + " for " + declaredHint(p) + " in " + code(p.Func.QualName()) +
		", but Cython takes only an exact " + code(v.Type.Name) + " and raises TypeError."
	found.plans = func() []*plan {
		return []*plan{r.abstractHint(p), r.unenforced(p, code(p.Name)+" now takes any value, subclasses included.")}
	}
	r.add(p.Func, v, found)
}

// abstractHint swaps a container for the abstract class that Cython leaves unchecked.
func (r *Result) abstractHint(param *resolve.Param) *plan {
	abstract := ""
	switch param.Type.Name {
	case "dict":
		abstract = "Mapping"
	case "list":
		abstract = "Sequence"
	}
	return r.planOf("Use "+code(abstract)+" in the hint of "+code(param.Name), "Cython does not enforce abstract classes, and type checkers then allow just what has that interface.", func(p *plan) {
		f, file := param.Func, param.Loc.File
		known := r.m.Lookup(abstract)
		if abstract == "" || param.Reason != resolve.FromAnnotation || f.Node == nil || f.Declared != nil ||
			known != nil && !strings.HasSuffix(known.Path, "."+abstract) {
			p.cannot(f)
			return
		}
		for _, choice := range flow.Choices(r.m, file, param.Annotation) {
			if generic, ok := choice.(*syntax.Subscript); ok {
				choice = generic.X
			}
			if !syntax.IsNone(choice) {
				p.replace(file, choice.Range(), abstract)
			}
		}
		if known == nil {
			p.addImport(file, "from collections.abc import "+abstract)
		}
		p.touched[f], p.retyped[&param.Var], p.loose[&param.Var], p.stubChanges = true, true, true, true
		p.changes(code(param.Name) + " is no longer checked at run time.")
	})
}

// checkReturns finds a returned value that can be a subclass of the hinted builtin.
func (r *Result) checkReturns(f *resolve.Func) {
	want := f.Returns.Type.Name
	subclass := ""
	switch flow.KindNamed(want) {
	case flow.Dict:
		subclass = "an `OrderedDict`"
	case flow.Str:
		subclass = "a `numpy.str_`"
	case flow.Tuple:
		subclass = "a named tuple"
	case flow.List, flow.Set, flow.Bytes:
		subclass = "a subclass"
	default:
		return
	}
	done := false
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		s, returns := n.(*syntax.Return)
		if _, nested := n.(*syntax.FuncDef); nested || done || !returns || !r.mayBeSubclass(f, s.Value) {
			return !nested && !done
		}
		done = true
		found := &finding{at: locOf(f, f.Returns.Annotation), form: "-> " + want}
		found.Title = code(f.QualName()) + " can return only an exact " + code(want)
		found.Message = "Cython enforces " + code("-> "+hintOf(&f.Returns)) + ", so " + code(locOf(f, s).Text()) +
			" raises TypeError for " + subclass + ", which a type checker allows."
		found.relate("The value is checked here.", locOf(f, s))
		found.plans = func() []*plan {
			return []*plan{r.planOf("Quote the return annotation", "Cython does not enforce this quoted form, while type checkers read it as before.", func(p *plan) {
				p.replace(f.Loc.File, f.Returns.Annotation.Range(), quoted(hintOf(&f.Returns)))
				p.touched[f], p.retyped[&f.Returns], p.loose[&f.Returns] = true, true, true
				p.changes("The result is no longer checked at run time.")
			})}
		}
		r.add(f, nil, found)
		return false
	})
}

// mayBeSubclass reports whether a result is the caller's own unchecked value, or
// is made by one of the well-known subclasses.
func (r *Result) mayBeSubclass(f *resolve.Func, e syntax.Expr) bool {
	if name, ok := e.(*syntax.Name); ok {
		assigned := r.flow.Scope(f).Assigned(name.Text)
		if p := f.Param(name.Text); p != nil || len(assigned) != 1 {
			return p != nil && !p.Self && p.Type.Kind == resolve.Object && len(assigned) == 0
		}
		e = assigned[0]
	}
	call, ok := e.(*syntax.Call)
	if !ok {
		return false
	}
	switch r.m.PathOf(call.Func) {
	case "collections.OrderedDict", "collections.defaultdict", "collections.Counter", "numpy.str_", "numpy.bytes_":
		return true
	}
	if symbol := r.m.Resolve(call.Func); symbol != nil && symbol.Kind == resolve.SymClass {
		for _, base := range symbol.Class.Bases {
			if path := r.m.PathOf(base); path == "builtins."+f.Returns.Type.Name || path == "typing.NamedTuple" {
				return true
			}
		}
	}
	return false
}
