package trace

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// loadItem is base[index] in compiled code, for a result of the static type.
func (t *tracer) loadItem(base, index operand, typ *resolve.Type) object {
	switch {
	case isArrayType(base.typ) && base.typ.Kind != resolve.Extension && index.Lib != boundary.SliceType:
		at := t.bufferIndex(base, index)
		if len(base.Items) == 0 || t.writtenArray != nil && t.writtenArray != base.object {
			t.stop("the content of the array is not known")
		}
		return t.coerce(base.Items[at], resolve.AnyObject, typ, nil)
	case base.typ.Kind == resolve.Array || base.typ.Kind == resolve.CTuple:
		return base.Items[t.cIndex(base.object, index)]
	case !base.typ.IsPython():
		t.unmodelled()
	case !t.frame.python && isDisplay(base.node) && slices.ContainsFunc(base.Items, isReal):
		// Cython may make it a C tuple or array, whose type spans all its items.
		t.unmodelled()
	}
	t.checkTypedIndex(base, index)
	if slice, ok := index.node.(*syntax.Slice); ok && slice.Step == nil && !t.frame.python && base.typ.Kind != resolve.Builtin &&
		isPlain(base.object) && (base.Kind < boundary.Str || base.Kind > boundary.Tuple && base.Kind != boundary.Dict) && !t.overrides(base.object, "__getitem__") {
		t.typeError("'" + base.TypeName() + "' object is unsliceable")
	}
	return t.trusted(t.getItem(base.object, t.python(index)), typ)
}

func (t *tracer) storeItem(base, index, o operand) {
	switch {
	case isArrayType(base.typ) && base.typ.Kind != resolve.Extension && index.Lib != boundary.SliceType:
		v := t.coerce(o.object, o.typ, base.typ.Elem, nil)
		at := t.bufferIndex(base, index)
		// Other arrays may share its memory, so from here on only this one is known.
		t.touch(base.object)
		if t.writtenArray != nil && t.writtenArray != base.object {
			base.Items = nil
		}
		if t.writtenArray = base.object; len(base.Items) > 0 {
			base.Items[at] = v
		}
	case base.typ.Kind == resolve.Array:
		v, at := t.coerce(o.object, o.typ, base.typ.Elem, nil), t.cIndex(base.object, index)
		t.touch(base.object)
		base.Items[at] = v
	case !base.typ.IsPython() || isTextType(base.typ):
		t.unmodelled()
	case base.object == none && base.typ.Kind == resolve.Builtin && listed(base.typ.Name, "list dict tuple"):
		t.typeError("'NoneType' object is not subscriptable")
	default:
		t.checkTypedIndex(base, index)
		t.setItem(base.object, t.python(index), t.python(o))
	}
}

// checkTypedIndex stops where Cython's own indexing would not do as Python's does.
func (t *tracer) checkTypedIndex(base, index operand) {
	if index.typ.Kind == resolve.Bint && !isSequence(base.object) {
		// Some releases pass it as an int.
		t.unmodelled()
	}
	if t.frame.python || base.Kind == boundary.Dict {
		return
	}
	n, d := len(base.Items)+len(base.Text), t.frame.directives
	inC := isCInteger(index.typ) || isDoubtful(index.typ)
	inRange := index.Kind == boundary.Int && index.Int.Sign() >= 0 && index.Int.Cmp(boundary.Small(int64(n))) < 0 && utf8.RuneCountInString(base.Text) == len(base.Text)
	switch {
	case isTextType(base.typ) && (base.object == none || !isBuiltin(base.typ, "str") && !inRange),
		isArrayType(base.typ) && base.object == none,
		inC && !index.Int.Fits(64, true),
		!inRange && base.object != none && index.Kind == boundary.Int && (!d.BoundsCheck || !d.Wraparound),
		index.Lib == boundary.SliceType && !d.Wraparound,
		base.typ == displayType && !inRange && index.Lib != boundary.SliceType:
		t.unmodelled()
	case base.Class != nil && index.Kind == boundary.Int && index.Int.Sign() < 0 && t.overrides(base.object, "__len__") && t.overrides(base.object, "__getitem__ __setitem__"):
		// Some releases go through the sequence slot, which adds the length first.
		t.unmodelled()
	}
}

// cIndex is a position in a C array or tuple, which nothing checks.
func (t *tracer) cIndex(array object, index operand) int {
	if t.known(index.object).Kind != boundary.Int || !index.Int.Fits(31, false) || smallOf(index.object) >= len(t.known(array).Items) {
		t.unmodelled()
	}
	return smallOf(index.object)
}

// bufferIndex checks the indices of a typed buffer, and gives the last one's position.
func (t *tracer) bufferIndex(base, index operand) (at int) {
	indices := []object{index.object}
	if index.typ == displayType {
		indices = index.Items
	}
	if len(indices) != len(base.typ.Axes) || base.Buffer == nil && (base.object != none || t.frame.directives.NoneCheck || base.typ.Kind == resolve.Buffer) {
		t.unmodelled()
	}
	failed, d := -1, t.frame.directives
	for axis, i := range indices {
		if t.known(i).Kind != boundary.Int || !i.Int.Fits(32, true) || base.typ.Kind == resolve.Buffer && !isCInteger(index.typ) && index.typ != displayType {
			t.unmodelled()
		}
		length := 0
		if base.Buffer != nil {
			length = base.Buffer.Shape[axis]
		}
		if at = smallOf(i); at < 0 && d.Wraparound {
			at += length
		}
		if at < 0 || at >= length {
			failed = axis
		}
	}
	if failed >= 0 && !d.BoundsCheck {
		t.stop(t.code() + " is out of bounds, and `boundscheck` is off")
	} else if failed >= 0 {
		t.raise("IndexError", "Out of bounds on buffer access (axis "+strconv.Itoa(failed)+")")
	}
	return at
}

// withContent carries an array's known items over to the typed view of it.
func withContent(view, source object) object {
	if view != nil && view != source && view.Kind == boundary.Array && source.Kind == boundary.Array {
		view.Items = source.Items
	}
	return view
}
