package trace

import (
	"cmp"
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A superProxy is what super() gives.
type superProxy struct {
	after *resolve.Class
	self  object
}

// cAttribute is the C attribute that compiled code reaches directly, or nil.
func (t *tracer) cAttribute(owner operand, name string) *resolve.Var {
	if owner.typ == perhapsC && owner.Class != nil && t.cdefBase(owner.Class) != nil {
		if base := t.cdefBase(owner.Class); base.Attr(name) != nil && base.Attr(name).Visibility != resolve.Public || base.CMethod(name) != nil {
			t.stop("whether Cython knows the type in " + t.code() + " is not known")
		}
	}
	if owner.typ.Class == nil || isArrayType(owner.typ) {
		return nil
	}
	attr := owner.typ.Class.Attr(name)
	if attr == nil && owner.typ.Assumed != nil || name == "__dict__" {
		t.stop("the attributes of " + quote(owner.typ.Name) + " cannot be seen")
	}
	if attr != nil && owner.object == none {
		t.throughNone(name)
	}
	return attr
}

func (t *tracer) loadAttribute(e *syntax.Attribute, owner operand) object {
	name := t.mangled(e.Name.Text)
	if attr := t.cAttribute(owner, name); attr != nil {
		if t.read == nil {
			t.read = map[object]bool{}
		}
		t.read[owner.object] = true
		return t.field(owner.object, attr)
	}
	switch typ := owner.typ; {
	case typ.Kind == resolve.Struct:
		if v := t.known(owner.object).Entry(name); v != nil && !typ.Union {
			return v
		}
		t.unmodelled()
	case t.typeOf(e).Kind == resolve.Unknown && !typ.IsPython() && typ.Kind != resolve.Unknown, typ.Class != nil && !isArrayType(typ) && typ.Class.CMethod(name) != nil && typ.Class.CMethod(name).Kind == resolve.Cdef:
		t.unmodelled()
	case typ.Kind == resolve.Memoryview && name == "shape" && owner.object == none:
		return tuple(slices.Repeat([]object{integer(0)}, len(typ.Axes))...)
	case owner.object == none && (isArrayType(typ) || typ.Kind == resolve.Builtin):
		t.methodOfTypedNone(typ, name)
	case typ.Kind == resolve.Builtin && typ.Name != "type" && owner.Lib != nil && hasBuiltinAttr(owner.Lib, name) == boundary.No && !isException(owner.Type):
		// Cython may look a method up on the type, which the message then names.
		t.unmodelled()
	}
	return t.getAttr(t.python(owner), name)
}

// methodOfTypedNone stops unless Cython's own code for a builtin's method treats None as Python would.
func (t *tracer) methodOfTypedNone(typ *resolve.Type, name string) {
	switch {
	case isBuiltin(typ, "str") && listed(name, "upper lower strip lstrip rstrip title capitalize") && t.has(release.CachesStrMethods):
		t.typeError("descriptor '" + name + "' for 'str' objects doesn't apply to a 'NoneType' object")
	case isBuiltin(typ, "str") && listed(name, "upper lower startswith endswith encode split join replace find count"),
		isBuiltin(typ, "list") && listed(name, "append pop extend insert reverse sort"),
		isBuiltin(typ, "dict") && listed(name, "get pop items keys values setdefault update clear copy"),
		isBuiltin(typ, "set") && listed(name, "add discard remove clear pop"),
		isBuiltin(typ, "bytes") && listed(name, "decode startswith endswith"):
	default:
		t.unmodelled()
	}
}

func (t *tracer) storeAttribute(e *syntax.Attribute, owner, o operand) {
	name := t.mangled(e.Name.Text)
	if owner.typ.Kind == resolve.Struct {
		field := structField(owner.typ, name)
		if field == nil || owner.typ.Union {
			t.unmodelled()
		}
		t.setKey(t.known(owner.object), boundary.NewStr(name), t.coerce(o.object, o.typ, field.Type, field))
		return
	}
	// The value is converted before the attribute is reached.
	if c := owner.typ.Class; c != nil && c.Attr(name) != nil {
		o.object, o.typ = t.coerce(o.object, o.typ, c.Attr(name).Type, c.Attr(name)), c.Attr(name).Type
	}
	t.frame.at = e.Span
	if t.cAttribute(owner, name) != nil {
		if o.typ.Kind == resolve.CString && o.object != nullPointer {
			// The pointer may outlive the object that it points into.
			o.object = boundary.Anything()
		}
		t.setField(owner.object, name, o.object)
		return
	}
	t.setAttr(t.python(owner), name, t.python(o))
}

// field reads a C attribute.
func (t *tracer) field(self object, attr *resolve.Var) object {
	data, isInstance := self.Data.(*instance)
	switch {
	case !isInstance || data.blurred:
		return boundary.Anything()
	case data.fields[attr.Name] == nil && attr.Type.Kind == resolve.Memoryview:
		// A property's directives are its class's, so both must ask for the test.
		if d := t.frame.directives; !attr.Owner.Directives.InitializedCheck || d != nil && !d.InitializedCheck {
			t.unmodelled()
		}
		t.raise("AttributeError", "Memoryview is not initialized")
	case data.fields[attr.Name] == nil:
		overwrites := t.overwrites
		t.setField(self, attr.Name, t.zero(attr.Type))
		t.overwrites = overwrites
	}
	return instanceOf(self).fields[attr.Name]
}

func (t *tracer) setField(self object, name string, v object) {
	if t.touch(t.typed(self)); t.read[self] {
		t.overwrites++
	}
	data := instanceOf(self)
	if data.fields == nil {
		data.fields = table{}
	}
	data.fields[name] = v
}

func (t *tracer) setInDict(self object, name string, v object) {
	if _, isInstance := self.Data.(*instance); !isInstance {
		t.unmodelled()
	}
	t.touch(self)
	data := instanceOf(self)
	if data.dict == nil {
		data.dict = table{}
	}
	data.dict[name] = v
}

func (t *tracer) noAttribute(v object, name string) object {
	if class := cmp.Or(v.Class, v.Denotes.Class); class != nil && t.cdefBase(class) != nil {
		if base := t.cdefBase(class); base.Attr(name) == nil && base.CMethod(name) == nil {
			t.allowForUnpasted(base, name)
		} else if v.Class != nil {
			t.explain(toneRefuses, quote(name), " exists only in C, and here the value is a plain Python object.")
		}
	}
	if v.Kind == boundary.ClassObject {
		return t.raise("AttributeError", "type object '"+v.Denotes.TypeName()+"' has no attribute '"+name+"'")
	}
	return t.raise("AttributeError", "'"+v.TypeName()+"' object has no attribute '"+name+"'")
}

func isDunder(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// getAttr is Python's getattr.
func (t *tracer) getAttr(v object, name string) object {
	switch data := v.Data.(type) {
	case *external:
		return libraryValue(data.path + "." + name)
	case moduleValue:
		if member := t.exported(data.Module, name); member != nil {
			return member
		}
		t.unmodelled()
	case *superProxy:
		return t.superAttr(data, name)
	case *function:
		if name == "__name__" && data.def != nil {
			return boundary.NewStr(data.def.Name)
		}
		t.unmodelled()
	}
	switch {
	case v.Kind == boundary.ClassObject:
		return t.classAttr(v, name)
	case name == "__class__":
		return t.classOf(v)
	case t.typed(v).Class == nil:
		return t.builtinAttr(v, name)
	case t.overrides(v, "__getattribute__"):
		t.unmodelled()
	}
	fallback := t.special(v, "__getattr__")
	if fallback == nil {
		return t.instanceAttr(v, name)
	}
	var found object
	if h := t.catch(func() { found = t.instanceAttr(v, name) }); h != nil {
		if h.exception.Lib.Name != "AttributeError" {
			panic(h)
		}
		return t.call(fallback, positional(boundary.NewStr(name)))
	}
	return found
}

func (t *tracer) instanceAttr(v object, name string) object {
	m, data := t.lookUp(v.Class, nil, name), instanceOf(v)
	if m.property == nil && m.attr == nil && (t.hasDict(v) || t.hasSlot(v, name)) {
		if data.blurred && (m.value == nil || m.value.Kind != boundary.Opaque) {
			t.stop("what the skipped constructor left in " + quote(name) + " is not known")
		}
		if held := data.dict[name]; held != nil {
			return held
		}
	}
	if m.owner == nil {
		return t.builtinAttr(v, name)
	}
	return t.readMember(m, v, name)
}

func (t *tracer) readMember(m member, self object, name string) object {
	switch {
	case m.attr != nil:
		if v := t.field(self, m.attr); !v.Vague {
			return t.toPython(v, m.attr.Type)
		}
		if !m.attr.Type.IsPython() && !isCNumber(m.attr.Type) {
			t.unmodelled()
		}
		return boundary.Anything()
	case m.property == nil:
		// A slot's wrapper stands in for most special methods, with checks of its own.
		if m.owner.Type != nil && isDunder(name) && !listed(name, "__init__ __call__ __enter__ __exit__ __post_init__") {
			if f, ok := m.value.Data.(*function); ok && f.def != nil && f.def.Special {
				return opaque(&method{self: self, name: name})
			}
		}
		return t.bind(m.value, self, t.classOf(self))
	case m.property.Get != nil:
		return t.callAccessor(m.property.Get, self, arguments{})
	case m.owner.Type == nil:
		t.unmodelled()
	}
	return t.raise("AttributeError", "attribute '"+name+"' of '"+m.owner.TypeName()+"' objects is not readable")
}

func (t *tracer) callAccessor(f *resolve.Func, self object, args arguments) object {
	if len(f.Wrappers) > 0 {
		t.stop("a decorator stands before " + quote(f.QualName()))
	}
	return t.callFunction(f, self, args)
}

func (t *tracer) superAttr(proxy *superProxy, name string) object {
	self := proxy.self
	c := self.Class
	if self.Kind == boundary.ClassObject {
		c = self.Denotes.Class
	}
	if c == nil || !slices.Contains(t.classFor(c).line, proxy.after) {
		t.unmodelled()
	}
	switch m := t.lookUp(c, proxy.after, name); {
	case m.owner == nil:
		if t.typed(self); listed(name, "__init__ __setattr__") || self.Kind != boundary.ClassObject && hasBuiltinAttr(self.Lib, name) == boundary.Yes {
			return opaque(&method{self: self, name: "super." + name})
		} else if name == "__new__" {
			return opaque(&method{self: boundary.ClassValue(boundary.Type{Lib: self.Denotes.Lib}), name: name})
		}
	case self.Kind != boundary.ClassObject:
		return t.readMember(m, self, name)
	case m.value != nil:
		return t.bind(m.value, nil, self)
	}
	return t.unmodelled()
}

func (t *tracer) classAttr(v object, name string) object {
	c := v.Denotes.Class
	switch {
	case name == "__name__" && (c == nil || len(c.Wrappers) == 0), name == "__qualname__" && (c == nil || c.Outer == nil):
		return boundary.NewStr(v.Denotes.ShortName())
	case name == "__module__" && c != nil:
		return boundary.NewStr(c.Home)
	case isEnumClass(v) && t.enumOf(v).vars[name] == nil && name == strings.ToUpper(name) && !strings.HasPrefix(name, "_") && (c == nil || len(c.Parents()) == 0):
		return t.noAttribute(v, name)
	case c == nil && isEnumClass(v) && t.enumOf(v).vars[name] != nil:
		return t.enumOf(v).vars[name]
	case c == nil && name != "__new__" && (name != "__setattr__" || !v.Denotes.Is(boundary.ObjectType)):
		t.unmodelled()
	}
	var m member
	if c != nil {
		m = t.lookUp(c, nil, name)
	}
	switch {
	case m.value != nil:
		return t.bind(m.value, nil, v)
	case m.owner != nil:
		return boundary.Anything()
	case v.Unseen:
		t.stop(quote(c.Name) + " has a base or a decorator that cannot be seen")
	case name == "__new__" || c == nil:
		return opaque(&method{self: v, name: name})
	case isDunder(name) || name == "mro" || hasBuiltinAttr(v.Denotes.Lib, name) != boundary.No,
		t.classFor(c).vars["__slots__"] != nil || t.hasOption(c, "slots"):
		t.unmodelled()
	}
	return t.noAttribute(v, name)
}

// setAttr is Python's setattr.
func (t *tracer) setAttr(v object, name string, value object) {
	if v.Kind == boundary.ClassObject {
		t.setClassAttr(v, name, value)
		return
	}
	if hook := t.special(v, "__setattr__"); hook != nil {
		t.call(hook, positional(boundary.NewStr(name), value))
		return
	}
	if v.Class != nil {
		for _, c := range t.classFor(v.Class).line {
			if c.Type == nil && c.Dataclass != nil && c.Dataclass.Frozen && (c == v.Class || fieldNamed(c, name) != nil) {
				t.raise("FrozenInstanceError", "cannot assign to field '"+name+"'")
			}
		}
	}
	t.setPlainly(v, name, value)
}

// setPlainly is object.__setattr__.
func (t *tracer) setPlainly(v object, name string, value object) {
	var m member
	if v.Class != nil {
		m = t.lookUp(v.Class, nil, name)
	}
	switch {
	case isDunder(name) || v.Member != "" || m.owner == nil && hasBuiltinAttr(v.Lib, name) != boundary.No:
		t.unmodelled()
	case m.attr != nil && m.attr.Visibility == resolve.Public:
		t.setPublic(v, m.attr, value)
	case m.property != nil && m.property.Set != nil:
		t.callAccessor(m.property.Set, v, positional(value))
	case m.property != nil && m.owner.Type == nil:
		t.raise("AttributeError", "property '"+name+"' of '"+v.Class.QualName()+"' object has no setter")
	case m.property != nil && m.property.Del != nil:
		t.raise("NotImplementedError", "__set__")
	case m.property != nil || m.attr != nil:
		t.raise("AttributeError", "attribute '"+name+"' of '"+m.owner.TypeName()+"' objects is not writable")
	case m.value != nil && m.value.Data == nil && m.value.Kind == boundary.Opaque, m.value != nil && m.value.Class != nil && t.overrides(m.value, "__set__"):
		t.unmodelled()
	case t.hasDict(v) || v.Class != nil && t.hasSlot(v, name):
		t.setInDict(v, name, value)
	case m.value != nil:
		t.raise("AttributeError", "'"+v.TypeName()+"' object attribute '"+name+"' is read-only")
	default:
		t.noAttribute(v, name)
	}
}

func (t *tracer) setPublic(self object, attr *resolve.Var, value object) {
	o := t.context(attr.Owner.Module).Assign(attr.Type, value)
	t.explainArrival(attr.Loc, "The public attribute "+quote(attr.Name), attr.Type, value, o)
	if h := t.try(func() { value = t.settle(o, &Refusal{Var: attr, AtBoundary: t.frame.depth == 0}, value) }); h != nil {
		if t.frame.depth == 0 {
			h.loc = attr.Loc
		}
		panic(h)
	}
	t.setField(self, attr.Name, value)
}

func (t *tracer) setClassAttr(v object, name string, value object) {
	c := t.typed(v).Denotes.Class
	switch {
	case c == nil || isEnumClass(v) || isDunder(name) || c.Property(name) != nil:
		t.unmodelled()
	case c.Type != nil:
		t.typeError("cannot set '" + name + "' attribute of immutable type '" + c.TypeName() + "'")
	}
	t.setShared(t.classFor(c).vars, name, value)
}
