package trace

import (
	"slices"
	"strconv"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (t *tracer) execVarDecl(s *syntax.VarDecl) {
	if t.frame.scope == nil && (t.frame.class != nil || s.Visibility == syntax.Extern) {
		return
	}
	for _, v := range s.Vars {
		if v.Value != nil {
			t.execAssign([]syntax.Expr{&syntax.Name{Span: v.Name.Span, Text: v.Name.Text}}, v.Value)
		}
	}
}

func (t *tracer) execAssign(targets []syntax.Expr, e syntax.Expr) {
	if call, ok := e.(*syntax.Call); ok && t.pathOf(call.Func) == "cython.declare" {
		if len(call.Args) < 2 || call.Args[1].Name.Text != "" && call.Args[1].Name.Text != "value" {
			return
		}
		e = call.Args[1].Value
	}
	if t.frame.scope == nil && t.frame.guards == 0 {
		t.checkSubscripts(e)
	}
	parts, unpacks := displayItems(targets[0])
	if values, ok := displayItems(e); ok && unpacks && len(targets) == 1 && len(values) == len(parts) && !hasStarred(values) && !hasStarred(parts) {
		// Cython assigns these in parallel, and builds no tuple.
		operands := make([]operand, len(values))
		for i, value := range values {
			h := t.catch(func() { operands[i] = t.operand(value) })
			// An earlier value may be converted first, and raise instead.
			if h != nil && slices.ContainsFunc(parts[:i], func(part syntax.Expr) bool { return t.typeOf(part) != resolve.AnyObject }) {
				t.unmodelled()
			} else if h != nil {
				panic(h)
			}
		}
		for i, part := range parts {
			t.assign(part, operands[i])
		}
		return
	}
	o := t.operand(e)
	for _, target := range targets {
		t.assign(target, o)
	}
}

func isStarred(e syntax.Expr) bool {
	_, starred := e.(*syntax.Starred)
	return starred
}

func hasStarred(items []syntax.Expr) bool { return slices.ContainsFunc(items, isStarred) }

func (t *tracer) assign(target syntax.Expr, o operand) {
	if parts, ok := displayItems(target); ok {
		t.unpack(parts, o)
		return
	}
	if _, isText := o.node.(*syntax.String); isText || isNumberLiteral(o.node) {
		t.literalAs(&o, t.typeOf(target))
	}
	switch target := target.(type) {
	case *syntax.Name:
		t.store(target.Text, o.object, o.typ)
	case *syntax.Attribute:
		t.storeAttribute(target, t.operand(target.X), o)
	case *syntax.Subscript:
		t.storeItem(t.operand(target.X), t.operand(target.Index), o)
	default:
		t.unmodelled()
	}
}

func (t *tracer) unpack(targets []syntax.Expr, o operand) {
	star := slices.IndexFunc(targets, isStarred)
	if star >= 0 && len(o.typ.Items) > 0 || isDoubtful(o.typ) && mayBeC(o.object) {
		t.unmodelled()
	}
	source := o.object
	if o.typ.Kind != resolve.CTuple {
		source = t.toPython(source, o.typ)
	}
	if t.frame.python && !t.iterable(source) {
		t.unmodelled()
	}
	var items []object
	t.iterate(source, func(item object) bool {
		items = append(items, item)
		return len(items) <= len(targets) || star >= 0
	})
	if star >= 0 {
		end := len(items) - (len(targets) - 1 - star)
		if end < star {
			t.unmodelled()
		}
		rest := boundary.NewItems(boundary.ListType, slices.Clone(items[star:end])...)
		items = slices.Concat(items[:star], []object{rest}, items[end:])
		targets = slices.Clone(targets)
		targets[star] = targets[star].(*syntax.Starred).X
	}
	switch {
	case len(items) == len(targets):
	case t.frame.python:
		t.unmodelled()
	case len(items) > len(targets):
		t.raise("ValueError", "too many values to unpack (expected "+strconv.Itoa(len(targets))+")")
	default:
		t.raise("ValueError", "need more than "+counted(len(items), "value")+" to unpack")
	}
	for i, target := range targets {
		typ := itemType(o.typ, i)
		if o.typ.Kind == resolve.CTuple {
			t.assign(target, operand{object: items[i], typ: typ})
		} else {
			t.assignItem(target, items[i], typ)
		}
	}
}

// assignItem assigns an object that came out of a container whose items have the static type.
func (t *tracer) assignItem(target syntax.Expr, item object, typ *resolve.Type) {
	t.assign(target, operand{object: t.trusted(item, typ), typ: typ})
}

// trusted checks an item against the type that its container declares.
func (t *tracer) trusted(item object, typ *resolve.Type) object {
	if typ.Kind == resolve.Object {
		return item
	}
	return t.coerce(item, resolve.AnyObject, typ, nil)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func (t *tracer) execAugAssign(s *syntax.AugAssign) {
	update := func(current object) operand {
		left := operand{current, t.typeOf(s.Target), s.Target}
		right := t.after(left, s.Value)
		typ := t.binaryType(s.Op, left.typ, right.typ, s.Value)
		t.frame.at = s.Span
		if (isCNumber(left.typ) || !t.frame.python && left.Kind == boundary.Float) && isSequence(right.object) {
			// Whether a C number is repeated into, or refuses, a sequence varies.
			t.unmodelled()
		}
		return operand{object: t.binary(s.Op+"=", left, right, typ), typ: typ}
	}
	switch target := s.Target.(type) {
	case *syntax.Attribute:
		owner := t.operand(target.X)
		t.storeAttribute(target, owner, update(t.loadAttribute(target, owner)))
	case *syntax.Subscript:
		base, index := t.operand(target.X), t.operand(target.Index)
		if isArrayType(base.typ) && !listed(s.Op, "+ - *") {
			t.unmodelled()
		}
		t.storeItem(base, index, update(t.loadItem(base, index, t.typeOf(target))))
	default:
		t.assign(target, update(t.eval(target)))
	}
}
