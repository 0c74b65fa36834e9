package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// This file makes the values that people mistake for a builtin: subclasses made
// on the spot, named tuples, and the library's mappings and iterators.

// isMade reports whether the class is a builtin's subclass that a call made.
func isMade(lib *boundary.LibType) bool {
	return lib.Base != nil && lib.Base.Base == nil && lib.Kind == lib.Base.Kind && lib.Kind != boundary.Object &&
		!strings.Contains(lib.Name, ".") && lib.Name != "Counter" && !lib.Extends(boundary.EnumType)
}

func (t *tracer) subclass(name object, base *boundary.LibType) *boundary.LibType {
	if !name.Is(boundary.StrType) || !isIdentifier(t.known(name).Text) || builtin(name.Text) != nil || listed(name.Text, "Counter Enum function NoneType") {
		t.unmodelled()
	}
	return &boundary.LibType{Name: name.Text, Base: base, Kind: base.Kind}
}

func isIdentifier(name string) bool {
	_, e := syntax.ParseExpr(name)
	parsed, ok := e.(*syntax.Name)
	return ok && parsed.Text == name
}

// newClass is type(name, (builtin,), {}).
func (t *tracer) newClass(name, bases, namespace object) object {
	if !bases.Is(boundary.TupleType) || !namespace.Is(boundary.DictType) || len(t.known(namespace).Keys) > 0 || len(t.known(bases).Items) != 1 {
		t.unmodelled()
	}
	base := bases.Items[0].Denotes
	if base.Class != nil || base.Lib == nil || !listed(base.Lib.Name, "int float str bytes bytearray list tuple dict set frozenset") {
		t.unmodelled()
	}
	return boundary.ClassValue(boundary.Type{Lib: t.subclass(name, base.Lib)})
}

// A record is the fields of a named tuple. A nil default makes one required.
type record struct {
	names    []string
	defaults []object
}

func (t *tracer) newRecordClass(name object, r record) object {
	for i, field := range r.names {
		if t.spend(i); !isIdentifier(field) || field[0] == '_' || slices.Contains(r.names[:i], field) || i > 0 && r.defaults[i] == nil && r.defaults[i-1] != nil {
			t.unmodelled()
		}
	}
	lib := t.subclass(name, boundary.TupleType)
	t.records[lib] = r
	if !t.importing {
		t.undo = append(t.undo, func() { delete(t.records, lib) })
	}
	return boundary.ClassValue(boundary.Type{Lib: lib})
}

// namedTuple is collections.namedtuple.
func (t *tracer) namedTuple(name, fields object) object {
	var r record
	if fields.Kind == boundary.Str {
		r.names = strings.Fields(strings.ReplaceAll(t.known(fields).Text, ",", " "))
	} else {
		for _, field := range t.items(fields) {
			r.names = append(r.names, field.Text)
		}
	}
	r.defaults = make([]object, len(r.names))
	return t.newRecordClass(name, r)
}

// recordClass is a class of nothing but fields on typing.NamedTuple, or nil.
func (t *tracer) recordClass(s *syntax.ClassDef) object {
	if len(s.Bases) != 1 || t.pathOf(s.Bases[0]) != "typing.NamedTuple" || len(s.Decorators) > 0 || !t.has(release.ClassAnnotations) {
		return nil
	}
	var r record
	for i, statement := range s.Body {
		field, isField := statement.(*syntax.AnnAssign)
		if i == 0 && syntax.Docstring(s.Body) != nil {
			continue
		} else if !isField {
			return nil
		}
		var fallback object
		if field.Value != nil {
			fallback = t.value(field.Value)
		}
		r.names, r.defaults = append(r.names, t.frame.file.Text(field.Target.Range())), append(r.defaults, fallback)
	}
	return t.newRecordClass(boundary.NewStr(s.Name.Text), r)
}

func (t *tracer) newRecord(lib *boundary.LibType, r record, args arguments) object {
	f := &function{defaults: r.defaults}
	for _, name := range r.names {
		f.params = append(f.params, &syntax.Param{Name: syntax.Ident{Text: name}})
	}
	v, vars := boundary.New(lib), t.bindClosure(f, args)
	for _, name := range r.names {
		v.Items = append(v.Items, vars[name])
	}
	return v
}

// foreign is an instance of a library class of which only the name is known.
func foreign(name string, data any) object {
	v := boundary.Some(&boundary.LibType{Name: name, Kind: boundary.Object})
	v.Unseen, v.Data = true, data
	return v
}

// newForeign calls a library class that takes these arguments for certain, or returns nil.
func (t *tracer) newForeign(path string, args arguments) object {
	takesDict := args.between(1, 1) && args.values[0].Is(boundary.DictType)
	switch {
	case path == "types.MappingProxyType" && takesDict:
		return foreign("mappingproxy", nil)
	case listed(path, "collections.UserDict collections.ChainMap") && (takesDict || args.empty()),
		path == "collections.UserList" && (args.empty() || args.between(1, 1) && args.values[0].Is(boundary.ListType)),
		path == "collections.UserString" && args.between(1, 1) && args.values[0].Is(boundary.StrType):
		return foreign(lastName(path), nil)
	case path == "types.SimpleNamespace" && len(args.values) == 0:
		v := boundary.New(&boundary.LibType{Name: path, Kind: boundary.Object})
		v.Data = &instance{}
		for _, k := range args.keywords {
			t.setInDict(v, k.Name, k.Value)
		}
		return v
	case path == "pathlib.Path" && args.between(1, 1) && args.values[0].Is(boundary.StrType):
		return boundary.Some(&boundary.LibType{Name: "PosixPath", Kind: boundary.Object})
	}
	return nil
}

const lookAlikePaths = "collections.namedtuple types.MappingProxyType types.SimpleNamespace pathlib.Path " +
	"collections.UserDict collections.ChainMap collections.UserList collections.UserString"

// abstractMethods lists what a subclass of a standard abstract class must define, if the path is one's.
func abstractMethods(path string) (names string, known bool) {
	const sized = "__getitem__ __len__"
	switch strings.TrimPrefix(strings.TrimPrefix(path, "typing."), "collections.abc.") {
	case "abc.ABC", "Generic":
		return "", true
	case "Sequence":
		return sized, true
	case "Mapping":
		return sized + " __iter__", true
	case "MutableMapping":
		return sized + " __iter__ __setitem__ __delitem__", true
	case "Iterable":
		return "__iter__", true
	}
	return "", false
}

// standardBases lists the paths of the bases that a class's line has outside the
// project, if all are abstract classes of Python's and nothing else is unseen.
func standardBases(line []*resolve.Class) (paths []string, ok bool) {
	for _, c := range line {
		if len(c.Wrappers) > 0 || c.Node == nil || len(c.Node.Keywords) > 0 || c.Node.BadHeader || c.Node.BadBody {
			return nil, false
		}
		for _, base := range c.Bases {
			if generic, subscripted := base.(*syntax.Subscript); subscripted {
				base = generic.X
			}
			if s := c.Module.Resolve(base); s != nil && s.Class != nil && slices.Contains(line, s.Class) {
				continue
			}
			path := c.Module.PathOf(base)
			if _, known := abstractMethods(path); !known || c.Type != nil {
				return nil, false
			}
			paths = append(paths, path)
		}
	}
	return paths, true
}

// constructUnseen calls a class with a base that is not modelled in general.
func (t *tracer) constructUnseen(class object, args arguments) object {
	c := class.Denotes.Class
	if len(c.Bases) == 1 && len(c.Wrappers) == 0 && c.Module.PathOf(c.Bases[0]) == "typing.TypedDict" {
		return t.newBuiltin(boundary.DictType, args)
	}
	paths, ok := standardBases(t.classFor(c).line)
	self := boundary.Instance(c)
	self.Unseen, self.Data = false, &instance{}
	mixins := false
	for _, path := range paths {
		required, _ := abstractMethods(path)
		for name := range strings.FieldsSeq(required) {
			mixins, ok = true, ok && t.overrides(self, name)
		}
	}
	if !ok || t.overrides(self, "__new__") || t.isStillAbstract(c) {
		t.stop(quote(c.Name) + " has a base or a decorator that cannot be seen")
	}
	t.initialise(self, args)
	// An abstract container brings methods of its own, which are not modelled.
	self.Unseen = mixins
	return self
}

func (t *tracer) isStillAbstract(c *resolve.Class) bool {
	for _, owner := range t.classFor(c).line {
		if !strings.Contains(owner.Loc.File.Text(owner.Node.Span), "abstract") {
			continue
		}
		if len(owner.Properties) > 0 || slices.ContainsFunc(owner.Members, func(s *resolve.Symbol) bool {
			return s.Func != nil && s.Func.Node != nil && hasDecorator(s.Loc.File, s.Func.Node.Decorators, "abstract") && t.lookUp(c, nil, s.Name).owner == owner
		}) {
			return true
		}
	}
	return false
}
