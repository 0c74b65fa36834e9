package trace

import (
	"slices"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// construct calls a class.
func (t *tracer) construct(class object, args arguments) object {
	typ := class.Denotes
	switch {
	case typ.Lib.Extends(boundary.EnumType):
		return t.enumCall(class, args)
	case typ.Class == nil:
		return t.newBuiltin(typ.Lib, args)
	case typ.Unseen:
		return t.constructUnseen(class, args)
	}
	c := typ.Class
	var self object
	if t.classFor(c).opaque() {
		self = boundary.Instance(c)
		self.Data = &instance{}
		t.orSkip(self, args, func() {
			t.in(&frame{module: t.main, python: true, depth: t.frame.depth + 1}, func() {
				t.stop("the methods of " + quote(c.Name) + " are not among the files")
			})
		})
		return self
	}
	if m := t.lookUp(c, nil, "__new__"); m.value == nil {
		self = t.allocate(c, args)
	} else if self = t.call(m.value, args.after(class)); !t.isInstance(self, class) {
		return self
	}
	t.initialise(self, args)
	return self
}

func (t *tracer) initialise(self object, args arguments) {
	init := t.special(self, "__init__")
	if init == nil {
		t.builtinInit(self, args, false)
		return
	}
	t.orSkip(self, args, func() {
		if result := t.call(init, args); t.typed(result) != none {
			t.typeError("__init__() should return None, not '" + result.TypeName() + "'")
		}
	})
}

func (c *class) opaque() bool {
	return slices.ContainsFunc(c.line, func(owner *resolve.Class) bool { return owner.Opaque })
}

// allocate is the __new__ of a cdef class or a builtin: it runs each __cinit__, the base's first.
func (t *tracer) allocate(c *resolve.Class, args arguments) object {
	self := boundary.Instance(c)
	self.Data = &instance{}
	switch {
	case isException(self.Type):
		self.Data = &instance{args: args.values}
	case self.Lib != boundary.ObjectType && !mutable(self):
		content := t.known(t.newBuiltin(self.Lib, args))
		self.Int, self.Real, self.Imag, self.Text, self.Items = content.Int, content.Real, content.Imag, content.Text, content.Items
	}
	t.made = append(t.made, self)
	for _, owner := range slices.Backward(t.classFor(c).line) {
		if cinit := owner.Member("__cinit__"); cinit != nil && cinit.Func != nil && owner.Type != nil {
			t.orSkip(self, args, func() { t.callFunction(cinit.Func, self, args) })
		}
	}
	return self
}

// checkFinalisers stops if freeing an object that the run made would crash or
// change a global. When each is freed is not modelled.
func (t *tracer) checkFinalisers() *halt {
	quiet := t.opts.Quiet
	defer func() { t.opts.Quiet = quiet }()
	t.opts.Quiet, t.read = true, nil
	for _, self := range t.made {
		for _, c := range t.classFor(self.Class).line {
			for _, name := range [...]string{"__del__", "__dealloc__"} {
				s := c.Member(name)
				if s == nil || s.Func == nil || s.Func.Node == nil || len(s.Func.Params) != 1 || t.skipped != nil {
					continue
				}
				inner, before := t.newFrame(s.Func), t.globalWrites
				inner.vars[s.Func.Params[0].Name] = self
				if h := t.try(func() { t.runBody(s.Func, inner) }); h != nil && h.outcome == report.Crashes || t.globalWrites != before {
					return &halt{outcome: report.Enters, fn: s.Func, loc: s.Loc, why: "the outcome depends on when " + quote(s.Func.QualName()) + " runs"}
				}
			}
		}
	}
	return nil
}

// builtinInit is the __init__ that a class inherits from object or a builtin.
func (t *tracer) builtinInit(self object, args arguments, explicit bool) {
	switch {
	case isException(self.Type):
		if len(args.keywords) > 0 {
			t.typeError(self.TypeName() + "() takes no keyword arguments")
		}
		t.touch(self)
		instanceOf(self).args = args.values
	case mutable(self):
		content := t.known(t.newBuiltin(self.Lib, args))
		if self.Lib == boundary.DefaultDictType || len(self.Items) > 0 {
			t.unmodelled()
		}
		t.touch(self)
		self.Keys, self.Items, self.Text = content.Keys, content.Items, content.Text
	case args.empty():
	case explicit:
		if !t.overrides(self, "__init__") {
			t.unmodelled()
		}
		t.typeError("object.__init__() takes exactly one argument (the instance to initialize)")
	case self.Lib == boundary.ObjectType && !t.overrides(self, "__new__") && t.cdefBase(self.Class) == nil:
		t.typeError(self.TypeName() + "() takes no arguments")
	default:
		t.explain(report.TonePasses, "With no `__init__`, the arguments go no further.")
	}
}

// cdefBase is the nearest cdef class in a class's line, or nil.
func (t *tracer) cdefBase(c *resolve.Class) *resolve.Class {
	for _, owner := range t.classFor(c).line {
		if owner.Type != nil {
			return owner
		}
	}
	return nil
}
