package stub

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/syntax"
)

// A slot is one place for a hint, as both stubs fill it.
type slot struct {
	subject      string
	ours, theirs syntax.Expr
	at           syntax.Span
	// supplied is set if the source has no annotation there, so that its hint is one translation among several.
	supplied bool
	// optional is set if None is the default, and takesNone if None gets in.
	optional, takesNone bool
}

func (c *comparison) hints(ours *reading, s slot) {
	orNone := s.optional || s.supplied && s.takesNone
	a, b := ours.meaning(s.ours, s.supplied, orNone), c.theirs.meaning(s.theirs, s.supplied, orNone)
	unsaid := func(meaning string) bool { return meaning == "Any" || meaning == "Any|None" }
	switch {
	case a == b:
	case unsaid(a) && (!c.exact || s.theirs == nil) && (s.ours == nil || s.supplied || ours.head(s.ours) == "Incomplete"):
		// The existing stub knows more than the source says.
	case s.supplied && !c.exact && (s.theirs == nil || strings.Contains(b, "Any")):
	case s.supplied && !c.exact && (!strings.Contains(a, "[") || strings.Contains(a, "Any")) && bare(a) == bare(b):
		// The existing stub knows the items of what the source only calls a list.
	case s.theirs == nil:
		c.contrast(s.at, s.subject, "has no hint", "is "+ours.spelled(s.ours))
	case s.ours == nil:
		c.contrast(s.theirs.Range(), s.subject, "is "+c.theirs.spelled(s.theirs), "has no hint")
	default:
		c.contrast(s.theirs.Range(), s.subject, "is "+c.theirs.spelled(s.theirs), ours.spelled(s.ours))
	}
}

// bare is a hint's meaning without type arguments.
func bare(meaning string) string {
	var out []byte
	depth := 0
	for _, b := range []byte(meaning) {
		switch {
		case b == '[':
			depth++
		case b == ']':
			depth--
		case depth == 0:
			out = append(out, b)
		}
	}
	return string(out)
}

func isEllipsis(e syntax.Expr) bool {
	c, ok := e.(*syntax.Const)
	return ok && c.Kind == syntax.Ellipsis
}

// sameValue gives the benefit of the doubt to "...", and to a name beside its possible value.
func (c *comparison) sameValue(r *reading, ours, theirs syntax.Expr) bool {
	a, b := r.valueOf(ours), c.theirs.valueOf(theirs)
	_, ourCall := ours.(*syntax.Call)
	_, theirCall := theirs.(*syntax.Call)
	computed := func(e syntax.Expr) bool {
		_, operation := e.(*syntax.Binary)
		return operation || dotted(e) != ""
	}
	return a == b || isEllipsis(ours) || isEllipsis(theirs) || ourCall || theirCall ||
		computed(ours) != computed(theirs) || inWords(" False0 0False True1 1True ", a+b)
}

func (c *comparison) defaults(r *reading, subject string, ours, theirs syntax.Expr, at syntax.Span) {
	switch {
	case ours == nil && theirs == nil:
	case ours == nil:
		c.contrast(theirs.Range(), subject, "has a default", "none")
	case theirs == nil:
		c.contrast(at, subject, "has no default", "has one")
	case !c.sameValue(r, ours, theirs):
		c.contrast(theirs.Range(), subject, "defaults to "+c.theirs.spelled(theirs), "to "+r.spelled(ours))
	}
}

// fieldValue is the default that a dataclass field's value gives, or nil.
func (r *reading) fieldValue(e syntax.Expr) syntax.Expr {
	call, ok := e.(*syntax.Call)
	if !ok || r.head(call) != "field" {
		return e
	}
	for _, arg := range call.Args {
		switch arg.Name.Text {
		case "default":
			return arg.Value
		case "default_factory":
			return e
		}
	}
	return nil
}

// attributes compares variables, attributes and properties, in any mix.
func (c *comparison) attributes(ours, theirs *entry, a *anchor) {
	subject := code(ours.name)
	s := slot{subject: subject, ours: ours.annotation, theirs: theirs.annotation, at: theirs.at, supplied: true}
	ourDoc, theirDoc := ours.doc, theirs.doc
	if ours.funcs != nil {
		s.ours, ourDoc = ours.funcs[0].Returns, syntax.Docstring(ours.funcs[0].Body)
	}
	if theirs.funcs != nil {
		s.theirs, theirDoc = theirs.funcs[0].Returns, syntax.Docstring(theirs.funcs[0].Body)
	}
	if a != nil {
		s.supplied = a.member.annotation == nil && (a.sig == nil || a.sig.f.Node.Returns == nil)
		s.takesNone = a.member.attr != nil && a.member.attr.Type.CanBeNone()
		s.optional = syntax.IsNone(c.ours.fieldValue(ours.value))
	}
	ourAlias, theirAlias := c.ours.aliasOf(ours.name), c.theirs.aliasOf(theirs.name)
	inDataclass := ours.owner != nil && s.ours != nil && c.ours.head(s.ours) != "ClassVar" && ours.funcs == nil && theirs.funcs == nil &&
		c.ours.decorated(ours.owner.class.Decorators, "dataclass") && c.theirs.decorated(theirs.owner.class.Decorators, "dataclass")
	switch {
	case ours.name == "__all__":
		c.exportLists(ours, theirs)
		return
	case ourAlias != nil && theirAlias != nil:
		s.ours, s.theirs, s.supplied = ourAlias, theirAlias, false
	case inDataclass:
		c.defaults(c.ours, subject, c.ours.fieldValue(ours.value), c.theirs.fieldValue(theirs.value), theirs.at)
	case ours.value != nil && theirs.value != nil && !c.sameValue(c.ours, ours.value, theirs.value):
		c.contrast(theirs.value.Range(), subject, "is "+c.theirs.spelled(theirs.value), c.ours.spelled(ours.value))
		return
	}
	// A value alone stands for its type, and so does a bare Final.
	vague := func(r *reading, e *entry, hint syntax.Expr) bool {
		return e.funcs == nil && (hint == nil || dotted(hint) != "" && inWords(" Final ClassVar TypeAlias ", r.head(hint)))
	}
	if !vague(c.ours, ours, s.ours) && !vague(c.theirs, theirs, s.theirs) {
		c.hints(c.ours, s)
	} else if s.ours == nil && s.theirs != nil && ours.value != nil && literal(c.ours.file, ours.value) != "" {
		c.literalFits(ours, s)
	}
	if setter, other := c.ours.accessor(ours, "setter"), c.theirs.accessor(theirs, "setter"); setter != nil && other != nil &&
		len(setter.Params) == 2 && len(other.Params) == 2 {
		c.hints(c.ours, slot{
			subject: "The value for " + subject, ours: setter.Params[1].Annotation, theirs: other.Params[1].Annotation,
			at: other.Params[1].Span, supplied: c.isSupplied(ours, setter), takesNone: true,
		})
	}
	if theirs.funcs != nil && ours.funcs != nil && a != nil && a.sig != nil || ourDoc != nil && theirDoc != nil {
		c.docstrings(subject, ourDoc, theirDoc, theirs.at)
	}
}

// literalFits checks the existing stub's hint for a variable that the source only assigns a literal.
func (c *comparison) literalFits(ours *entry, s slot) {
	k, hint := checker{scope: scope{m: c.module, file: c.ours.file}}, c.theirs.meaning(s.theirs, false, false)
	if k.assignable(k.infer(ours.value), library("builtins."+hint)) == No {
		c.contrast(s.theirs.Range(), s.subject, "is "+c.theirs.spelled(s.theirs), c.ours.spelled(ours.value))
	}
}

// isSupplied reports a setter whose value has no annotation in the source.
func (c *comparison) isSupplied(ours *entry, setter *syntax.FuncDef) bool {
	anchors, at := c.origins[ours.name], slices.Index(ours.funcs, setter)
	return at < len(anchors) && anchors[at].sig != nil && len(anchors[at].sig.params) == 2 && anchors[at].sig.params[1].Annotation == nil
}

func (c *comparison) exportLists(ours, theirs *entry) {
	a, _ := itemsOfDisplay(ours.value)
	b, ok := itemsOfDisplay(theirs.value)
	if ok && joinUnion(c.ours.valuesOf(a)) != joinUnion(c.theirs.valuesOf(b)) {
		c.differs(theirs.at, "`__all__` lists other names in the stub than in the source.")
	}
}

func (c *comparison) functions(ours, theirs *entry) {
	subject, anchors := code(ours.name), c.origins[ours.name]
	variants := theirs.funcs
	if n := len(variants); n > 1 && c.theirs.decorated(variants[0].Decorators, "overload") && !c.theirs.decorated(variants[n-1].Decorators, "overload") {
		variants = variants[:n-1]
	}
	switch {
	case len(anchors) != len(ours.funcs) || anchors[0].sig == nil || len(anchors[0].sig.f.Wrappers) > 0 && len(variants) != len(anchors):
		return
	case len(ours.funcs) == 1 && len(variants) > 1 && !c.exact:
		// Overloads may say more than one signature can, but not with other parameters.
		for _, variant := range variants {
			for _, p := range variant.Params {
				if p.Kind != syntax.PositionalOnly && !takesName(ours.funcs[0], p.Name.Text) {
					c.contrast(p.Span, subject, "has the parameter "+code(p.Name.Text), "not")
				}
			}
		}
		return
	case len(ours.funcs) != len(variants):
		c.contrast(theirs.at, subject, "has "+strconv.Itoa(len(variants))+" signatures", strconv.Itoa(len(ours.funcs)))
		return
	}
	var ourDoc, theirDoc *syntax.String
	for i := len(variants) - 1; i >= 0; i-- {
		if doc := syntax.Docstring(ours.funcs[i].Body); doc != nil {
			ourDoc = doc
		}
		if doc := syntax.Docstring(variants[i].Body); doc != nil {
			theirDoc = doc
		}
	}
	for i, variant := range variants {
		c.signatures(c.ours, ours.funcs[i], variant, anchors[i].sig)
	}
	c.docstrings(subject, ourDoc, theirDoc, theirs.at)
}

func takesName(f *syntax.FuncDef, name string) bool {
	return slices.ContainsFunc(f.Params, func(p *syntax.Param) bool { return p.Name.Text == name || p.Star != syntax.NoStar })
}

// callShape spells what a caller must know of the parameters: their order, how
// each is passed, and the names that can be keywords.
func callShape(f *syntax.FuncDef) string {
	var out strings.Builder
	starred := false
	for i, p := range f.Params {
		if i > 0 {
			out.WriteString(", ")
		}
		if p.Kind == syntax.KeywordOnly && !starred {
			out.WriteString("*, ")
		}
		starred = starred || p.Kind == syntax.KeywordOnly || p.Star != syntax.NoStar
		out.WriteString("**"[:p.Star] + p.Name.Text)
		if p.Kind == syntax.PositionalOnly && (i+1 == len(f.Params) || f.Params[i+1].Kind != p.Kind) {
			out.WriteString(", /")
		}
	}
	return "(" + out.String() + ")"
}

// pairParams gives, for each parameter of ours, the one that stands for it in
// theirs, or nil. It reports whether the two take the same calls.
func pairParams(ours, theirs *syntax.FuncDef, sig *signature) (pairs []*syntax.Param, same bool) {
	byName := make(map[string]*syntax.Param, len(theirs.Params))
	for _, p := range theirs.Params {
		byName["**"[:p.Star]+p.Name.Text] = p
		if p.Star != syntax.NoStar {
			byName["**"[:p.Star]] = p
		}
	}
	// Python calls a special method by position, whatever the stub says.
	byPosition := isDunder(ours.Name.Text) && !inWords(" __init__ __new__ __call__ ", ours.Name.Text)
	pairs, same = make([]*syntax.Param, len(ours.Params)), len(ours.Params) == len(theirs.Params)
	for i, p := range ours.Params {
		var placed *syntax.Param
		if i < len(theirs.Params) && theirs.Params[i].Star == syntax.NoStar && theirs.Params[i].Kind != syntax.KeywordOnly {
			placed = theirs.Params[i]
		}
		switch {
		case p.Star != syntax.NoStar:
			pairs[i] = byName["**"[:p.Star]]
		case p.Kind == syntax.KeywordOnly:
			pairs[i] = byName[p.Name.Text]
			same = same && pairs[i] != nil && pairs[i].Kind == p.Kind
		case byPosition || sig.params[i].Self:
			pairs[i] = placed
		case p.Kind == syntax.PositionalOnly:
			pairs[i] = placed
			same = same && placed != nil && (placed.Kind == p.Kind || strings.HasPrefix(placed.Name.Text, "__"))
		default:
			pairs[i] = byName[p.Name.Text]
			same = same && pairs[i] == placed && placed != nil && placed.Kind == p.Kind
		}
		same = same && pairs[i] != nil
	}
	return pairs, same
}

func (c *comparison) signatures(r *reading, ours, theirs *syntax.FuncDef, sig *signature) {
	subject := code(c.name)
	if len(ours.Params) != len(sig.params) {
		return
	}
	if ours.Async != theirs.Async && (sig.f.Node == nil || sig.f.Node.Async != theirs.Async) {
		kinds := [...]string{"not async", "async"}
		if ours.Async {
			kinds[0], kinds[1] = kinds[1], kinds[0]
		}
		c.contrast(theirs.Name.Span, subject, "is "+kinds[1], kinds[0])
	}
	pairs, same := pairParams(ours, theirs, sig)
	if !same {
		c.contrast(theirs.Parens, subject, "takes "+code(callShape(theirs)), code(callShape(ours)))
	}
	for i, p := range ours.Params {
		other, source := pairs[i], sig.params[i]
		if other == nil || source.Self {
			continue
		}
		s := slot{
			subject: code(p.Name.Text) + " of " + subject, ours: p.Annotation, theirs: other.Annotation, at: other.Span,
			supplied: source.translated, optional: syntax.IsNone(p.Default), takesNone: source.AcceptsNone && source.Type.CanBeNone() && !c.exact,
		}
		c.hints(r, s)
		if !source.padded {
			c.defaults(r, s.subject, p.Default, other.Default, other.Span)
		}
	}
	c.hints(r, slot{
		subject: "The result of " + subject, ours: ours.Returns, theirs: theirs.Returns, at: theirs.Name.Span,
		supplied: sig.f.Node == nil || sig.f.Node.Returns == nil || ours.Name.Text == "__init__", takesNone: !c.exact && sig.f.Returns.Type.CanBeNone(),
	})
}
