package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A class is what running a class statement leaves.
type class struct {
	value object
	vars  table
	// line is the method resolution order, as far as the project's classes go.
	line []*resolve.Class
	// members are an enum's, in order.
	members []object
	// unsure says why nothing can be concluded about the class, if that is so.
	unsure string
}

// An instance holds an object's attributes.
type instance struct {
	// fields are the C attributes that have been set, and dict is __dict__.
	fields, dict table
	// args are an exception's.
	args []object
	// blurred is set if code that was not followed may have set any attribute.
	blurred bool
}

func instanceOf(v object) *instance {
	if data, ok := v.Data.(*instance); ok {
		return data
	}
	return &instance{}
}

func (t *tracer) classFor(c *resolve.Class) *class {
	state := t.classes[c]
	if state != nil {
		return state
	}
	state = &class{value: boundary.ClassValue(boundary.TypeOf(c)), vars: table{}, line: []*resolve.Class{c}}
	t.classes[c] = state
	if c.Module != nil {
		t.globalsOf(c.Module)
	}
	const maxLine = 32
	var lines [][]*resolve.Class
	t.descend()
	for _, parent := range c.Parents() {
		if boundary.TypeOf(parent).Class != nil {
			lines = append(lines, t.classFor(parent).line)
		}
	}
	t.nesting--
	if state.line = append(state.line, merge(lines)...); len(state.line) > maxLine {
		state.line, state.unsure = state.line[:1], quote(c.Name)+" has too many bases to follow"
	}
	if len(c.Bases) > len(lines) && len(lines) > 0 && state.value.Denotes.Lib != boundary.ObjectType {
		if s := c.Module.Resolve(c.Bases[0]); s == nil || s.Class == nil {
			state.unsure = quote(c.Name) + " has a builtin base before its own"
		}
	}
	return state
}

// merge is C3 linearisation. An order that Python would refuse is cut short.
func merge(lines [][]*resolve.Class) (merged []*resolve.Class) {
	for {
		lines = slices.DeleteFunc(lines, func(line []*resolve.Class) bool { return len(line) == 0 })
		at := slices.IndexFunc(lines, func(candidate []*resolve.Class) bool {
			return !slices.ContainsFunc(lines, func(line []*resolve.Class) bool { return slices.Contains(line[1:], candidate[0]) })
		})
		if at < 0 {
			return merged
		}
		next := lines[at][0]
		merged = append(merged, next)
		for i, line := range lines {
			if line[0] == next {
				lines[i] = line[1:]
			}
		}
	}
}

func (t *tracer) classValue(c *resolve.Class) object {
	if typ := boundary.TypeOf(c); typ.Class == nil {
		return boundary.ClassValue(typ)
	}
	return t.classFor(c).value
}

// classOf is type(v).
func (t *tracer) classOf(v object) object {
	if v.Kind == boundary.Opaque || v.Kind == boundary.ClassObject {
		t.typed(v)
	}
	if v.Class != nil {
		return t.classValue(v.Class)
	}
	return boundary.ClassValue(v.Type)
}

// defineClass runs a class statement.
func (t *tracer) defineClass(s *syntax.ClassDef) {
	c, _ := t.definitions[s].(*resolve.Class)
	if c == nil {
		if s.Kind == syntax.Def {
			t.unmodelled()
		}
		return
	}
	if record := t.recordClass(s); record != nil && c.Type == nil {
		t.store(c.Name, record, resolve.AnyObject)
		return
	}
	state := t.classFor(c)
	if c.Type == nil {
		t.checkBases(c)
	}
	body := &frame{module: c.Module, file: t.frame.file, directives: &c.Directives, class: c, vars: state.vars, python: t.frame.python}
	t.in(body, func() {
		for _, statement := range s.Body {
			if field, ok := statement.(*syntax.AnnAssign); ok && t.prepareField(c, field) {
				continue
			}
			if h := t.tolerate(statement); h != nil {
				panic(h)
			}
		}
	})
	if state.value.Denotes.Lib.Extends(boundary.EnumType) {
		t.makeMembers(c, state)
	}
	if c.Dataclass != nil {
		t.checkDataclass(c)
	}
	if c.Type == nil {
		t.store(c.Name, state.value, resolve.AnyObject)
	}
}

func (t *tracer) checkBases(c *resolve.Class) {
	for _, base := range c.Bases {
		t.checkSubscripts(base)
		if listed(t.pathOf(base), "typing.TypedDict typing.NamedTuple") && !t.frame.python && !t.has(release.SubscriptsClasses) {
			t.typeError("function() argument 'code' must be code, not str")
		}
		if name, ok := base.(*syntax.Name); ok {
			t.catchOnly(func() { t.eval(name) })
		}
	}
	for _, parent := range c.Parents() {
		if parent.Final {
			t.typeError("type '" + parent.TypeName() + "' is not an acceptable base type")
		}
		for _, ancestor := range t.classFor(parent).line {
			if ancestor.Member("__init_subclass__") != nil {
				t.classFor(c).unsure = "`__init_subclass__` is not followed"
			}
		}
	}
}

// catchOnly runs f for its exception alone: not being able to follow it is no matter.
func (t *tracer) catchOnly(f func()) {
	if h := t.try(f); h != nil && h.decided() {
		panic(h)
	}
}

// A member is what a class holds under a name: one of a value, a property and a C attribute.
type member struct {
	owner    *resolve.Class
	value    object
	property *resolve.Property
	attr     *resolve.Var
}

// lookUp searches a class's line, past after if that is set.
func (t *tracer) lookUp(c, after *resolve.Class, name string) member {
	line := t.classFor(c).line
	for _, owner := range line[slices.Index(line, after)+1:] {
		state := t.classFor(owner)
		switch {
		case state.unsure != "":
			t.stop(state.unsure)
		case t.unstable["."+name] && owner.Type == nil:
			t.stop("code that is not followed may set " + quote(name))
		}
		if p := owner.Property(name); p != nil {
			return member{owner: owner, property: p}
		}
		if attr := owner.Attr(name); attr != nil && attr.Owner == owner && attr.Visibility != resolve.Private {
			return member{owner: owner, attr: attr}
		}
		if v := state.vars[name]; v != nil && (owner.Type == nil || !listed(name, "__cinit__ __dealloc__")) {
			return member{owner: owner, value: v}
		}
		if d := owner.Dataclass; d != nil && d.Init != nil && name == "__init__" {
			return member{owner: owner, value: t.functionValue(d.Init)}
		}
		if s := owner.Member(name); s != nil && s.Func != nil && (s.Func.Kind == resolve.Cpdef || owner.Node == nil && s.Func.Kind == resolve.Def && name != "__cinit__") {
			return member{owner: owner, value: t.functionValue(s.Func)}
		}
		if owner.Opaque {
			t.stop("the methods of " + quote(owner.Name) + " are not among the files")
		}
	}
	return member{}
}

// special finds a special method of the user's, bound to v. It is nil if there is certainly none.
func (t *tracer) special(v object, name string) object {
	if v.Class != nil {
		if m := t.lookUp(v.Class, nil, name); m.value != nil {
			return t.bind(m.value, v, t.classValue(v.Class))
		} else if m.owner != nil {
			t.unmodelled()
		}
	}
	t.typed(v)
	return nil
}

// overrides reports whether the value's class of the project defines any of the names.
func (t *tracer) overrides(v object, names string) bool {
	if t.typed(v).Class != nil {
		for name := range strings.SplitSeq(names, " ") {
			if t.lookUp(v.Class, nil, name).owner != nil {
				return true
			}
		}
	}
	return false
}

// bind applies the descriptor protocol to a class's value. self is nil for access through the class.
func (t *tracer) bind(v, self, class object) object {
	f, isFunction := v.Data.(*function)
	switch {
	case !isFunction:
		if v.Kind != boundary.ClassObject && v.Member == "" && t.special(v, "__get__") != nil {
			t.unmodelled()
		}
		return v
	case f.def != nil && f.def.Role == resolve.ClassMethod:
		self = class
	case f.outer == nil && f.def.Class == nil:
		// Whether a plain function binds depends on the binding directive.
		t.unmodelled()
	case self == nil || f.def != nil && f.def.Role == resolve.StaticMethod:
		return v
	}
	return opaque(&method{self: self, callable: v})
}

// hasDict reports whether an instance of a class of the project takes any attribute.
func (t *tracer) hasDict(v object) bool {
	if isException(v.Type) || v.Lib == boundary.OrderedDictType || v.Class == nil && (isMade(v.Lib) || v.Lib.Name == "types.SimpleNamespace") {
		return true
	}
	return v.Class != nil && slices.ContainsFunc(t.classFor(v.Class).line, func(c *resolve.Class) bool {
		if c.Type != nil {
			return c.Attr("__dict__") != nil
		}
		return t.classFor(c).vars["__slots__"] == nil && !t.hasOption(c, "slots")
	})
}

// hasSlot reports whether a __slots__ in the value's line has the name.
func (t *tracer) hasSlot(v object, name string) bool {
	for _, c := range t.classFor(v.Class).line {
		if slots := t.classFor(c).vars["__slots__"]; slots != nil && c.Type == nil {
			if slots.Kind == boundary.Str {
				slots = tuple(slots)
			}
			if t.contains(slots, boundary.NewStr("__dict__")) || t.contains(slots, boundary.NewStr(name)) {
				return true
			}
		}
		if t.hasOption(c, "slots") && slices.ContainsFunc(c.Dataclass.Fields, func(f *resolve.Field) bool { return f.Name == name }) {
			return true
		}
	}
	return false
}
