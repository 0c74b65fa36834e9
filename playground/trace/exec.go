package trace

import (
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// flow is how a statement ends, short of a halt.
type flow uint8

const (
	onward flow = iota
	breaks
	continues
	returns
)

func (t *tracer) block(body []syntax.Stmt) (f flow) {
	t.descend()
	for _, s := range body {
		if f = t.exec(s); f != onward {
			break
		}
	}
	t.nesting--
	return f
}

func (t *tracer) exec(s syntax.Stmt) flow {
	t.frame.at = s.Range()
	t.spend(bulkRate)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if text, ok := s.X.(*syntax.String); !ok || text.Kind > syntax.Bytes {
			t.eval(s.X)
		}
	case *syntax.Assign:
		t.execAssign(s.Targets, s.Value)
	case *syntax.AnnAssign:
		if s.Value != nil {
			t.execAssign([]syntax.Expr{s.Target}, s.Value)
		}
	case *syntax.AugAssign:
		t.execAugAssign(s)
	case *syntax.VarDecl:
		t.execVarDecl(s)
	case *syntax.Return:
		t.execReturn(s.Value)
		return returns
	case *syntax.Branch:
		if s.Continue {
			return continues
		}
		return breaks
	case *syntax.If:
		return t.execIf(s)
	case *syntax.While:
		return t.execWhile(s)
	case *syntax.For:
		return t.execFor(s)
	case *syntax.Match:
		return t.execMatch(s)
	case *syntax.Try:
		return t.execTry(s)
	case *syntax.With:
		return t.execWith(s, s.Items)
	case *syntax.Raise:
		t.execRaise(s)
	case *syntax.Assert:
		t.execAssert(s)
	case *syntax.Del:
		for _, target := range s.Targets {
			t.execDel(target)
		}
	case *syntax.Import:
		t.execImport(s)
	case *syntax.FromImport:
		t.execFromImport(s)
	case *syntax.FuncDef:
		t.define(s)
	case *syntax.ClassDef:
		t.defineClass(s)
	case *syntax.Global:
		if s.Nonlocal {
			t.unmodelled()
		}
	case *syntax.Pass, *syntax.TypeDef, *syntax.FusedDef, *syntax.StructDef, *syntax.EnumDef,
		*syntax.ExternBlock, *syntax.Define, *syntax.Property:
	case *syntax.BadStmt:
		t.stop("this line has a syntax error")
	case *syntax.Include:
		t.open = true
		t.stop(quote(s.Path) + " is not among the files")
	default:
		t.unmodelled()
	}
	return onward
}

func (t *tracer) execReturn(e syntax.Expr) {
	f := t.frame
	switch {
	case f.scope == nil:
		t.unmodelled()
	case e == nil:
	case f.returns == nil:
		f.returned = t.value(e)
	default:
		f.returned = t.valueAs(e, f.scope.specialised(f.returns.Type), &Refusal{Var: f.returns})
	}
}

func (t *tracer) execIf(s *syntax.If) flow {
	if s.CompileTime {
		t.unmodelled()
	}
	for _, c := range s.Clauses {
		holds := t.test(c.Cond)
		if t.telling() {
			t.frame.at = c.Cond.Range()
			t.explain(report.TonePasses, t.code(), " is ", strconv.FormatBool(holds), ".")
		}
		if holds {
			return t.block(c.Body)
		}
	}
	return t.block(s.Else)
}

func (t *tracer) execWhile(s *syntax.While) flow {
	for t.test(s.Cond) {
		switch t.block(s.Body) {
		case breaks:
			return onward
		case returns:
			return returns
		}
	}
	return t.block(s.Else)
}

func (t *tracer) execFor(s *syntax.For) flow {
	if s.Async || s.From {
		t.unmodelled()
	}
	last := onward
	t.loop(s.Target, s.Iter, func() bool {
		last = t.block(s.Body)
		return last == onward || last == continues
	})
	switch last {
	case breaks:
		return onward
	case returns:
		return returns
	}
	return t.block(s.Else)
}

// loop assigns each item to the target and runs the body, while that returns true.
func (t *tracer) loop(target, source syntax.Expr, body func() bool) {
	call, _ := source.(*syntax.Call)
	if call != nil && isCInteger(t.typeOf(target)) && listed(t.pathOf(call.Func), "builtins.range builtins.xrange") {
		t.cLoop(target, call, body)
		return
	}
	if call != nil && len(call.Args) > 0 && t.pathOf(call.Func) != "" && t.typeOf(call.Args[0].Value).Kind == resolve.Builtin {
		// Inside enumerate or reversed, some releases forget to test for None.
		if isPlace(call.Args[0].Value) && t.eval(call.Args[0].Value) == none && !strings.HasSuffix(t.pathOf(call.Func), "range") {
			t.unmodelled()
		}
	}
	o, typ := t.operand(source), t.loopType(source, 0)
	t.frame.at = source.Range()
	switch {
	case isArrayType(o.typ) && o.typ.Kind != resolve.Extension, o.typ.Kind == resolve.CString:
		if o.typ.Kind != resolve.Memoryview || len(o.typ.Axes) != 1 || o.object == none {
			t.unmodelled()
		}
	case isTextType(o.typ) && o.object == none:
		if !isBuiltin(o.typ, "str") {
			t.unmodelled()
		}
		t.typeError("'NoneType' is not iterable")
	}
	if call != nil && t.pathOf(call.Func) != "" {
		// The items of range, enumerate and the like are not checked.
		if typ = resolve.AnyObject; isCNumber(t.typeOf(target)) || t.pathOf(call.Func) == "builtins.enumerate" {
			typ = perhapsInt
		}
	}
	t.iterate(t.toPython(o.object, o.typ), func(item object) bool {
		t.frame.at = syntax.Span{Start: target.Range().Start, End: source.Range().End}
		t.assignItem(target, item, typ)
		return body()
	})
}

// isPlace reports whether evaluating the expression only reads a variable or a C attribute.
func isPlace(e syntax.Expr) bool {
	if a, ok := e.(*syntax.Attribute); ok {
		e = a.X
	}
	return isSimple(e)
}

// cLoop is a loop over range with a C integer for its target, which C runs.
func (t *tracer) cLoop(target syntax.Expr, call *syntax.Call, body func() bool) {
	typ := t.typeOf(target)
	var bounds []object
	for _, arg := range call.Args {
		o := t.operand(arg.Value)
		// A bound that is not plainly in range is converted in ways that vary.
		if arg.Star != syntax.NoStar || arg.Name.Text != "" || t.known(o.object).Kind != boundary.Int && o.Kind != boundary.Bool ||
			!o.Int.Fits(min(typ.Bits, 32)-1, typ.Signed) {
			t.frame.at = call.Span
			t.unmodelled()
		}
		bounds = append(bounds, o.object)
	}
	t.iterate(t.newRange(bounds), func(item object) bool {
		t.assign(target, operand{object: item, typ: typ})
		return body()
	})
}

func (t *tracer) execAssert(s *syntax.Assert) {
	if t.test(s.Cond) {
		return
	}
	var args []object
	if s.Message != nil {
		args = append(args, t.value(s.Message))
	}
	t.frame.at = s.Span
	t.explain(toneRefuses, t.code(), " fails.")
	panic(t.thrown(newException("AssertionError", args...)))
}

func (t *tracer) execDel(target syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Subscript:
		base := t.operand(target.X)
		if base.object == none {
			t.unmodelled()
		}
		t.deleteItem(t.toPython(base.object, base.typ), t.value(target.Index))
	case *syntax.Name:
		if t.frame.scope == nil && t.frame.vars[target.Text] != nil {
			t.frame.vars[target.Text] = nil
		} else if f := t.owner(target.Text); f != nil && f.vars[target.Text] != nil {
			f.vars[target.Text] = nil
		} else {
			t.unmodelled()
		}
	default:
		t.unmodelled()
	}
}

func (t *tracer) execWith(s *syntax.With, items []syntax.WithItem) flow {
	if len(items) == 0 {
		return t.block(s.Body)
	}
	item := items[0]
	if name, ok := item.X.(*syntax.Name); ok && listed(name.Text, "nogil gil") || listed(t.pathOf(item.X), "cython.nogil cython.gil") {
		return t.execWith(s, items[1:])
	}
	if call, ok := item.X.(*syntax.Call); ok && strings.HasPrefix(t.pathOf(call.Func), "cython.") {
		// Any other directive may change the types that were inferred without it.
		if !listed(lastName(t.pathOf(call.Func)), "annotation_typing binding boundscheck wraparound nonecheck initializedcheck") {
			t.unmodelled()
		}
		f, outer := t.frame, t.frame.directives
		defer func() { f.directives = outer }()
		f.directives = new(f.module.DirectivesIn(f.file, &syntax.With{Items: items[:1]}, *outer))
		return t.execWith(s, items[1:])
	}
	if s.Async {
		t.unmodelled()
	}
	manager := t.value(item.X)
	enter, exit := t.special(manager, "__enter__"), t.special(manager, "__exit__")
	if enter == nil || exit == nil {
		t.unmodelled()
	}
	entered := t.call(enter, arguments{})
	var f flow
	h := t.guarded(func() {
		if item.Target != nil {
			t.assign(item.Target, operand{object: entered, typ: resolve.AnyObject})
		}
		f = t.execWith(s, items[1:])
	})
	if h == nil {
		t.call(exit, positional(none, none, none))
		return f
	}
	if !t.truth(t.call(exit, positional(t.classOf(h.exception), h.exception, boundary.Anything()))) {
		panic(h)
	}
	return onward
}
