package boundary

import "math"

// This file is CPython's number protocol: the functions that Cython's
// conversions call, and the slots that those call in turn.

const unknownValue = "The value's type is not known."

// callSpecial calls the user's method for a slot. It reports false if the
// value's class certainly has none.
func (c Context) callSpecial(v *Value, name string) (Outcome, bool) {
	if v.Kind == Opaque {
		return unknown(unknownValue), true
	}
	method, sure := v.special(name)
	switch {
	case !sure:
		return unknown("Whether `" + v.ShortName() + "` has `" + name + "` cannot be seen."), true
	case method == nil:
		return Outcome{}, false
	case c.Run == nil:
		return unknown("It depends on what `" + method.QualName() + "` returns."), true
	}
	result := c.Run(method, v)
	if result.OK() && (result.Value == nil || result.Value.Kind == Opaque) {
		return unknown("It depends on what `" + method.QualName() + "` returns."), true
	}
	return result, true
}

// lacks reports whether the value's class certainly defines none of the methods.
func (t Type) lacks(names ...string) bool {
	for _, name := range names {
		if method, sure := t.special(name); method != nil || !sure {
			return false
		}
	}
	return true
}

func (v *Value) isInt() bool { return v.Kind == Int || v.Kind == Bool }

// holdsInt reports whether the content is in Int, rather than in Real.
func (v *Value) holdsInt() bool {
	return v.isInt() || v.Lib.Dtype != nil && v.Lib.Dtype.isWhole()
}

// isReal reports whether the library class has both __int__ and __float__.
func (v *Value) isReal() bool {
	return v.isInt() || v.Kind == Float || v.Kind == Number || v.Lib.Dtype != nil
}

// plainInt is an int's content as an exact int.
func plainInt(v *Value) *Value {
	if v.Is(IntType) {
		return v
	}
	n := NewInt(v.Int)
	n.Vague = v.Vague
	return n
}

func plainFloat(v *Value) *Value {
	f := NewFloat(v.Real)
	f.Vague = v.Vague
	return f
}

func expectInt(result Outcome, method string) Outcome {
	switch {
	case !result.OK():
		return result
	case !result.Value.isInt():
		return typeError(method + " returned non-int (type " + result.Value.TypeName() + ")")
	}
	return converts(plainInt(result.Value))
}

// onlyItem is what an array gives to int() and float().
func onlyItem(v *Value) Outcome {
	switch {
	case v.Buffer == nil:
	case len(v.Buffer.Shape) > 0:
		return typeError("only 0-dimensional arrays can be converted to Python scalars")
	case len(v.Items) == 1 && v.Buffer.Dtype.kind != 'c':
		return passes(v.Items[0])
	}
	return unknown("The array's content is not known.")
}

// slotInt is nb_int, and whether the class has it.
func (c Context) slotInt(v *Value) (Outcome, bool) {
	if result, found := c.callSpecial(v, "__int__"); found {
		return expectInt(result, "__int__"), true
	}
	if v.Lib.Extends(NDArrayType) {
		item := onlyItem(v)
		if !item.OK() {
			return item, true
		}
		v = item.Value
	}
	switch {
	case !v.isReal():
		return Outcome{}, false
	case v.holdsInt():
		return converts(plainInt(v)), true
	case v.Vague:
		return unknown("The number is not known, and may not be finite."), true
	case math.IsNaN(v.Real):
		return raises("ValueError", "cannot convert float NaN to integer"), true
	case math.IsInf(v.Real, 0):
		return raises("OverflowError", "cannot convert float infinity to integer"), true
	}
	return converts(NewInt(truncate(v.Real))), true
}

// slotIndex is nb_index, and whether the class has it.
func (c Context) slotIndex(v *Value) (Outcome, bool) {
	if v.isInt() {
		return converts(plainInt(v)), true
	}
	if result, found := c.callSpecial(v, "__index__"); found {
		return expectInt(result, "__index__"), true
	}
	if v.Lib.Extends(NDArrayType) {
		if v.Buffer != nil && (len(v.Buffer.Shape) > 0 || !v.Buffer.Dtype.isInteger()) {
			return typeError("only integer scalar arrays can be converted to a scalar index"), true
		}
		return c.slotInt(v)
	}
	if d := v.Lib.Dtype; d != nil && d.isInteger() {
		return converts(plainInt(v)), true
	}
	return Outcome{}, false
}

// slotFloat is nb_float or, failing that, nb_index, and whether the class has either.
func (c Context) slotFloat(v *Value) (Outcome, bool) {
	if result, found := c.callSpecial(v, "__float__"); found {
		switch {
		case !result.OK():
			return result, true
		case result.Value.Kind != Float:
			return typeError(v.TypeName() + ".__float__ returned non-float (type " + result.Value.TypeName() + ")"), true
		}
		return converts(plainFloat(result.Value)), true
	}
	if !v.isReal() {
		item, found := Outcome{}, true
		if v.Lib.Extends(NDArrayType) {
			item = onlyItem(v)
		} else {
			item, found = c.slotIndex(v)
		}
		if !found || !item.OK() {
			return item, found
		}
		v = item.Value
	}
	if !v.holdsInt() {
		return converts(plainFloat(v)), true
	}
	if v.Vague {
		// An int that nothing else is known of is taken to have under 309 digits.
		return converts(Some(FloatType)), true
	}
	if f := v.Int.Float(); !math.IsInf(f, 0) {
		return converts(NewFloat(f)), true
	}
	return raises("OverflowError", "int too large to convert to float"), true
}

// asIndex is PyNumber_Index.
func (c Context) asIndex(v *Value) Outcome {
	if result, found := c.slotIndex(v); found {
		return result
	}
	return typeError("'" + v.TypeName() + "' object cannot be interpreted as an integer")
}

// asDouble is PyFloat_AsDouble.
func (c Context) asDouble(v *Value) Outcome {
	if v.Kind == Float {
		return converts(plainFloat(v))
	}
	if result, found := c.slotFloat(v); found {
		return result
	}
	return typeError("must be real number, not " + v.TypeName())
}

// asComplex is PyComplex_AsCComplex.
func (c Context) asComplex(v *Value) Outcome {
	if v.Kind != Complex {
		result, found := c.callSpecial(v, "__complex__")
		switch {
		case found && !result.OK():
			return result
		case found && result.Value.Kind != Complex:
			return typeError("__complex__ returned non-complex (type " + result.Value.TypeName() + ")")
		case !found && (v.Lib.Dtype == nil || v.Lib.Dtype.kind != 'c'):
			if result = c.asDouble(v); !result.OK() {
				return result
			}
			v = result.Value
		case found:
			v = result.Value
		}
	}
	z := NewComplex(v.Real, v.Imag)
	z.Vague = v.Vague
	return converts(z)
}

// asPythonNumber is int(v) or float(v), and whether PyNumber_Check lets v be tried.
func (c Context) asPythonNumber(v *Value, target *LibType) (Outcome, bool) {
	refusal := "float() argument must be a string or a real number, not '"
	var result Outcome
	var found bool
	if target == FloatType {
		result, found = c.slotFloat(v)
	} else {
		refusal = "int() argument must be a string, a bytes-like object or a real number, not '"
		if result, found = c.slotInt(v); !found {
			result, found = c.slotIndex(v)
		}
	}
	switch {
	case found:
		return result, true
	case v.Kind != Complex && v.lacks("__int__", "__float__"):
		return Outcome{}, false
	case v.Kind != Complex && v.Kind != Object || !v.lacks("__trunc__"):
		return unknown("How `" + v.ShortName() + "` becomes a number is not modelled."), true
	}
	return typeError(refusal + v.TypeName() + "'"), true
}

// Truth is bool(v). The outcome's value is True, False, or a Vague bool.
func (c Context) Truth(v *Value) Outcome {
	if v.Kind == Bool {
		return passes(v)
	}
	if result, found := c.callSpecial(v, "__bool__"); found {
		switch {
		case !result.OK():
			return result
		case result.Value.Kind == Bool:
			return converts(result.Value)
		case v.Class.Type == nil && v.Class.Parent() == nil && len(v.Class.Parents()) == 0:
			return typeError("__bool__ should return bool, returned " + result.Value.TypeName())
		}
		return unknown("`__bool__` does not return a bool.")
	}
	if !v.isReal() && v.Kind != Complex {
		if result, found := c.callSpecial(v, "__len__"); found {
			if !result.OK() {
				return result
			}
			if v = result.Value; !v.isInt() || v.Int.Sign() < 0 || !v.Int.Fits(64, true) {
				return unknown("`__len__` does not return a length.")
			}
		}
	}
	return libraryTruth(v)
}

func libraryTruth(v *Value) Outcome {
	if v.Lib.Extends(NDArrayType) {
		switch {
		case v.Buffer == nil:
			return unknown("The array's size is not known.")
		case v.Buffer.size() == 0:
			return raises("ValueError", "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.")
		case v.Buffer.size() > 1:
			return raises("ValueError", "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
		case len(v.Items) == 0:
			return converts(Some(BoolType))
		}
		v = v.Items[0]
	}
	sized := v.Lib.has(iterable) && v.Kind != ClassObject
	switch {
	case v.Kind == None:
		return converts(False)
	case !sized && (v.Kind == Object || v.Kind == ClassObject):
		return converts(True)
	case v.Kind == Array && v.Buffer != nil && len(v.Buffer.Shape) > 0:
		return converts(NewBool(v.Buffer.Shape[0] > 0))
	case v.Vague || v.Kind == Array || v.Kind == Object && v.Lib.has(isEnum):
		return converts(Some(BoolType))
	}
	return converts(NewBool(v.Int.Sign() != 0 || v.Real != 0 || v.Imag != 0 || v.Text != "" || len(v.Items) > 0))
}
