package resolve

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// slotArity is the number of parameters, self included, that a special method
// of a cdef class takes, in the words of Cython's error. It is "" for any other name.
func slotArity(name string, r release.Release) string {
	if len(name) < 5 || !strings.HasPrefix(name, "__") || !strings.HasSuffix(name, "__") {
		return ""
	}
	core := name[2 : len(name)-2]
	switch core {
	case "init", "cinit", "call":
		return "1 or more"
	case "dealloc", "repr", "str", "hash", "len", "iter", "next", "neg", "pos", "abs", "invert", "bool", "nonzero",
		"int", "long", "float", "index", "await", "aiter", "anext":
		return "1"
	case "del":
		if r.Has(release.TypingModule) {
			return "1"
		}
	case "getitem", "delitem", "contains", "getattr", "getattribute", "delattr", "delete", "releasebuffer",
		"eq", "ne", "lt", "le", "gt", "ge":
		return "2"
	case "setitem", "setattr", "get", "set", "richcmp", "getbuffer":
		return "3"
	case "pow", "ipow", "rpow":
		if r.Has(release.TypingModule) {
			return "2 to 3"
		}
		if core == "pow" {
			return "3"
		}
		if core == "ipow" {
			return "2"
		}
	}
	if isOperator(core) || core[0] == 'i' && isOperator(core[1:]) || core[0] == 'r' && isOperator(core[1:]) && r.Has(release.TypingModule) {
		return "2"
	}
	return ""
}

func isOperator(core string) bool {
	switch core {
	case "add", "sub", "mul", "matmul", "mod", "divmod", "lshift", "rshift", "and", "xor", "or", "floordiv", "truediv":
		return true
	}
	return false
}

// checkSignature reports what Cython refuses in a parameter list.
func (s *scope) checkSignature(f *Func) {
	node := f.Node
	named, optional := 0, false
	var seen map[string]bool
	if len(f.Params) > manyVariables {
		seen = map[string]bool{}
	}
	for _, p := range f.Params {
		if p.Name == "" && node.Kind == syntax.Def {
			s.fail(parsing, p.Node.Span, "Empty declarator")
		}
		if repeated := seen[p.Name] || seen == nil && f.Param(p.Name) != p; repeated && p.Name != "" && node.Body != nil {
			s.fail(declaringLocals, p.Loc.Span, quoted(p.Name)+" redeclared ")
		}
		if seen != nil {
			seen[p.Name] = true
		}
		if p.Kind == StarArgs || p.Kind == StarStarArgs {
			if f.Kind != Def && node.Kind == syntax.Def {
				s.fail(adjusting, p.Loc.Span, "cdef function cannot have "+strings.Repeat("star", int(p.Node.Star))+" argument")
			}
			continue
		}
		named++
		if optional && !p.Optional && f.Kind != Def {
			s.fail(declaring, p.Node.Span, "Non-default argument follows default argument")
		} else if optional && !p.Optional && p.Kind != KeywordOnly {
			s.fail(typingExpressions, p.Node.Span, "Non-default argument following default argument")
		}
		optional = optional || p.Optional
		if f.Kind != Def && p.Optional && p.Type.Kind == Buffer {
			s.fail(declaring, p.Node.Span, buffersAreLocal)
		} else if _, isQuoted := p.Annotation.(*syntax.String); f.Kind != Def && p.Optional && isQuoted && p.Type.Kind == Unknown && p.Type.Assumed == nil {
			s.doubt(p.Node.Span, "this quoted annotation with a default")
		}
		if f.Kind != Cdef && !convertible(p.Type) && f.Name != "__getbuffer__" && f.Name != "__releasebuffer__" {
			s.fail(generating, p.Node.Span, "Cannot convert Python object argument to type "+quoted(p.Type.String()))
		}
	}
	if slices.ContainsFunc(f.Params, func(p *Param) bool { return p.Type.Fused() != nil }) && (node.Async || Yields(node.Body)) {
		s.fail(declaring, node.Header, "Fused generators not supported")
	}
	if s.inCClass() && f.Kind == Def {
		s.checkArity(f, named)
	}
	if f.Kind != Def && node.Visibility != syntax.Extern {
		s.checkCReturn(f)
		s.checkAgainstDeclaration(f)
	}
}

const noExceptionClause = "Exception clause not allowed for function returning Python object"

func (s *scope) checkCReturn(f *Func) {
	if t := f.Returns.Type; !t.IsPython() || t.Assumed != nil {
		return
	}
	if kind := f.Node.Exception.Kind; kind == syntax.ExceptValue || kind == syntax.ExceptMaybe ||
		kind == syntax.ExceptAny && !s.module.Release.Has(release.TypingModule) {
		s.fail(declaring, f.Node.Exception.Span, noExceptionClause)
	}
	if f.Node.Nogil && !f.Node.WithGil && f.Node.Body != nil {
		s.fail(generating, f.Node.Header, "Function with Python return type cannot be declared nogil")
	}
}

func (s *scope) checkArity(f *Func, named int) {
	name, kind, expected := f.Name, "Special method ", slotArity(f.Name, s.module.Release)
	switch f.Role {
	case Getter:
		name, expected = "__get__", "1"
	case Setter:
		name, expected = "__set__", "2"
	case Deleter:
		name, expected = "__del__", "1"
	case StaticMethod:
		return
	default:
	}
	switch {
	case name == "__new__":
		s.fail(declaring, f.Node.Header, "__new__ method of extension type will change semantics in a future version of Pyrex and Cython. Use __cinit__ instead.")
		return
	case expected == "" && len(f.Params) > 0 && f.Params[0].Kind == StarArgs:
		return
	case expected == "":
		kind, expected = "Method ", "1 or more"
	}
	fewest, most := int(expected[0]-'0'), int(expected[len(expected)-1]-'0')
	if named < fewest || named > most && !strings.HasSuffix(expected, "more") {
		s.fail(declaring, f.Node.Header, kind+name+" has wrong number of arguments ("+strconv.Itoa(named)+" declared, "+expected+" expected)")
	} else if named < len(f.Params) && !strings.HasSuffix(expected, "more") {
		s.fail(generating, f.Node.Header, "This method cannot have * or keyword arguments")
	}
}

// checkAgainstDeclaration compares a C function with its .pxd and with the method it overrides.
func (s *scope) checkAgainstDeclaration(f *Func) {
	c, at := f.Class, f.Node.Header
	if c == nil || c.Type == nil {
		if f.Declared != nil && !agrees(f, f.Declared, false) {
			s.fail(declaring, at, "Function signature does not match previous declaration")
		}
		return
	}
	if slotArity(f.Name, s.module.Release) != "" {
		s.fail(declaring, at, "Special methods must be declared with 'def', not 'cdef'")
	}
	if len(f.Params) == 0 && f.Role != StaticMethod {
		s.fail(declaring, at, "C method has no self argument")
	}
	previous := f.Declared
	if previous == nil && c.Parent() != nil {
		previous = c.Parent().CMethod(f.Name)
	}
	if previous != nil && !agrees(f, previous, true) {
		s.fail(declaring, at, "Signature not compatible with previous declaration")
	}
	if previous == nil && c.declared && !s.inPxd && !c.hasUnseenBase() && !s.module.build.incomplete() {
		s.fail(declaring, at, "C method "+quoted(f.Name)+" not previously declared in definition part of extension type "+quoted(c.Name))
	}
}

func (c *Class) hasUnseenBase() bool {
	for ; c.Base != nil; c = c.Base.Class {
		if c.Base.Class == nil || c.Base.Assumed != nil {
			return c.Base.Kind != Builtin
		}
	}
	return false
}

// agrees compares parameter types. A method may add optional parameters.
func agrees(f, previous *Func, method bool) bool {
	if previous.Damaged {
		return true
	}
	if len(f.Params) < len(previous.Params) || len(f.Params) > len(previous.Params) && (!method || !f.Params[len(previous.Params)].Optional) {
		return false
	}
	if mine, theirs := f.Returns.Type, previous.Returns.Type; (!mine.IsPython() || !theirs.IsPython()) && !mayBeSame(mine, theirs) {
		return false
	}
	for i, old := range previous.Params {
		if p := f.Params[i]; p.Optional != old.Optional || !p.Self && p.inSignature != nil && old.inSignature != nil && !mayBeSame(p.inSignature, old.inSignature) {
			return false
		}
	}
	return true
}

// requireDefinitions reports the functions that the .pxd declares and the module lacks.
func (m *Module) requireDefinitions() {
	if m.Pxd == nil || m.Project.Fragment || m.openEnded != nil || m.build.incomplete() {
		return
	}
	s := &scope{module: m, file: m.Pxd}
	lacksBody := func(f *Func) bool {
		return f != nil && f.Kind != Def && f.Node.Body == nil && f.Node.Visibility != syntax.Extern && f.Loc.File == m.Pxd && f.definition == nil
	}
	for _, symbol := range m.Symbols {
		if !symbol.CImported && lacksBody(symbol.Func) {
			s.fail(typingExpressions, symbol.Func.Loc.Span, "Non-extern C function "+quoted(symbol.Name)+" declared but not defined")
		}
	}
	for _, c := range m.Classes {
		for _, member := range c.Members {
			if lacksBody(member.Func) && (c.Parent() == nil || c.Parent().CMethod(member.Name) == nil) {
				s.fail(typingExpressions, member.Func.Loc.Span, "C method "+quoted(member.Name)+" is declared but not defined")
			}
		}
	}
}
