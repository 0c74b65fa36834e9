package trace

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A function has a def if it has a boundary, and an outer frame if it is a closure.
type function struct {
	def *resolve.Func

	node     syntax.Node
	params   []*syntax.Param
	defaults []object
	body     []syntax.Stmt
	outer    *frame
}

func (t *tracer) functionValue(f *resolve.Func) object { return opaque(&function{def: f}) }

// define runs a def statement.
func (t *tracer) define(s *syntax.FuncDef) {
	f, _ := t.definitions[s].(*resolve.Func)
	var v object
	var wrappers []syntax.Expr
	switch {
	case f != nil:
		for _, p := range f.Params {
			t.prepareDefault(p.Default)
			if f.Class != nil && f.Class.Type == nil {
				t.checkSubscripts(p.Annotation)
			}
		}
		if f.Class != nil && f.Class.Type == nil {
			t.checkSubscripts(s.Returns)
		}
		if f.Kind == resolve.Cdef || f.Role >= resolve.Getter {
			return
		}
		v, wrappers = t.functionValue(f), f.Wrappers
	case s.Kind != syntax.Def || s.Body == nil:
		return
	case s.BadHeader || t.frame.scope == nil:
		t.unmodelled()
	case !t.frame.python && (s.Returns != nil || s.Async || isTyped(s.Params, s.Body)):
		v, wrappers = t.typedClosure(s)
	default:
		v = t.closure(s, s.Params, s.Body)
		for _, d := range s.Decorators {
			wrappers = append(wrappers, d.X)
		}
	}
	for _, wrapper := range slices.Backward(wrappers) {
		v = t.decorate(wrapper, v)
	}
	switch {
	case f != nil && f.Class != nil:
		t.classFor(f.Class).vars[t.mangled(f.Name)] = v
	case f == nil || f.Kind == resolve.Def:
		t.store(s.Name.Text, v, resolve.AnyObject)
	}
}

// checkSubscripts raises if the expression subscripts a class, on a release that cannot.
func (t *tracer) checkSubscripts(e syntax.Expr) {
	if e == nil || t.frame.python || t.has(release.SubscriptsClasses) {
		return
	}
	syntax.Inspect(e, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.Subscript); ok {
			path := t.pathOf(s.X)
			if strings.HasPrefix(path, "collections.") || listed(path, "builtins.list builtins.dict builtins.tuple builtins.set builtins.frozenset builtins.type typing.Generic typing.Protocol") {
				t.frame.at = s.Span
				t.typeError("'type' object is not subscriptable")
			}
		}
		return true
	})
}

// prepareDefault evaluates a default where it is written, unless it is a literal, which can wait.
func (t *tracer) prepareDefault(e syntax.Expr) {
	switch e.(type) {
	case nil, *syntax.Const, *syntax.Number, *syntax.String:
		return
	}
	t.defaults[e] = boundary.Anything()
	if h := t.try(func() { t.defaults[e] = t.value(e) }); h != nil && h.decided() {
		panic(h)
	} else if h != nil {
		t.forget(&syntax.ExprStmt{X: e})
	}
}

func (t *tracer) decorate(decorator syntax.Expr, v object) object {
	named := decorator
	if call, ok := decorator.(*syntax.Call); ok {
		named = call.Func
	}
	// These leave calls as they are.
	if listed(t.pathOf(named), "abc.abstractmethod functools.wraps typing.final typing.override typing.no_type_check") {
		return v
	}
	return t.call(t.value(decorator), positional(v))
}

func isTyped(params []*syntax.Param, body []syntax.Stmt) (typed bool) {
	syntax.InspectBody(body, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.VarDecl, *syntax.AnnAssign:
			typed = true
		}
		return !typed
	})
	return typed || slices.ContainsFunc(params, func(p *syntax.Param) bool { return p.Type != nil || p.Annotation != nil || p.None != syntax.NoClause })
}

// typedClosure is a nested def with a boundary of its own, and its decorators.
func (t *tracer) typedClosure(s *syntax.FuncDef) (object, []syntax.Expr) {
	var f *resolve.Func
	if t.spendOn(s); t.frame.fn != nil {
		f = t.frame.fn.Nested(s)
	}
	if f == nil || t.frame.scope.fused != nil || slices.ContainsFunc(f.Params, func(p *resolve.Param) bool {
		_, named := p.Default.(*syntax.Name)
		// An old release evaluates the annotations, which may raise.
		evaluated := p.Annotation != nil && !isSimple(p.Annotation) && !t.has(release.SubscriptsClasses)
		return evaluated || p.Default != nil && (named || !isSimple(p.Default))
	}) {
		t.unmodelled()
	}
	return opaque(&function{def: f, outer: t.frame}), f.Wrappers
}

// inlineArguments converts the arguments as a C call does, if Cython turns this
// call of a nested function into one.
func (t *tracer) inlineArguments(e *syntax.Call, callable object, args arguments) {
	f, _ := callable.Data.(*function)
	name, _ := e.Func.(*syntax.Name)
	if f == nil || f.def == nil || f.outer == nil || name == nil || t.owner(name.Text) != f.outer || len(args.keywords) > 0 || len(args.values) != len(f.def.Params) {
		return
	}
	direct := f.outer == t.frame && name.Text == f.def.Name && len(t.frame.scope.locals[name.Text].bindings) == 1 && len(f.def.Node.Decorators) == 0
	for i, p := range f.def.Params {
		if p.Type.Kind == resolve.Object {
			continue
		}
		if p.Kind >= resolve.KeywordOnly || p.Type.Kind == resolve.Memoryview && !t.main.Release.Has(release.InlinesViews) {
			t.unmodelled()
		}
		plain := direct && i < len(e.Args) && e.Args[i].Star == syntax.NoStar && t.typeOf(e.Args[i].Value).IsPython()
		if o := t.context(t.main).Argument(p, args.values[i]); !o.OK() && (!plain || args.values[i] == none) {
			t.unmodelled()
		}
		args.values[i] = t.toPython(t.coerceFor(&Refusal{Var: &p.Var, Param: p}, args.values[i], resolve.AnyObject, p.Type), p.Type)
	}
}

// closure is a lambda or a nested def that declares no types.
func (t *tracer) closure(node syntax.Node, params []*syntax.Param, body []syntax.Stmt) object {
	t.spendOn(node)
	f := &function{node: node, params: params, body: body, outer: t.frame}
	if def, ok := node.(*syntax.FuncDef); ok && def.Async || !t.frame.python && isTyped(params, nil) {
		t.unmodelled()
	}
	for _, p := range params {
		var v object
		if p.Default != nil {
			v = t.value(p.Default)
		}
		f.defaults = append(f.defaults, v)
	}
	if !t.frame.tried {
		return opaque(f)
	}
	v := boundary.New(boundary.FunctionType)
	v.Data = f
	return v
}

func (t *tracer) callClosure(f *function, args arguments) (result object) {
	t.spendOn(f.node)
	inner := *f.outer
	inner.outer, inner.scope, inner.vars = f.outer, newScope(), t.bindClosure(f, args)
	inner.returns, inner.returned, inner.handling, inner.yield, inner.guards = nil, nil, nil, nil, 0
	// A decorator's wrapper is not yet past the boundary of the function that was called.
	inner.depth = t.frame.depth
	for name := range inner.vars {
		inner.scope.locals[name] = &local{Type: resolve.AnyObject}
	}
	t.in(&inner, func() {
		if t.infer(f.body); inner.scope.generator {
			result = t.newGenerator(&inner, func() { t.block(f.body) }, false)
		} else if t.block(f.body); inner.returned != nil {
			result = inner.returned
		} else {
			result = none
		}
	})
	return result
}

// isInterpreted reports whether a module is plain Python, which CPython runs as it is.
func (t *tracer) isInterpreted(m *resolve.Module) bool {
	return m != t.main && m.File != nil && m.File.Python && m.Pxd == nil
}

func (t *tracer) enterInterpreted(f *resolve.Func, self object, args arguments) *frame {
	if f.Module.Lookup("cython") != nil {
		t.stop("whether " + quote(f.Module.File.Name) + " is compiled is not known")
	}
	if self != nil {
		args = args.after(self)
	}
	plain := &function{params: f.Node.Params}
	for _, p := range f.Params {
		var fallback object
		if p.Default != nil {
			fallback = t.evalOnce(p.Default, f.Module, p.Loc.File)
		}
		plain.defaults = append(plain.defaults, fallback)
	}
	inner := t.newFrame(f)
	inner.python, inner.returns, inner.vars = true, nil, t.bindClosure(plain, args)
	return inner
}

// bindClosure stops at arguments that do not fit, rather than word the error.
func (t *tracer) bindClosure(f *function, args arguments) table {
	vars, values, keywords := table{}, args.values, slices.Clone(args.keywords)
	for i, p := range f.params {
		name := p.Name.Text
		at := slices.IndexFunc(keywords, func(k boundary.Keyword) bool { return k.Name == name })
		switch {
		case p.Star == syntax.SingleStar:
			vars[name], values = tuple(values...), nil
		case p.Star == syntax.DoubleStar:
			vars[name] = boundary.New(boundary.DictType)
			t.updateFromKeywords(vars[name], keywords)
			keywords = nil
		case p.Kind == syntax.KeywordOnly && len(values) > 0, p.Kind == syntax.PositionalOnly && at >= 0:
			t.unmodelled()
		case len(values) > 0 && at < 0:
			vars[name], values = values[0], values[1:]
		case len(values) == 0 && at >= 0:
			vars[name] = keywords[at].Value
			keywords = slices.Delete(keywords, at, at+1)
		case len(values) == 0 && f.defaults[i] != nil:
			vars[name] = f.defaults[i]
		default:
			t.unmodelled()
		}
	}
	if len(values)+len(keywords) > 0 {
		t.unmodelled()
	}
	return vars
}

// matchLikePython raises CPython's own error if the arguments do not fit the
// __init__ of a plain dataclass, which Cython does not compile.
func (t *tracer) matchLikePython(f *resolve.Func, args arguments) {
	name := f.Class.QualName() + ".__init__() "
	var ordinary, required int
	params := slices.DeleteFunc(slices.Clone(f.Params), func(p *resolve.Param) bool { return p.Self })
	for _, p := range params {
		if p.Kind != resolve.KeywordOnly {
			if ordinary++; !p.Optional {
				required = ordinary
			}
		}
	}
	for _, k := range args.keywords {
		at := slices.IndexFunc(params, func(p *resolve.Param) bool { return p.Name == k.Name })
		if k.Name == "self" || at >= 0 && at < min(len(args.values), ordinary) {
			t.typeError(name + "got multiple values for argument '" + k.Name + "'")
		} else if at < 0 {
			t.typeError(name + "got an unexpected keyword argument '" + k.Name + "'")
		}
	}
	if len(args.values) > ordinary {
		takes, given := counted(ordinary+1, "positional argument"), strconv.Itoa(len(args.values)+1)
		if required < ordinary {
			takes = "from " + strconv.Itoa(required+1) + " to " + takes
		}
		if len(args.keywords) > 0 {
			given += " positional arguments (and " + counted(len(args.keywords), "keyword-only argument") + ")"
		}
		t.typeError(name + "takes " + takes + " but " + given + " were given")
	}
	for _, kind := range [...]string{"positional", "keyword-only"} {
		var missing []string
		for i, p := range params {
			if i >= len(args.values) && !p.Optional && args.keyword(p.Name) == nil && (p.Kind == resolve.KeywordOnly) == (kind != "positional") {
				missing = append(missing, "'"+p.Name+"'")
			}
		}
		if n := len(missing); n > 0 {
			if n > 1 {
				missing[n-1] = "and " + missing[n-1]
			}
			separator := ", "
			if n == 2 {
				separator = " "
			}
			t.typeError(name + "missing " + counted(n, "required "+kind+" argument") + ": " + strings.Join(missing, separator))
		}
	}
}
