package stub

import (
	"slices"
	"strconv"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A signature is a callable as the stub declares it.
type signature struct {
	scope
	f       *resolve.Func
	params  []parameter
	returns *hint
	async   bool
}

type parameter struct {
	*resolve.Param
	name string
	kind resolve.ParamKind
	hint *hint
	// translated is set if the hint comes from a C type, not from an annotation.
	translated bool
	// padded is set if Python passes None for it when a caller gives nothing.
	padded bool
}

func (p *parameter) optional() bool { return p.Optional || p.padded }

func signatureOf(f *resolve.Func) signature {
	sig := signature{scope: scopeOf(f), f: f, params: make([]parameter, len(f.Params))}
	variables := sig.typeVariables()
	comments := sig.typeComments()
	byPosition := takesOneByPosition(f) || f.Special && f.Role == resolve.Method && !inWords(" __init__ __cinit__ __call__ ", f.Name)
	for i, p := range f.Params {
		param := parameter{Param: p, name: p.Name, kind: p.Kind}
		param.hint, param.translated = sig.paramHint(p, variables, comments.param(i))
		if param.name == "" {
			param.name = "arg" + strconv.Itoa(i)
		}
		if isKeyword(param.name) {
			param.name += "_"
		}
		if byPosition && p.Kind == resolve.Ordinary && (!f.Special || len(f.Params) > 1) {
			param.kind = resolve.PositionalOnly
		}
		param.padded = f.Special && i == 2 && !p.Optional && inWords(" __pow__ __rpow__ __get__ ", f.Name)
		sig.params[i] = param
	}
	sig.returns = sig.returnHint(variables, comments.returns)
	if sig.async = f.Node != nil && f.Node.Async; sig.async && resolve.Yields(f.Node.Body) {
		// In a stub, `async def` would promise a coroutine that returns the generator.
		sig.async = false
		if sig.returns == nil {
			sig.returns = library("collections.abc.AsyncGenerator", incompleteHint, incompleteHint)
		}
	}
	return sig
}

// takesOneByPosition reports a function that Cython compiles to take no keyword.
func takesOneByPosition(f *resolve.Func) bool {
	if f.Directives.AlwaysAllowKeywords || f.Node == nil || f.Special || f.Role > resolve.StaticMethod {
		return false
	}
	params := f.Params
	if len(params) > 0 && params[0].Self && f.Class.Type != nil && f.Role == resolve.Method {
		params = params[1:]
	} else if f.Class != nil {
		return false
	}
	return len(params) == 1 && params[0].Kind == resolve.Ordinary && !params[0].Optional
}

// typeVariables lists the fused types that tie the result to an argument.
func (sig *signature) typeVariables() []*resolve.Type {
	result := sig.f.Returns.Type
	if result == nil || result.Kind != resolve.Fused || sig.f.Returns.Annotation != nil ||
		sig.pythonType(result, outward).form != union {
		return nil
	}
	if slices.ContainsFunc(sig.f.Params, func(p *resolve.Param) bool { return p.Type == result && p.Annotation == nil }) {
		return []*resolve.Type{result}
	}
	return nil
}

// hasCType reports whether something other than an annotation gave v its type.
func hasCType(v *resolve.Var) bool {
	return v.Type != nil && (v.Reason == resolve.FromCType || v.Reason == resolve.FromPxd || v.Reason == resolve.FromDecorator)
}

// variableHint prefers the annotation, unless it is no type and there is a C type.
func (s scope) variableHint(v *resolve.Var, way flow, variables []*resolve.Type) (h *hint, translated bool) {
	if v.Annotation != nil {
		if v.Loc.File != nil {
			s.file = v.Loc.File
		}
		if h = s.annotation(v.Annotation, way); h != incompleteHint || !hasCType(v) {
			return h, false
		}
	}
	if !hasCType(v) {
		return nil, false
	}
	return (&translation{scope: s, way: way, variables: variables}).of(v.Type), true
}

func (s scope) paramHint(p *resolve.Param, variables []*resolve.Type, comment *hint) (h *hint, translated bool) {
	if p.Self && p.Annotation == nil {
		return nil, false
	}
	v := p.Variable()
	h, translated = s.variableHint(v, inward, variables)
	switch {
	case comment != nil && v.Annotation == nil:
		h, translated = comment, false
	case h == nil && p.Node != nil && p.Node.Type != nil && p.Node.Type.Name == "object":
		return objectHint, true
	case h == nil:
		return nil, false
	}
	if len(h.args) == 1 && (h.path == "dataclasses.InitVar" || special(h.path) == "Final") {
		h = h.args[0]
	}
	if syntax.IsNone(v.Default) || p.Node != nil && p.Node.None == syntax.OrNone {
		h = s.orNone(h)
	}
	return h, translated
}

// orNone widens a hint that would refuse the None that is its default.
func (s scope) orNone(h *hint) *hint {
	c := checker{scope: s}
	if h.alias != nil && c.assignable(noneValue, h) != No || h.alias == nil && c.assignable(noneValue, h) == Yes {
		return h
	}
	return unionOf(h, noneHint)
}

func (sig *signature) returnHint(variables []*resolve.Type, comment *hint) *hint {
	f := sig.f
	if f.Name == "__init__" || f.Name == "__cinit__" {
		return noneHint
	}
	if f.Node != nil && f.Node.Returns != nil {
		if h := sig.annotation(f.Node.Returns, outward); h != incompleteHint || !hasCType(&f.Returns) {
			return h
		}
	}
	if comment != nil {
		return comment
	}
	if hasCType(&f.Returns) && f.Returns.Type.Kind != resolve.Object {
		return (&translation{scope: sig.scope, way: outward, variables: variables}).of(f.Returns.Type)
	}
	if f.Node != nil && f.Node.ReturnType != nil && f.Node.ReturnType.Name == "object" {
		return objectHint
	}
	if f.Role == resolve.Setter || f.Role == resolve.Deleter {
		return noneHint
	}
	if f.Class == nil {
		return nil
	}
	return protocolResult(f.Name)
}

// protocolResult is what Python demands of a special method, or nil.
func protocolResult(name string) *hint {
	switch name {
	case "__len__", "__hash__", "__int__", "__index__":
		return intHint
	case "__bool__", "__nonzero__", "__contains__":
		return boolHint
	case "__str__", "__repr__", "__format__":
		return strHint
	case "__bytes__":
		return bytesHint
	case "__float__":
		return floatHint
	case "__complex__":
		return complexHint
	case "__setitem__", "__delitem__", "__setattr__", "__delattr__", "__del__", "__set__", "__delete__", "__post_init__":
		return noneHint
	}
	return nil
}
