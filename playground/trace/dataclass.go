package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxFields bounds the dataclasses that are followed, whose fields are searched in a list.
const maxFields = 500

func fieldNamed(c *resolve.Class, name string) *resolve.Field {
	if c.Dataclass != nil && len(c.Dataclass.Fields) <= maxFields {
		if i := slices.IndexFunc(c.Dataclass.Fields, func(f *resolve.Field) bool { return f.Name == name }); i >= 0 {
			return c.Dataclass.Fields[i]
		}
	}
	return nil
}

// prepareField handles an annotation in a class body if it declares a field or
// a C attribute, and reports whether it does.
func (t *tracer) prepareField(c *resolve.Class, s *syntax.AnnAssign) bool {
	name, ok := s.Target.(*syntax.Name)
	if !ok {
		return false
	}
	t.frame.at = s.Span
	if call, ok := s.Value.(*syntax.Call); ok && c.Dataclass != nil && t.pathOf(call.Func) == "dataclasses.field" && !t.frame.python && !t.has(release.ClassAnnotations) {
		t.typeError("'" + name.Text + "' is a field but has no type annotation")
	}
	field := fieldNamed(c, name.Text)
	if field == nil {
		return c.Attr(name.Text) != nil
	}
	t.steps = 0
	t.prepareDefault(field.Default)
	if c.Type == nil && field.Default != nil {
		t.frame.vars[name.Text] = t.evalOnce(field.Default, c.Module, field.Loc.File)
	}
	return true
}

// checkDataclass raises what Python's decorator raises for a class that it refuses.
func (t *tracer) checkDataclass(c *resolve.Class) {
	if c.Dataclass.Unseen || len(c.Dataclass.Fields) > maxFields || t.frame.python && !t.has(release.ClassAnnotations) {
		t.classFor(c).unsure = "the fields of " + quote(c.Name) + " cannot all be seen"
	}
	if c.Type != nil {
		return
	}
	optional := false
	for _, f := range c.Dataclass.Fields {
		if v := t.classFor(c).vars[f.Name]; v != nil && f.Default != nil && !f.InitVar && v.Kind != boundary.Opaque && !v.Unseen && t.unhashable(v) != nil {
			t.raise("ValueError", "mutable default for field "+f.Name+" is not allowed: use default_factory")
		}
		if !f.InInit || f.KwOnly || c.Dataclass.Init == nil {
			continue
		}
		if f.Default != nil || f.Factory != nil {
			optional = true
		} else if optional {
			t.typeError("non-default argument '" + f.Name + "' follows default argument")
		}
	}
}

// hasOption reports whether a dataclass's decorator names the option, whose value is then taken to be unusual.
func (t *tracer) hasOption(c *resolve.Class, option string) bool {
	return c.Dataclass != nil && c.Node != nil && hasDecorator(c.Loc.File, c.Node.Decorators, option+"=") &&
		!hasDecorator(c.Loc.File, c.Node.Decorators, option+"="+map[bool]string{true: "True", false: "False"}[listed(option, "eq repr")])
}

func (t *tracer) fieldDefault(f *resolve.Field, m *resolve.Module) object {
	if f.Owner != nil {
		m = f.Owner.Module
	}
	switch {
	case f.Factory != nil:
		return t.call(t.evalAtTop(f.Factory, m, f.Loc.File), arguments{})
	case f.Default != nil:
		return t.evalOnce(f.Default, m, f.Loc.File)
	}
	return nil
}

// initFields is the body of a generated __init__.
func (t *tracer) initFields(init *resolve.Func) {
	c, vars := init.Class, t.frame.vars
	self := vars[init.Params[0].Name]
	var passedOn arguments
	for _, f := range c.Dataclass.Fields {
		t.frame.file, t.frame.at = f.Loc.File, f.Loc.Span
		v := vars[f.Name]
		if !f.InInit {
			v = t.fieldDefault(f, c.Module)
		}
		switch {
		case f.InitVar:
			passedOn.values = append(passedOn.values, v)
		case v == nil:
		case c.Type != nil:
			t.setField(self, f.Name, t.checkField(init, f, v))
		case c.Dataclass.Frozen:
			t.setInDict(self, f.Name, v)
		default:
			t.setAttr(self, f.Name, v)
		}
	}
	if t.lookUp(c, nil, "__post_init__").owner != nil {
		if c.Type != nil && c.Member("__post_init__") == nil {
			t.stop("whether an inherited `__post_init__` runs is not modelled")
		}
		t.call(t.getAttr(self, "__post_init__"), passedOn)
	}
}

func (t *tracer) checkField(init *resolve.Func, f *resolve.Field, v object) object {
	p := init.Param(f.Name)
	isDefault := f.Default != nil && v == t.defaults[f.Default]
	if isDefault && !t.opts.Quiet {
		t.opts.Quiet = true
		defer func() { t.opts.Quiet = false }()
	}
	if isDefault && f.Type.Kind == resolve.Int && !v.Int.Fits(f.Type.Bits, f.Type.Signed) {
		t.unmodelled()
	}
	return t.coerceFor(&Refusal{Var: f.Var, Param: p, AtBoundary: t.frame.depth == 1 && p != nil}, v, resolve.AnyObject, f.Type)
}

// generatedBy is the dataclass that gives a value its __repr__ or __eq__, or nil.
func (t *tracer) generatedBy(v object, option string) *resolve.Class {
	if v.Class == nil {
		return nil
	}
	for _, c := range t.classFor(v.Class).line {
		if t.classFor(c).vars["__"+option+"__"] != nil {
			break
		}
		if c.Dataclass != nil && !t.hasOption(c, option) {
			return c
		}
	}
	return nil
}

// fieldValues reads the fields that a generated method uses.
func (t *tracer) fieldValues(c *resolve.Class, v object) (names []string, values []object) {
	if text := c.Loc.File.Text(c.Node.Span); strings.Contains(text, "compare=") || strings.Contains(text, "repr=") || len(c.Parents()) > 0 && c.Type == nil {
		t.unmodelled()
	}
	for _, f := range c.Dataclass.Fields {
		switch {
		case f.InitVar:
			continue
		case c.Type != nil:
			values = append(values, t.toPython(t.field(v, f.Var), f.Type))
		default:
			values = append(values, t.getAttr(v, f.Name))
		}
		names = append(names, f.Name)
	}
	return names, values
}

// fromFields is dataclasses.replace, or else asdict of fields that need no copying.
func (t *tracer) fromFields(args arguments, replace bool) object {
	v := t.typed(args.values[0])
	if v.Class == nil || v.Class.Dataclass == nil {
		t.unmodelled()
	}
	fields := arguments{keywords: slices.Clone(args.keywords)}
	for _, f := range v.Class.Dataclass.Fields {
		if f.InitVar || !f.InInit || f.Visibility == resolve.Private && v.Class.Type != nil {
			t.unmodelled()
		}
		if args.keyword(f.Name) == nil {
			t.addKeyword(&fields, f.Name, t.getAttr(v, f.Name))
		}
	}
	if replace {
		return t.call(t.classOf(v), fields)
	}
	for i, k := range fields.keywords {
		if k.Value.Is(boundary.ListType) && len(t.known(k.Value).Items) == 0 {
			fields.keywords[i].Value = boundary.New(boundary.ListType)
		} else if k.Value.Class != nil || k.Value.Kind == boundary.Opaque || k.Value.Kind > boundary.Bytes {
			t.unmodelled()
		}
	}
	return t.newDict(boundary.DictType, fields)
}

func (t *tracer) dataclassRepr(c *resolve.Class, v object) string {
	parts, values := t.fieldValues(c, v)
	for i, value := range values {
		parts[i] += "=" + t.repr(value)
	}
	return v.Class.QualName() + "(" + strings.Join(parts, ", ") + ")"
}
