package trace

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func newException(name string, args ...object) object {
	lib := boundary.Library("builtins." + name)
	if lib == nil {
		lib = &boundary.LibType{Name: name, Kind: boundary.Object, Base: boundary.Library("builtins.AttributeError")}
		if name != "FrozenInstanceError" {
			lib.Base = boundary.ExceptionType
		}
	}
	e := boundary.New(lib)
	e.Data = &instance{args: args}
	return e
}

func isException(typ boundary.Type) bool {
	return typ.Lib != nil && typ.Lib.Extends(boundary.BaseExceptionType)
}

func (t *tracer) raiseKeyError(key object) {
	t.explain(toneRefuses, t.code(), " raises KeyError.")
	if key == none {
		// Whether None counts as an argument depends on the path that Cython takes.
		key = boundary.Anything()
	}
	panic(t.thrown(newException("KeyError", key)))
}

// exceptionText is str() of an exception that has no __str__ of its own.
func (t *tracer) exceptionText(e object) string {
	data := instanceOf(e)
	switch args := data.args; {
	case data.blurred, len(args) > 1 && e.Lib.Extends(boundary.Library("builtins.OSError")):
		t.unmodelled()
	case len(args) == 0:
		return ""
	case len(args) > 1:
		return t.repr(tuple(args...))
	case e.Lib.Name == "KeyError":
		return t.repr(args[0])
	}
	return t.str(data.args[0])
}

func (t *tracer) execRaise(s *syntax.Raise) {
	if s.Exception == nil {
		if t.frame.handling == nil {
			t.unmodelled()
		}
		panic(t.frame.handling)
	}
	e := t.typed(t.value(s.Exception))
	if s.Cause != nil {
		if cause := t.value(s.Cause); cause != none && !isException(cause.Type) {
			t.unmodelled()
		}
	}
	if e.Kind == boundary.ClassObject && isException(e.Denotes) {
		e = t.call(e, arguments{})
	}
	t.frame.at = s.Span
	if !isException(e.Type) && t.frame.python {
		t.typeError("exceptions must derive from BaseException")
	} else if !isException(e.Type) {
		t.typeError("raise: exception class must be a subclass of BaseException")
	}
	if h := t.frame.handling; h != nil && h.exception == e {
		panic(h)
	}
	t.explain(toneRefuses, "The body raises ", e.ShortName(), ".")
	panic(t.thrown(e))
}

// guarded runs f inside a try or with statement.
func (t *tracer) guarded(f func()) *halt {
	t.frame.guards++
	h := t.catch(f)
	t.frame.guards--
	return h
}

func (t *tracer) execTry(s *syntax.Try) (f flow) {
	if s.Finally == nil {
		return t.execHandled(s)
	}
	h := t.guarded(func() { f = t.execHandled(s) })
	if last := t.block(s.Finally); last != onward {
		return last
	}
	if h != nil {
		panic(h)
	}
	return f
}

func (t *tracer) execHandled(s *syntax.Try) (f flow) {
	h := t.guarded(func() { f = t.block(s.Body) })
	if h == nil {
		if f != onward {
			return f
		}
		return t.block(s.Else)
	}
	for _, handler := range s.Handlers {
		if t.frame.at = handler.Span; handler.Group {
			t.unmodelled()
		}
		if handler.Type != nil && !t.catches(t.value(handler.Type), h.exception) {
			continue
		}
		t.frame.at = handler.Span
		t.explain(report.TonePasses, t.code(), " catches the ", h.exception.ShortName(), ".")
		if handler.Name.Text != "" {
			t.store(handler.Name.Text, h.exception, resolve.AnyObject)
		}
		outer := t.frame.handling
		t.frame.handling = h
		raised := t.guarded(func() { f = t.block(handler.Body) })
		t.frame.handling = outer
		if owner := t.owner(handler.Name.Text); owner != nil {
			owner.vars[handler.Name.Text] = nil
		}
		if raised != nil {
			panic(raised)
		}
		return f
	}
	panic(h)
}

func (t *tracer) catches(classes, e object) bool {
	candidates := []object{classes}
	if classes.Is(boundary.TupleType) {
		candidates = t.known(classes).Items
	}
	for _, class := range candidates {
		if t.typed(class).Kind != boundary.ClassObject || !isException(class.Denotes) {
			t.unmodelled()
		}
	}
	return t.isInstance(e, classes)
}
