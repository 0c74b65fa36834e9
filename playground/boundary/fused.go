package boundary

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// A choice is the alternative that a call picks for one fused type.
type choice struct{ fused, alternative *resolve.Type }

type choices []choice

func isFused(f *resolve.Func) bool {
	return slices.ContainsFunc(f.Params, func(p *resolve.Param) bool { return p.Type.Fused() != nil })
}

func (all choices) find(fused *resolve.Type) *choice {
	for i := range all {
		if all[i].fused == fused {
			return &all[i]
		}
	}
	return nil
}

func (all choices) specialise(t *resolve.Type) *resolve.Type {
	fused := t.Fused()
	if fused == nil {
		return t
	}
	alternative := all.find(fused).alternative
	if fused == t {
		return alternative
	}
	holder := *t
	holder.Elem = alternative
	return &holder
}

// cName is the name that Cython makes up for the chosen version of a function.
func (all choices) cName(f *resolve.Func) string {
	name := "__pyx_fuse"
	for _, c := range all {
		name += "_" + strconv.Itoa(slices.Index(c.fused.Items, c.alternative))
	}
	return name + f.Name
}

// dispatch picks each fused type's alternative from the first argument that has that type.
func (c Context) dispatch(f *resolve.Func, call Call) (all choices, culprit *resolve.Param, _ Outcome) {
	args := call.Args
	matched, open := 0, 1
	for i, p := range f.Params {
		fused := p.Type.Fused()
		if fused == nil || all.find(fused) != nil {
			continue
		}
		if all == nil && call.Self != nil && f.Role != resolve.StaticMethod {
			args = append([]*Value{call.Self}, args...)
		}
		if f.Special || slices.ContainsFunc(f.Params[:i], func(q *resolve.Param) bool { return q.Kind == resolve.StarArgs }) {
			return nil, p, unknown("Fused types in such a signature are not modelled.")
		}
		v, problem := c.dispatchArgument(f, i, args, call)
		if v == nil {
			return nil, nil, problem
		}
		alternative, problem := c.choose(p, fused, v)
		switch {
		case !problem.OK():
			return nil, p, problem
		case alternative != nil:
			matched++
		default:
			// A type that matches nothing leaves all its alternatives open.
			alternative, culprit, open = fused.Items[0], p, max(open, len(fused.Items))
		}
		all = append(all, choice{fused, alternative})
	}
	switch {
	case culprit == nil:
		return all, nil, Outcome{}
	case open == 1:
		return nil, culprit, unknown("Dispatch on a fused type with one alternative is not modelled.")
	case matched == 0 && (len(all) == 1 || !c.has(release.FusedMissIsAmbiguous)):
		return nil, culprit, typeError(noSignature)
	}
	return nil, culprit, typeError(ambiguousSignature)
}

const (
	noSignature        = "No matching signature found"
	ambiguousSignature = "Function call with ambiguous argument types"
)

// missOf is the error for one argument that matches no alternative, when the others match.
func (c Context) missOf(f *resolve.Func) Outcome {
	var all choices
	for _, p := range f.Params {
		if fused := p.Type.Fused(); fused != nil && all.find(fused) == nil {
			all = append(all, choice{fused: fused})
		}
	}
	if len(all) > 1 {
		return typeError(ambiguousSignature)
	}
	return typeError(noSignature)
}

// dispatchArgument finds the value that the dispatcher looks at, by its own rough rules.
func (c Context) dispatchArgument(f *resolve.Func, i int, args []*Value, call Call) (*Value, Outcome) {
	p := f.Params[i]
	if i < len(args) {
		return args[i], Outcome{}
	}
	for _, k := range call.Keywords {
		if k.Name == p.Name {
			return k.Value, Outcome{}
		}
	}
	if p.Optional {
		return call.defaultOf(p), Outcome{}
	}
	least := 0
	for _, q := range f.Params {
		if !q.Optional && q.Kind < resolve.KeywordOnly {
			least++
		}
	}
	switch {
	case i < least:
		return nil, typeError("Expected at least " + plural(least, "argument") + ", got " + strconv.Itoa(len(args)))
	case c.has(release.FusedNamesMissingKeyword):
		return nil, typeError("Missing keyword-only argument: '" + p.Name + "'")
	}
	return nil, typeError("Missing keyword-only argument: ''")
}

// A candidate is one alternative, and the parameter's type if that is chosen.
type candidate struct{ alternative, t *resolve.Type }

// choose picks the alternative for one value. It is nil if none matches.
func (c Context) choose(p *resolve.Param, fused *resolve.Type, v *Value) (*resolve.Type, Outcome) {
	if v.Kind == Opaque {
		return nil, unknown(unknownValue)
	}
	candidates := make([]candidate, len(fused.Items))
	for i, alternative := range fused.Items {
		t := choices{{fused, alternative}}.specialise(p.Type)
		if t.Kind == resolve.Unknown || t.Const && t.Kind != resolve.CString || t.Kind == resolve.Pointer || t.Kind == resolve.Fused {
			return nil, unknown("Dispatch to `" + t.Name + "` is not modelled.")
		}
		candidates[i] = candidate{alternative, t}
	}
	orderIsSure := sortCandidates(candidates)
	// The dispatcher tries isinstance, then NumPy's dtype, then any buffer, then object.
	for pass := range 4 {
		var first *resolve.Type
		for _, candidate := range candidates {
			switch c.suits(pass, p, candidate.t, v) {
			case Maybe:
				return nil, unknown("Whether " + v.Brief() + " matches `" + candidate.alternative.Name + "` is not known.")
			case Yes:
				if orderIsSure {
					return candidate.alternative, Outcome{}
				}
				if first != nil {
					return nil, unknown("Several alternatives of `" + fused.Name + "` match, and Cython's choice varies between builds.")
				}
				first = candidate.alternative
			}
		}
		if first != nil {
			return first, Outcome{}
		}
	}
	return nil, Outcome{}
}

func (c Context) suits(pass int, p *resolve.Param, t *resolve.Type, v *Value) Truth {
	isBuffer := t.Kind == resolve.Memoryview || t.Kind == resolve.Buffer
	switch {
	case pass == 0 && !isBuffer && t.Kind != resolve.Object:
		if class := dispatchClass(t); class.Lib != nil {
			return v.Extends(class)
		}
	case pass == 1 && isBuffer && v.Buffer != nil && v.Lib.Extends(NDArrayType):
		kind, size := itemKind(t.Elem)
		if kind == 0 {
			return Maybe
		}
		d := v.Buffer.Dtype
		return TruthOf(kind != 'O' && kind == d.kind && size == d.size && len(t.Axes) == len(v.Buffer.Shape))
	case pass == 2 && isBuffer && v.Kind == None:
		return TruthOf(p.AcceptsNone || !c.has(release.FusedNoneNeedsLeave))
	case pass == 2 && isBuffer:
		view, d := *t, layoutOf(t)
		if view.Cast = false; t.Kind == resolve.Buffer {
			d = demand{}
		}
		if _, result := validate(&view, v, d); result.Status != Unknown {
			return TruthOf(result.OK())
		}
		return Maybe
	case pass == 3:
		return TruthOf(t.Kind == resolve.Object)
	}
	return No
}

// dispatchClass is the class whose instances pick an alternative. Its Lib is nil if there is none.
func dispatchClass(t *resolve.Type) Type {
	switch t.Kind {
	case resolve.Builtin, resolve.Extension:
		return RuntimeType(t)
	case resolve.Int, resolve.Char:
		return Type{Lib: IntType}
	case resolve.Bint:
		return Type{Lib: BoolType}
	case resolve.Float:
		return Type{Lib: FloatType}
	case resolve.Complex:
		return Type{Lib: ComplexType}
	case resolve.CString:
		return Type{Lib: BytesType}
	}
	return Type{}
}

// sortCandidates puts them in the dispatcher's order. Cython's comparison is no
// total order, so the result depends on the steps of Python's sort: it takes the
// opening run, then inserts each other item by bisection. The order is not sure
// if Cython compared two of its own classes by address.
func sortCandidates(list []candidate) (sure bool) {
	sure = len(list) < 64
	less := func(a, b candidate) bool {
		answer := precedes(a.t, b.t)
		sure = sure && answer != Maybe
		return answer == Yes
	}
	if len(list) < 2 {
		return true
	}
	run, descending := 2, less(list[1], list[0])
	for run < len(list) && less(list[run], list[run-1]) == descending {
		run++
	}
	if descending {
		slices.Reverse(list[:run])
	}
	for ; run < len(list); run++ {
		item, low, high := list[run], 0, run
		for low < high {
			if middle := (low + high) / 2; less(item, list[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(list[low+1:run+1], list[low:run])
		list[low] = item
	}
	return sure
}

// precedes is the compiler's "less than" for two types.
func precedes(a, b *resolve.Type) Truth {
	rankA, signA := rankOf(a)
	rankB, signB := rankOf(b)
	switch {
	case a.Typedef != nil:
		if b.Typedef != nil {
			return No
		}
		return Maybe
	case a.Kind == resolve.Complex:
		return TruthOf(b.Kind == resolve.Complex && b.Typedef == nil && rankA > rankB)
	case rankA > 0:
		return TruthOf(rankB == 0 || rankA > rankB && signA >= signB)
	case a.IsPython() && a.Kind != resolve.Buffer, a.Kind == b.Kind && b.Typedef == nil && a.Kind != resolve.Struct:
		return No
	}
	return Maybe
}

// rankOf orders the C numbers as the compiler does, from 1; any other type has
// rank 0. The sign is 0 for unsigned, 1 by default and 2 if spelled out.
func rankOf(t *resolve.Type) (rank, sign int) {
	name := t.Underlying().Name
	switch t.Kind {
	case resolve.Float:
		return 50 + int(t.Bits), 1
	case resolve.Complex:
		return 51 + int(t.Bits/2), 1
	case resolve.Bint:
		return 20, 1
	case resolve.Char:
		return 25, 0
	case resolve.Int:
	default:
		return 0, 0
	}
	switch {
	case name == "size_t":
		return 35, 0
	case name == "ptrdiff_t":
		return 37, 2
	case strings.HasSuffix(name, "_t"):
		return 35, 2
	case strings.HasPrefix(name, "signed"):
		sign = 2
	case !strings.HasPrefix(name, "unsigned"):
		sign = 1
	}
	switch {
	case strings.HasSuffix(name, "char"):
		return 1, sign
	case strings.HasSuffix(name, "short"):
		return 10, sign
	}
	return 20 + 10*strings.Count(name, "long"), sign
}
