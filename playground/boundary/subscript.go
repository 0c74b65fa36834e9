package boundary

import (
	"slices"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

var ssize = cIntegerOf(resolve.BasicType("Py_ssize_t"))

// isSequenceIndex reports whether a parameter is the C integer of __getitem__ or
// its kin, which arrives as a Py_ssize_t and is then cast.
func isSequenceIndex(p *resolve.Param) bool {
	if p == nil || !p.Func.Special || len(p.Func.Params) < 2 || p != p.Func.Params[1] {
		return false
	}
	f, kind := p.Func, p.Type.Kind
	return f.Module.Release.Has(release.IndexIsCast) && (kind == resolve.Int || kind == resolve.Bint || kind == resolve.Char) &&
		(f.Name == "__getitem__" || f.Name == "__setitem__" || f.Name == "__delitem__")
}

func (c Context) toSequenceIndex(p *resolve.Param, v *Value) Outcome {
	result := c.asCInteger(ssize, v)
	class := p.Func.Class
	isMarked := slices.ContainsFunc(class.Node.Decorators, func(d syntax.Decorator) bool {
		return strings.Contains(class.Loc.File.Text(d.Span), "collection_type")
	})
	switch t := p.Type; {
	case isMarked && (!result.OK() || result.Value.Int.Sign() < 0):
		return unknown("CPython checks and adjusts the index of a declared sequence itself, which is not modelled.")
	case !result.OK():
	case t.Kind == resolve.Bint:
		return converts(NewBool(result.Value.Int.Wrap(32, true).Sign() != 0))
	case t.Kind == resolve.Char || t.Bits == 0 || t.Bits > 64 || cIntegerOf(t).declaredOnly && !result.Value.Int.Fits(7, false):
		return unknown("How an index is cast to `" + t.Name + "` is not modelled.")
	default:
		return converts(NewInt(result.Value.Int.Wrap(t.Bits, t.Signed)))
	}
	return result
}

func sequenceIndexSummary(t *resolve.Type) report.Verdict {
	s := integerSummary(ssize)
	if t.Bits < ssize.bits || !t.Signed {
		s.Converts += "; a number that does not fit `" + t.Name + "` wraps round, with no error"
	}
	return s
}
