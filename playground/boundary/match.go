package boundary

import (
	"strconv"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// convention is how CPython hands a function its arguments.
type convention uint8

const (
	// general leaves Cython to parse the arguments and keywords.
	general convention = iota
	// fixed is METH_NOARGS or METH_O, whose argument CPython counts.
	fixed
	// slot is a special method or property of a cdef class, with its own C signature.
	slot
)

// takesCSelf reports whether the first parameter arrives apart from the arguments.
func takesCSelf(f *resolve.Func) bool {
	return f.Class != nil && f.Class.Type != nil && f.Role != resolve.StaticMethod &&
		len(f.Params) > 0 && f.Params[0].Kind < resolve.KeywordOnly
}

// visibleParams are those that the arguments are matched to.
func visibleParams(f *resolve.Func) []*resolve.Param {
	if takesCSelf(f) {
		return f.Params[1:]
	}
	return f.Params
}

func conventionOf(f *resolve.Func) convention {
	inCClass := f.Class != nil && f.Class.Type != nil
	switch {
	case inCClass && f.Role >= resolve.Getter:
		return slot
	case f.Special && f.Name != "__init__" && f.Name != "__cinit__" && f.Name != "__call__":
		return slot
	case f.Special, inCClass && f.Role == resolve.StaticMethod:
		return general
	}
	params := visibleParams(f)
	if len(params) > 1 || len(params) == 1 && (params[0].Optional || params[0].Kind > resolve.PositionalOnly) {
		return general
	}
	last := len(f.Params) - 1
	positionalOnly := last < 0 || f.Params[last].Kind == resolve.PositionalOnly
	if !f.Directives.AlwaysAllowKeywords || positionalOnly && f.Module.Release.Has(release.PositionalOnlyIsFast) {
		return fixed
	}
	return general
}

// isPlainCFunction reports whether the function is one of CPython's own
// objects, which word their own errors, rather than one of Cython's.
func isPlainCFunction(f *resolve.Func) bool {
	return !f.Directives.Binding && (f.Class == nil || f.Class.Type != nil) && !isFused(f)
}

// A matcher pairs a call's arguments with the parameters.
type matcher struct {
	Context
	f        *resolve.Func
	name     string
	params   []*resolve.Param
	bound    []Bound
	args     []*Value
	keywords []Keyword

	// The counts are of positional parameters.
	least, most, positionalOnly, leastPositionalOnly int
	star, starStar                                   *Bound
}

// match fills in Given for each parameter that gets an argument. Errors call the function by that name.
func (c Context) match(f *resolve.Func, name string, call Call, bound []Bound) Outcome {
	m := matcher{Context: c, f: f, name: name, params: f.Params, bound: bound, args: call.Args, keywords: call.Keywords}
	self := call.Self
	if takesCSelf(f) {
		if self == nil {
			if problem := m.checkUnboundSelf(); !problem.OK() {
				return problem
			}
			self, m.args = m.args[0], m.args[1:]
		}
		bound[0].Given = self
		m.params, m.bound = f.Params[1:], bound[1:]
		if f.Special && f.Name == "__cinit__" && len(m.params) == 0 {
			return Outcome{}
		}
	} else if self != nil && f.Role != resolve.StaticMethod {
		m.args = append([]*Value{self}, m.args...)
	}
	if how := conventionOf(f); how != general {
		return m.matchFixed(how, self)
	}
	return m.matchGeneral()
}

// checkUnboundSelf is for a cdef class's method that is called through the class.
func (m *matcher) checkUnboundSelf() Outcome {
	f := m.f
	switch {
	case len(m.args) > 0 && m.args[0].Extends(TypeOf(f.Class)) == Yes:
		return Outcome{}
	case f.Special || f.Role != resolve.Method || isFused(f):
	case len(m.args) == 0 && isPlainCFunction(f):
		return typeError("unbound method " + f.QualName() + "() needs an argument")
	case len(m.args) == 0 && !hasBareStar(f):
		return typeError(f.Name + "() needs an argument")
	case len(m.args) > 0 && isPlainCFunction(f) && m.args[0].Extends(TypeOf(f.Class)) == No:
		return typeError("descriptor '" + f.Name + "' for '" + f.Class.TypeName() + "' objects doesn't apply to a '" +
			m.args[0].TypeName() + "' object")
	}
	return unknown("`" + f.QualName() + "` is called without " + withArticle(f.Class.Name) + ", and may not check that.")
}

// hasBareStar reports whether *args takes every positional argument, which
// gives the function another C entry point.
func hasBareStar(f *resolve.Func) bool {
	params := visibleParams(f)
	return len(params) > 0 && params[0].Kind == resolve.StarArgs
}

func (m *matcher) matchFixed(how convention, self *Value) Outcome {
	if len(m.keywords) == 0 && len(m.args) <= len(m.params) &&
		(len(m.args) == len(m.params) || m.params[len(m.args)].Optional) {
		for i, arg := range m.args {
			m.bound[i].Given = arg
		}
		return Outcome{}
	}
	if how == slot {
		return unknown("How CPython refuses such a call of `" + m.f.Name + "` is not modelled.")
	}
	name := m.name
	switch {
	case !isPlainCFunction(m.f):
	case m.f.Class == nil:
		name = m.f.Module.Name + "." + name
	case m.f.Role == resolve.ClassMethod && self.Kind == ClassObject:
		name = self.Denotes.ShortName() + "." + name
	default:
		name = m.f.QualName()
	}
	given := " (" + strconv.Itoa(len(m.args)) + " given)"
	switch {
	case len(m.keywords) > 0:
		return typeError(name + "() takes no keyword arguments")
	case len(m.params) == 0:
		return typeError(name + "() takes no arguments" + given)
	}
	return typeError(name + "() takes exactly one argument" + given)
}

func (m *matcher) matchGeneral() Outcome {
	named, byKeyword := m.survey()
	if len(m.keywords) > 0 && named > 0 && byKeyword == 0 && m.starStar == nil {
		return m.unexpected(m.keywords[0].Name)
	}
	given := len(m.args)
	if given > m.most && m.star == nil || given < m.leastPositionalOnly {
		return m.wrongCount(given)
	}
	for i := range min(given, m.most) {
		m.bound[i].Given = m.args[i]
	}
	if m.star != nil {
		m.star.Given = NewItems(TupleType, append([]*Value(nil), m.args[min(given, m.most):]...)...)
	}
	if m.starStar != nil {
		m.starStar.Given = New(DictType)
	}
	badKeyword, missing := m.placeKeywords(), m.firstMissing()
	switch keywordsFirst := m.has(release.KeywordsCheckedFirst); {
	case badKeyword.Status == Unknown, missing.OK(), keywordsFirst && !badKeyword.OK():
		return badKeyword
	case !keywordsFirst && len(m.keywords) > 0 && given < m.positionalOnly && m.most > m.positionalOnly:
		return unknown("This release does not notice the missing argument, and may crash.")
	}
	return missing
}

// survey counts the parameters, and returns how many have names and how many can be given by keyword.
func (m *matcher) survey() (named, byKeyword int) {
	for i, p := range m.params {
		switch p.Kind {
		case resolve.StarArgs:
			m.star = &m.bound[i]
			continue
		case resolve.StarStarArgs:
			m.starStar = &m.bound[i]
			continue
		case resolve.PositionalOnly:
			m.positionalOnly++
		}
		named++
		if p.Kind != resolve.KeywordOnly {
			m.most++
			if !p.Optional {
				m.least++
			}
		}
	}
	m.leastPositionalOnly = min(m.least, m.positionalOnly)
	return named, named - m.positionalOnly
}

// placeKeywords places every keyword that fits, and returns the error for the first that does not.
func (m *matcher) placeKeywords() (first Outcome) {
	if len(m.keywords) == 0 {
		return first
	}
	index := make(map[string]int, len(m.params))
	for i, p := range m.params {
		if m.f.Class != nil && syntax.IsMangled(p.Name) {
			return unknown("The keyword for the private name `" + p.Name + "` is not modelled.")
		}
		if p.Kind == resolve.Ordinary || p.Kind == resolve.KeywordOnly {
			index[p.Name] = i
		}
	}
	lastRepeated := -1
	for _, k := range m.keywords {
		var problem Outcome
		switch i, found := index[k.Name]; {
		case found && m.bound[i].Given == nil:
			m.bound[i].Given = k.Value
		case found:
			// Some entry points report repeats in the parameters' order, others in the call's.
			if i < lastRepeated && m.starStar != nil && (m.f.Special || isFused(m.f)) && m.has(release.KeywordsCheckedFirst) {
				return unknown("Several arguments are given twice; which one the TypeError names is not modelled.")
			}
			lastRepeated = i
			problem = typeError(m.name + "() got multiple values for keyword argument '" + k.Name + "'")
		case m.starStar != nil:
			extra := m.starStar.Given
			extra.Keys, extra.Items = append(extra.Keys, NewStr(k.Name)), append(extra.Items, k.Value)
		default:
			problem = m.unexpected(k.Name)
		}
		if first.OK() {
			first = problem
		}
	}
	return first
}

func (m *matcher) firstMissing() Outcome {
	for i, p := range m.params {
		switch {
		case m.bound[i].Given != nil || p.Optional:
		case p.Kind == resolve.KeywordOnly:
			return typeError(m.name + "() needs keyword-only argument " + p.Name)
		default:
			// Cython counts up to the gap, not what was given.
			return m.wrongCount(i)
		}
	}
	return Outcome{}
}

func (m *matcher) unexpected(keyword string) Outcome {
	return typeError(m.name + "() got an unexpected keyword argument '" + keyword + "'")
}

func (m *matcher) wrongCount(given int) Outcome {
	limit, expected := "at most ", m.most
	if given < m.least {
		limit, expected = "at least ", m.least
	}
	if m.star == nil && m.least == m.most {
		limit = "exactly "
	}
	return typeError(m.name + "() takes " + limit + plural(expected, "positional argument") + " (" + strconv.Itoa(given) + " given)")
}
