package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// arguments are those of a Python call.
type arguments struct {
	values   []object
	keywords []boundary.Keyword
}

func positional(values ...object) arguments { return arguments{values: values} }

func (a arguments) empty() bool { return len(a.values)+len(a.keywords) == 0 }

// between reports whether there are between least and most arguments, all positional.
func (a arguments) between(least, most int) bool {
	return len(a.keywords) == 0 && least <= len(a.values) && len(a.values) <= most
}

func (a arguments) keyword(name string) object {
	for _, k := range a.keywords {
		if k.Name == name {
			return k.Value
		}
	}
	return nil
}

func (a arguments) after(first object) arguments {
	return arguments{append([]object{first}, a.values...), a.keywords}
}

// A method is a callable with its first argument, or a builtin's method by name.
type method struct {
	self, callable object
	name           string
}

func (t *tracer) evalCall(e *syntax.Call) object {
	if callee := t.cCallee(e); callee.fn != nil {
		return t.cCall(e, callee)
	}
	if v := t.compiledCall(e); v != nil {
		return v
	}
	inText := t.frame.tried && t.frame.depth == 0
	if inText {
		t.pending++
	}
	callable := t.callee(e)
	if _, isFunction := callable.Data.(*function); !isFunction && callable.Kind == boundary.Opaque {
		// Stop before the arguments, which would give a less telling reason.
		if ext, ok := callable.Data.(*external); ok && !isKnownExternal(ext.path) && !t.opts.IsHelper(lastName(ext.path)) && !strings.HasPrefix(ext.path, "numpy.") {
			t.stopAt(callable)
		}
	}
	args := t.arguments(e.Args)
	if inText {
		t.pending--
	}
	t.inlineArguments(e, callable, args)
	v, typ := t.call(callable, args), t.typeOf(e)
	if _, isMethod := e.Func.(*syntax.Attribute); isMethod || isCNumber(typ) {
		return t.trusted(v, checkable(typ))
	}
	return v
}

// callee evaluates what is called. Cython may look a method up after it has
// evaluated the arguments, so if both fail it is not known which error wins.
func (t *tracer) callee(e *syntax.Call) (callable object) {
	if t.frame.python || !slices.ContainsFunc(e.Args, func(a syntax.Arg) bool { return !isSimple(a.Value) }) {
		return t.evalReceiver(e.Func)
	}
	if h := t.catch(func() { callable = t.evalReceiver(e.Func) }); h != nil {
		if h.exception.Lib.Name == "AttributeError" && t.catch(func() { t.arguments(e.Args) }) != nil {
			t.frame.at = e.Span
			t.unmodelled()
		}
		panic(h)
	}
	return callable
}

// checkable leaves out the types that only stand for a dict's views.
func checkable(typ *resolve.Type) *resolve.Type {
	if typ.Kind == resolve.Unknown || strings.HasPrefix(typ.Name, "dict_") {
		return resolve.AnyObject
	}
	return typ
}

func lastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func (t *tracer) arguments(list []syntax.Arg) (args arguments) {
	for i, arg := range list {
		before := t.overwrites
		v := t.value(arg.Value)
		t.checkArguments(before, list[:i])
		switch {
		case arg.Star == syntax.SingleStar:
			args.values = append(args.values, t.spreadItems(v)...)
		case arg.Star == syntax.DoubleStar:
			t.spread(&args, v)
		case arg.Name.Text != "":
			t.addKeyword(&args, arg.Name.Text, v)
		default:
			args.values = append(args.values, v)
		}
	}
	return args
}

func (t *tracer) checkArguments(overwrites int, earlier []syntax.Arg) {
	for i := 0; i < len(earlier) && t.overwrites != overwrites; i++ {
		t.checkUnchanged(overwrites, earlier[i].Value)
	}
}

// spread is `**mapping`. Its errors vary with the release and the callee, and all but one are left undecided.
func (t *tracer) spread(args *arguments, mapping object) {
	if mapping == none && !t.frame.python {
		t.typeError("argument after ** must be a mapping, not NoneType")
	}
	if t.known(t.typed(mapping)).Kind != boundary.Dict || t.overrides(mapping, "__iter__ __getitem__ keys items") {
		t.unmodelled()
	}
	for i, key := range mapping.Keys {
		if !key.Is(boundary.StrType) {
			t.unmodelled()
		}
		t.addKeyword(args, t.known(key).Text, mapping.Items[i])
	}
}

func (t *tracer) addKeyword(args *arguments, name string, v object) {
	if t.spend(len(args.keywords)); args.keyword(name) != nil {
		t.unmodelled()
	}
	args.keywords = append(args.keywords, boundary.Keyword{Name: name, Value: v})
}

// call is Python's call protocol.
func (t *tracer) call(callable object, args arguments) object {
	t.descend()
	v := t.dispatch(callable, args)
	t.nesting--
	return v
}

func (t *tracer) dispatch(callable object, args arguments) object {
	switch data := callable.Data.(type) {
	case *function:
		return t.callValue(data, nil, args)
	case *method:
		if data.callable == nil {
			return t.callMethod(data.self, data.name, args)
		}
		if f, ok := data.callable.Data.(*function); ok {
			return t.callValue(f, data.self, args)
		}
		return t.call(data.callable, args.after(data.self))
	case *wrapper:
		return t.callWrapper(data, args)
	case *external:
		return t.callLibrary(data.path, args)
	}
	if callable.Kind == boundary.ClassObject {
		return t.construct(callable, args)
	}
	if m := t.special(callable, "__call__"); m != nil {
		return t.call(m, args)
	}
	return t.typeError("'" + callable.TypeName() + "' object is not callable")
}

func (t *tracer) callValue(f *function, self object, args arguments) object {
	if f.outer != nil {
		if self != nil {
			args = args.after(self)
		}
		if f.def == nil {
			return t.callClosure(f, args)
		}
		inner := t.enter(f.def, nil, args)
		inner.outer, inner.class = f.outer, f.outer.class
		return t.runBody(f.def, inner)
	}
	if self == nil && f.def.Class != nil && f.def.Class.Type != nil && f.def.Role == resolve.Method {
		// Cython does not always test the type of self.
		if len(args.values) == 0 || args.values[0].Extends(boundary.TypeOf(f.def.Class)) != boundary.Yes {
			t.unmodelled()
		}
		self, args.values = args.values[0], args.values[1:]
	}
	return t.callFunction(f.def, self, args)
}

// callFunction takes a Python call through a function's boundary and its body.
func (t *tracer) callFunction(f *resolve.Func, self object, args arguments) object {
	if f.Kind == resolve.Cdef {
		t.unmodelled()
	}
	if f.Node != nil && f.Implementation() == nil {
		if v := t.callHelper(f.Name, args); v != nil {
			return v
		}
	}
	f = t.ready(f)
	inner := t.enter(f, self, args)
	v := t.runBody(f, inner)
	if inner.returns == nil {
		return v
	}
	if f.Special && isCInteger(inner.returns.Type) {
		if t.known(v).Int.Sign() < 0 {
			t.stop(quote(f.Name) + " returns a value that stands for an exception")
		}
		if inner.returns.Type == intType {
			return boundary.NewBool(v.Int.Sign() > 0)
		}
	}
	return t.toPython(v, inner.scope.specialised(inner.returns.Type))
}

// ready finds a function's definition, and imports its module.
func (t *tracer) ready(f *resolve.Func) *resolve.Func {
	t.globalsOf(f.Module)
	if f.Node != nil && f.Implementation() != nil {
		f = f.Implementation()
	}
	t.assume(f.Assumed)
	if f.Damaged {
		t.stop("the signature of " + quote(f.QualName()) + " has a syntax error")
	}
	return f
}

// enter passes the boundary, and gives the frame that the body will run in.
func (t *tracer) enter(f *resolve.Func, self object, args arguments) *frame {
	if t.telling() {
		t.explainAt(f.Loc, report.TonePasses, announcement(f))
	}
	if f.Node == nil && f.Class.Type == nil {
		t.matchLikePython(f, args)
	} else if t.isInterpreted(f.Module) {
		return t.enterInterpreted(f, self, args)
	}
	b := t.context(f.Module).Bind(f, boundary.Call{Self: self, Args: args.values, Keywords: args.keywords, Default: t.defaultOf})
	inner := t.newFrame(f)
	entry := Entry{Func: f, Bound: b.Args != nil, Entered: b.OK()}
	t.frame.depth++
	for i, arg := range b.Args {
		p := f.Params[i]
		inner.vars[p.Name] = withContent(arg.Value, arg.Given)
		if p.Type.Kind == resolve.Fused || p.Type != arg.Type {
			inner.specialise(p.Type, arg.Type)
		}
		if p.Self || arg.Given == nil {
			continue
		}
		if arg.Value != nil && p.Field == nil {
			t.explainArgument(p, arg)
		}
		if t.frame.depth == 1 && t.frame.tried {
			entry.Arguments = append(entry.Arguments, argumentOf(p, arg))
		}
	}
	if t.frame.depth--; t.frame.depth == 0 && t.frame.tried {
		t.result.Entries = append(t.result.Entries, entry)
	}
	if !b.OK() {
		t.refuse(f, b)
	}
	t.assume(b.Assumed)
	return inner
}

func argumentOf(p *resolve.Param, arg boundary.Bound) Argument {
	a := Argument{Param: p, Defaulted: arg.Defaulted, Value: arg.Given, Given: brief(arg.Given)}
	if arg.Value == arg.Given {
		a.Arrives = a.Given
	} else if arg.Value != nil {
		a.Arrives = brief(arg.Value)
	}
	return a
}

func (t *tracer) explainArgument(p *resolve.Param, arg boundary.Bound) {
	switch {
	case !t.telling(), p.Kind >= resolve.StarArgs && len(arg.Given.Items) == 0:
	case arg.Defaulted && arg.OK():
		if arg.Given == none {
			t.explainAt(p.Loc, report.TonePasses, quote(p.Name), " keeps its default, `None`.")
		}
	default:
		t.explainArrival(p.Loc, quote(p.Name), arg.Type, arg.Given, arg.Outcome)
	}
}

// refuse halts a call that did not pass the boundary.
func (t *tracer) refuse(f *resolve.Func, b boundary.Binding) {
	var refusal *Refusal
	given, at := boundary.Anything(), f.Loc
	if p := b.Culprit; p != nil {
		refusal, at = &Refusal{Var: &p.Var, Param: p, AtBoundary: t.frame.depth == 0}, p.Loc
		for i, arg := range b.Args {
			if f.Params[i] == p {
				given = arg.Given
			}
		}
		if given == nil {
			given = boundary.Anything()
		}
		if t.telling() && b.Status == boundary.Raises {
			t.frame.depth++
			t.explainAt(p.Loc, toneRefuses, quote(p.Name), " refuses ", brief(given), ". ", boundary.Describe(p).Why.Text)
			t.frame.depth--
		}
	} else if b.Status == boundary.Raises {
		t.explainAt(f.Loc, toneRefuses, "The arguments do not fit its signature.")
	}
	h := t.try(func() { t.settle(b.Outcome, refusal, given) })
	if h.outcome == report.Raises || t.frame.depth == 0 {
		h.fn, h.loc = f, at
	}
	panic(h)
}

func (t *tracer) defaultOf(p *resolve.Param) object {
	m := p.Func.Module
	switch {
	case p.Field != nil:
		return t.fieldDefault(p.Field, m)
	case p.Default == nil:
		return nil
	}
	v := t.evalOnce(p.Default, m, p.Loc.File)
	if p.Type.Kind == resolve.CString && v.Kind == boundary.Str {
		return boundary.NewText(boundary.BytesType, v.Text)
	}
	if p.Type.Kind == resolve.Int && v.Kind != boundary.Opaque {
		// C converts a literal, so `unsigned n = -1` wraps and `char c = b'a'` is a code.
		if v.Is(boundary.IntType) && v.Int.Fits(32, true) {
			return t.cConvert(v, p.Type)
		} else if len(v.Text) == 1 {
			return integer(int(v.Text[0]))
		}
	}
	return v
}
