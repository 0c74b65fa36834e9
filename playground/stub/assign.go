package stub

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Answer is what a type checker would say.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

func answerOf(holds bool) Answer {
	if holds {
		return Yes
	}
	return No
}

func (a Answer) and(b Answer) Answer {
	if a == No || b == Yes {
		return a
	}
	return b
}

func (a Answer) or(b Answer) Answer {
	if a == Yes || b == No {
		return a
	}
	return b
}

// maxSteps bounds one question, since aliases may be recursive or double at each step.
const (
	maxSteps      = 20000
	maxAliasDepth = 16
)

// assignable reports whether a type checker takes v where it wants the hint.
func (c *checker) assignable(v value, want *hint) Answer {
	if c.steps++; c.steps > maxSteps {
		return Unknown
	}
	if want == nil {
		return Yes
	}
	name := canonical(want.path)
	switch {
	case name == "Any" || name == "object":
		return Yes
	case name == "Incomplete":
		return c.vacuous()
	case v.hint == nil:
		return Unknown
	case v.hint.path == anyHint.path || v.hint.path == incompleteHint.path:
		return c.vacuous()
	case v.hint.form == union || inWords(" Union Optional ", special(v.hint.path)):
		all := Yes
		if special(v.hint.path) == "Optional" {
			all = c.assignable(noneValue, want)
		}
		for _, part := range v.hint.args {
			all = all.and(c.assignable(value{hint: part}, want))
		}
		return all
	case want.form == union || name == "Union":
		return c.anyOf(v, want.args)
	case name == "Optional":
		return c.assignable(v, noneHint).or(c.anyOf(v, want.args))
	case want.alias != nil:
		return c.aliased(v, want)
	case len(want.args) > 0 && inWords(" Annotated Final ClassVar Required NotRequired dataclasses.InitVar ", name):
		return c.assignable(v, want.args[0])
	case !c.isModelled(v.hint):
		return Unknown
	case want.form == keyword && want != noneHint:
		return Unknown
	case want == noneHint:
		return answerOf(v.hint == noneHint)
	case name == "Literal":
		return c.literal(v, want)
	case want.ctype != nil:
		return c.toCType(v, want.ctype)
	case want.class != nil:
		return c.toClass(v, want)
	}
	return c.toLibrary(v, name, want.args)
}

// vacuous is the answer where a type checker accepts for want of knowing better.
func (c *checker) vacuous() Answer {
	if c.asChecker {
		return Yes
	}
	return Unknown
}

func (c *checker) anyOf(v value, hints []*hint) Answer {
	answer := No
	for _, h := range hints {
		if answer = answer.or(c.assignable(v, h)); answer == Yes {
			break
		}
	}
	return answer
}

func (c *checker) aliased(v value, want *hint) Answer {
	alias := want.alias
	if alias.Default == nil || c.aliases >= maxAliasDepth {
		return Unknown
	}
	c.aliases++
	defer func() { c.aliases-- }()
	s := scope{m: c.m, file: alias.Loc.File}
	call, called := alias.Default.(*syntax.Call)
	if !called {
		if len(want.args) > 0 || alias.Annotation == nil && !s.isType(alias.Default) && dotted(alias.Default) == "" {
			return Unknown
		}
		return c.assignable(v, s.annotation(alias.Default, inward))
	}
	if special(pathOf(c.m, call.Func)) != "TypeVar" || len(call.Args) == 0 {
		return Unknown
	}
	var choices []*hint
	for _, arg := range call.Args[1:] {
		switch arg.Name.Text {
		case "bound":
			return c.assignable(v, s.annotation(arg.Value, inward)).and(c.solvable(alias))
		case "":
			choices = append(choices, s.annotation(arg.Value, inward))
		}
	}
	if choices == nil {
		return Yes
	}
	return c.anyOf(v, choices).and(c.solvable(alias))
}

// solvable is Unknown once a restricted TypeVar must suit a second value too.
func (c *checker) solvable(variable *resolve.Var) Answer {
	for _, seen := range c.solved {
		if seen == variable {
			return Unknown
		}
	}
	c.solved = append(c.solved, variable)
	return Yes
}

func (c *checker) literal(v value, want *hint) Answer {
	answer := No
	for _, arg := range want.args {
		text := literal(arg.file, arg.value)
		switch {
		case text == "" && v.hint.class == nil && v.hint.ctype == nil && dotted(arg.value) != "":
		case text == "":
			if answer = Unknown; v.literal == dotted(arg.value) && v.literal != "" {
				return Yes
			}
		case text == v.literal:
			return Yes
		case strings.ContainsAny(text+v.literal, `\'`) || v.literal != "" && v.hint == intHint && strings.ContainsAny(text+v.literal, "_xXoObB") && !strings.Contains(text, `"`):
			// The same value may be spelled in two ways.
			answer = Unknown
		}
	}
	return answer
}

func (c *checker) toCType(v value, t *resolve.Type) Answer {
	switch t.Kind {
	case resolve.Fused:
		if c.specialised != nil {
			return c.assignable(v, c.specialised)
		}
		return c.assignable(v, c.pythonType(t, inward))
	case resolve.Enum:
		return answerOf(v.hint.ctype != nil && v.hint.ctype.Enum == t.Enum)
	}
	if v.hint.ctype == t {
		return Yes
	}
	if !v.display || canonical(v.hint.path) != "dict" {
		return No
	}
	answer := answerOf(len(v.items) == 2*len(t.Fields))
	for i := 0; i < len(v.items) && answer != No; i += 2 {
		fits := No
		for _, field := range t.Fields {
			if v.items[i].literal == `"`+field.Name+`"` {
				fits = c.assignable(v.items[i+1], c.pythonType(field.Type, outward))
			}
		}
		answer = answer.and(fits)
	}
	return answer
}

func (c *checker) toClass(v value, want *hint) Answer {
	have := v.hint.class
	switch {
	case have != nil && have.Extends(want.class):
		if len(want.args) > 0 {
			return Unknown
		}
		return Yes
	case hasSpecialBase(want.class, " Protocol ") || isTypedDict(want.class) && canonical(v.hint.path) == "dict":
		return Unknown
	case have != nil && c.ancestry(have, 0) == unseenAncestry:
		return Unknown
	}
	return No
}

func isTypedDict(class *resolve.Class) bool {
	for depth := 0; depth < maxAncestors && len(parentsOf(class)) > 0; depth++ {
		class = parentsOf(class)[0]
	}
	return hasSpecialBase(class, " TypedDict ")
}

const unseenAncestry = "?"

// ancestry lists the library classes that a class of the project derives from, as [supertypes] does.
func (c *checker) ancestry(class *resolve.Class, depth int) string {
	if c.steps++; depth > maxAncestors || c.steps > maxSteps {
		return unseenAncestry
	}
	words := " "
	s := scope{m: class.Module, file: class.Loc.File}
	for _, base := range class.Bases {
		h, more := s.annotation(base, outward), ""
		switch name := canonical(h.path); {
		case h.class != nil:
			more = c.ancestry(h.class, depth+1)
		case inWords(" object Generic Protocol abc.ABC ", name):
			continue
		case name == "NamedTuple":
			more = " tuple" + supertypes("tuple")
		case supertypes(name) != "":
			more = " " + name + supertypes(name)
		}
		if more == "" || more == unseenAncestry {
			return unseenAncestry
		}
		words += more
	}
	if class.Node == nil && class.Type != nil && class.Type.Assumed != nil {
		return unseenAncestry
	}
	return words
}

// isModelled reports a type of which it is known what it is and is not.
func (c *checker) isModelled(h *hint) bool {
	return h == noneHint || h.class != nil || h.ctype != nil && h.ctype.Kind == resolve.Enum || supertypes(canonical(h.path)) != ""
}

func (c *checker) toLibrary(v value, name string, args []*hint) Answer {
	have, words := canonical(v.hint.path), ""
	switch {
	case v.hint == noneHint:
		words = " Hashable "
	case v.hint.class != nil:
		have, words = "", c.ancestry(v.hint.class, 0)
	case v.hint.ctype != nil:
		have = enumBase(v.hint.ctype.Enum)
		fallthrough
	default:
		words = supertypes(have)
	}
	if have == name && name != "" || words != unseenAncestry && inWords(words, name) {
		if name == "Hashable" && v.hint.class != nil {
			return Unknown
		}
		return c.arguments(v, have, name, args)
	}
	method, known := demands(name)
	switch {
	case !known || words == unseenAncestry:
		return Unknown
	case method != "" && v.hint.class != nil && (name == "Hashable" || findMember(v.hint.class, method, 0).found() ||
		name == "Buffer" && findMember(v.hint.class, "__getbuffer__", 0).found()):
		if name == "Buffer" || (name == "Sized" || name == "Iterable" || name == "Callable") && len(args) == 0 {
			return Yes
		}
		return Unknown
	case method != "" && v.hint.class == nil && (have == "type" || have == "NDArray" || strings.Contains(have, ".")) && name != "Callable":
		// The protocols of classes and of other libraries' types are not listed in full.
		return Unknown
	}
	return No
}

// arguments compares the type arguments of a value that has the wanted class.
func (c *checker) arguments(v value, have, name string, args []*hint) Answer {
	loose := true
	for _, arg := range args {
		loose = loose && (special(arg.path) == "Any" || arg == ellipsisHint)
	}
	switch {
	case len(args) == 0 || loose && (name != "tuple" || args[len(args)-1] == ellipsisHint):
		return Yes
	case name == "type" && v.denotes != nil:
		return c.assignable(value{hint: v.denotes}, args[0])
	case name == "numpy.ndarray" || name == "Callable" || name == "type":
		return Unknown
	case name == "NDArray":
		if len(v.hint.args) == 0 {
			return Unknown
		}
		if fits := c.assignable(value{hint: v.hint.args[0]}, args[0]); fits == Yes {
			return Yes
		}
		// The wanted type steers NumPy's overloads, which may then give Any.
		return Unknown
	}
	items, stride := v.items, 1
	if inWords(" dict OrderedDict defaultdict Counter Mapping MutableMapping ", have) {
		stride = 2
	}
	switch {
	case stride == 2 && have != "dict" && len(args) == 1 && len(items) > 0:
		// Type checkers solve such a constructor's overloads in their own ways.
		return Unknown
	case v.display:
	case have == "str" || have == "numpy.str_":
		items = []value{{hint: strHint}}
	case have == "bytes" || have == "bytearray" || have == "range":
		items = []value{{hint: intHint}}
	case v.dynamic || len(v.hint.args) == 0 && v.hint.class == nil && !strings.Contains(have, "."):
		return Yes
	case have == "tuple" || len(v.hint.args) != stride || v.hint.class != nil || have == "NDArray":
		return Unknown
	default:
		return c.declaredArguments(v.hint.args, name, args)
	}
	if name == "tuple" && args[len(args)-1] != ellipsisHint {
		if args[0] == emptyTupleHint {
			return answerOf(len(items) == 0)
		}
		for _, arg := range args {
			if arg.form == unpacked || special(arg.path) == "Unpack" {
				return Unknown
			}
		}
		if len(items) != len(args) || v.resized {
			return No
		}
		stride = len(args)
	} else if stride == 1 {
		args = args[:1]
	}
	answer := Yes
	for i, item := range items {
		if i%stride < len(args) {
			answer = answer.and(c.assignable(item, args[i%stride]))
		}
	}
	return answer
}

// declaredArguments compares the arguments of a hint, which no context can widen.
func (c *checker) declaredArguments(have []*hint, name string, want []*hint) Answer {
	answer := Yes
	for i := range min(len(have), len(want)) {
		answer = answer.and(c.assignable(value{hint: have[i]}, want[i]))
		if !inWords(" Sequence Iterable Collection Container Reversible AbstractSet frozenset ", name) && (name != "Mapping" || i == 0) {
			answer = answer.and(c.assignable(value{hint: want[i]}, have[i]))
		}
	}
	return answer
}
