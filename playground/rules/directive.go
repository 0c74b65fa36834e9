package rules

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
)

// directiveObstacle says why the decorator cannot loosen a function's parameters, or is "".
func directiveObstacle(f *resolve.Func) string {
	switch {
	case !f.Module.Release.Has(release.ScopedTypingDirective):
		return "This release does not take `annotation_typing` as a decorator."
	case f.Node == nil:
		return "On a dataclass, `annotation_typing(False)` would stop every field checking and converting."
	case ignoresDirective(f):
		return "On a property setter, `annotation_typing(False)` does nothing."
	case f.Declared != nil || len(overrides(f)) > 0:
		return "`annotation_typing(False)` would clash with the function's other declaration."
	case f.Loc.File.Python && cythonName(f) == "":
		return "`annotation_typing(False)` would make this Python file import `cython`."
	case !f.Directives.AnnotationTyping || typingDecorator(f.Module, f.Node.Decorators, true) != nil:
		return "The function already sets `annotation_typing`."
	}
	return ""
}

// ignoresDirective reports whether Cython drops the function's decorators, as it
// does when it makes a property of a cdef class.
func ignoresDirective(f *resolve.Func) bool {
	return f.Class != nil && f.Class.Type != nil && f.Role == resolve.Setter && f.Node.Name.Text != "__set__"
}

// typingDecorator finds @cython.annotation_typing with that argument.
func typingDecorator(m *resolve.Module, decorators []syntax.Decorator, on bool) *syntax.Decorator {
	for i, d := range decorators {
		if call, ok := d.X.(*syntax.Call); ok && len(call.Args) == 1 && m.PathOf(call.Func) == "cython.annotation_typing" {
			if arg, ok := call.Args[0].Value.(*syntax.Const); ok && (arg.Kind == syntax.True) == on {
				return &decorators[i]
			}
		}
	}
	return nil
}

// takesDirective reports whether the decorator would loosen the site's parameters.
func (s *site) takesDirective() (useful bool) {
	for _, b := range s.barriers {
		v := b.variable()
		useful = useful || v != nil && b.local == nil && v.Reason == resolve.FromAnnotation
	}
	return useful && directiveObstacle(s.f) == ""
}

// directiveIsHarmless reports whether C-style declarations can restore all that the decorator removes.
func (r *Result) directiveIsHarmless(f *resolve.Func) bool {
	if directiveObstacle(f) != "" || nestedHints(f) || typedByHint(&f.Returns) && !r.returnsAreExact(f) {
		return false
	}
	loosened := func(v *resolve.Var) bool {
		return r.route.at[v.Loc] != nil && r.route.at[v.Loc].values[0].Kind != flow.None
	}
	if r.copiedBarrier(f) != nil {
		return false
	}
	for _, p := range f.Params {
		if typedByHint(&p.Var) && !p.Self && !loosened(&p.Var) && cStyleParam(p, p.Type) == "" {
			return false
		}
	}
	for _, v := range f.Locals() {
		if typedByHint(v) && !loosened(v) && r.localDeclaration(f, v) == nil {
			return false
		}
	}
	return true
}

// copiedBarrier is a parameter that the directive would not free on the newest
// releases, which infer a local's type from the annotation all the same.
func (r *Result) copiedBarrier(f *resolve.Func) *resolve.Param {
	for _, p := range f.Params {
		if r.route.at[p.Loc] != nil && p.Reason == resolve.FromAnnotation && r.flow.Scope(f).Copies(p) {
			return p
		}
	}
	return nil
}

func (r *Result) whyNotDirective(s *site) string {
	if obstacle := directiveObstacle(s.f); obstacle != "" {
		return obstacle
	}
	if p := r.copiedBarrier(s.f); p != nil {
		return "The body copies " + code(p.Name) + " to a local, and Cython " + release.InfersFromAnnotations.First().String() +
			" gives that local the annotation's type even under `annotation_typing(False)`."
	}
	if !r.directiveIsHarmless(s.f) {
		return "`annotation_typing(False)` would also remove checks that no C-style declaration brings back."
	}
	return "It touches nothing else in the function."
}

func typedByHint(v *resolve.Var) bool {
	return v.Reason == resolve.FromAnnotation && v.Type.Kind != resolve.Object
}

// turnTypingOff adds the decorator, and declares in C style what it can of the rest.
func (p *plan) turnTypingOff(f *resolve.Func) {
	file := f.Loc.File
	if !startsLine(file, f.Node.Header.Start) {
		p.cannot(f)
		return
	}
	p.addAbove(file, f.Node.Header.Start, "@"+p.cython(f)+".annotation_typing(False)")

	var restored []string
	for _, param := range f.Params {
		switch {
		case param.Self || p.loose[&param.Var] || param.Annotation == nil:
		case typedByHint(&param.Var) && cStyleParam(param, param.Type) != "":
			p.declareParam(param, param.Type, param.AcceptsNone)
			restored = append(restored, code(param.Name))
		case !typedByHint(&param.Var) && !param.AcceptsNone && param.Node.None == syntax.NoClause && takesNotNone(f):
			p.insert(file, param.Node.Declarator.End, " not None")
		}
	}
	for _, v := range f.Locals() {
		if !typedByHint(v) || p.loose[v] {
			continue
		}
		if stmt := p.r.localDeclaration(f, v); stmt != nil {
			p.insert(file, stmt.Start, "cdef "+cStyle(f.Module, v, v.Type)+" ")
			p.replace(file, syntax.Span{Start: stmt.Target.Range().End, End: file.Outer(stmt.Annotation).End}, "")
			restored = append(restored, code(v.Name))
		}
	}
	if len(restored) > 0 {
		p.effect(report.TonePasses, "C-style declarations restore what the directive takes from "+list(restored, "and")+".")
	}
	if typedByHint(&f.Returns) && p.r.returnsAreExact(f) {
		p.retyped[&f.Returns] = true
	}
	if copied := p.r.copiedBarrier(f); copied != nil {
		p.breaks(f, "From Cython "+release.InfersFromAnnotations.First().String()+", a local that is given "+code(copied.Name)+" may still take the annotation's type.")
	}
	if nestedHints(f) {
		p.breaks(f, "The annotations of the definitions inside it are no longer enforced.")
	}
}

// cStyle spells the type that a hint gives as a C declaration would, or is "".
// It leaves out the hints whose meaning differs between releases, such as int,
// bool and list[int], which no one declaration stands for.
func cStyle(m *resolve.Module, v *resolve.Var, t *resolve.Type) string {
	if v.Loc.File.Python {
		return ""
	}
	written := soleChoice(m, v)
	if strings.Contains(written, "[") || written == "bool" {
		return ""
	}
	switch t.Kind {
	case resolve.Builtin:
		if k := flow.KindNamed(t.Name); k&(flow.Int|flow.Float) == 0 && (k != 0 || t.Name == "bytearray" || t.Name == "frozenset" || t.Name == "type") {
			return t.Name
		}
	case resolve.Int, resolve.Float, resolve.Bint, resolve.Char:
		if t.Typedef == nil && resolve.BasicType(t.Name) != nil {
			return t.Name
		}
		return written
	case resolve.Extension, resolve.Enum, resolve.Struct:
		return written
	}
	return ""
}

// cStyleParam is cStyle, if the parameter can also keep its answer to None.
func cStyleParam(p *resolve.Param, t *resolve.Type) string {
	if p.Node.Type != nil || p.Kind >= resolve.StarArgs || !p.AcceptsNone && !takesNotNone(p.Func) {
		return ""
	}
	return cStyle(p.Func.Module, &p.Var, t)
}

func (p *plan) declareParam(param *resolve.Param, t *resolve.Type, acceptsNone bool) {
	file, node := param.Loc.File, param.Node
	p.insert(file, node.Name.Start, cStyleParam(param, t)+" ")
	switch {
	case node.None != syntax.NoClause || !t.CanBeNone() || !takesNotNone(param.Func):
	case !acceptsNone:
		p.insert(file, node.Declarator.End, " not None")
	case !param.Func.Directives.AllowNone:
		p.insert(file, node.Declarator.End, " or None")
	}
}

// localDeclaration is the statement that annotates a local, if a cdef statement
// can take its place: at the top level of the body, ahead of any use.
func (r *Result) localDeclaration(f *resolve.Func, v *resolve.Var) *syntax.AnnAssign {
	if cStyle(f.Module, v, v.Type) == "" {
		return nil
	}
	stmt := r.flow.Scope(f).Declaration(v.Name)
	if stmt == nil || !startsLine(f.Loc.File, stmt.Start) || !endsLine(f.Loc.File, stmt.End) {
		return nil
	}
	return stmt
}

// returnsAreExact reports whether the return annotation's check can never fail or convert.
func (r *Result) returnsAreExact(f *resolve.Func) bool {
	scope, want := r.flow.Scope(f), f.Returns.Type
	exact := f.Kind == resolve.Def && !scope.Lazy
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.Return); ok && s.Value != nil && !syntax.IsNone(s.Value) {
			exact = exact && isExactly(scope, s.Value, want) && !r.comesFromBarrier(f, s.Value)
		}
		return exact
	})
	return exact
}

func (r *Result) comesFromBarrier(f *resolve.Func, e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	if !ok {
		return false
	}
	v := f.Local(name.Text)
	return v != nil && r.route.at[v.Loc] != nil
}

func isExactly(scope *flow.Scope, e syntax.Expr, want *resolve.Type) bool {
	literal := ""
	switch e := e.(type) {
	case *syntax.String:
		if literal = "str"; e.Kind == syntax.Bytes {
			literal = "bytes"
		}
	case *syntax.Dict:
		literal = "dict"
	case *syntax.List:
		literal = "list"
	case *syntax.Tuple:
		literal = "tuple"
	case *syntax.Number:
		if e.Kind == syntax.Int {
			literal = "int"
		}
	}
	switch t := scope.TypeOf(e); {
	case t != nil && t.Kind == resolve.Extension:
		return want.Kind == resolve.Extension && t.Class.Extends(want.Class)
	case t != nil && t.Kind == resolve.Int:
		literal = "int"
	case t != nil && t.Kind == resolve.Builtin:
		literal = t.Name
	}
	return want.Kind == resolve.Builtin && want.Name == literal
}
