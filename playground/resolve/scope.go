package resolve

import (
	"strings"

	"pyxlens/playground/syntax"
)

// A scope is where a statement stands. Entering a class, a decorator's reach or
// an arm of an IF makes a changed copy.
type scope struct {
	module *Module
	file   *syntax.File
	class  *Class
	// function is set inside a body.
	function *Func
	// hidden holds what an arm that is not compiled binds, for that arm alone.
	hidden *hiddenNames
	// later collects the work that waits until the whole file is declared.
	later      *pending
	directives Directives
	// compileAs is "cfunc", "ccall" or "cclass" inside a `with` block of that name.
	compileAs string

	condition string
	assumed   *Assumption
	dormant   bool
	// conditional is set under a test that is made at run time.
	conditional bool
	inPxd       bool
	// template is set where an unknown name may be a C++ type parameter.
	template bool
	// isAnnotation is set for an annotation that is compiled as an expression.
	isAnnotation bool
	// keptAnnotation is set if a function object also keeps it, which compiles it again.
	keptAnnotation bool
	// muted drops errors, as Cython does inside a quoted annotation.
	muted bool
}

type hiddenNames struct {
	names map[string]*Symbol
	outer *hiddenNames
}

func (s *scope) loc(span syntax.Span) Loc { return Loc{s.file, span} }

func (m *Module) topScope(file *syntax.File) *scope {
	return &scope{module: m, file: file, directives: m.Directives, muted: true}
}

// Lookup finds a module-level name, or returns nil. Builtins are not symbols.
func (m *Module) Lookup(name string) *Symbol {
	s := m.names[name]
	if s == nil && m.library {
		s = m.librarySymbol(name)
	}
	return s
}

// lookup finds a name as an annotation or a decorator in this scope sees it.
func (s *scope) lookup(name string, at syntax.Span) *Symbol {
	if c := s.class; c != nil {
		if member := c.members[name]; member != nil {
			return member
		}
		if attr := c.Attr(name); attr != nil {
			return &Symbol{Kind: SymVariable, Name: name, Loc: attr.Loc, Var: attr}
		}
		if f := c.CMethod(name); f != nil {
			return &Symbol{Kind: SymFunc, Name: name, Loc: f.Loc, Func: f}
		}
		if p := c.properties[name]; p != nil && p.Get != nil {
			return &Symbol{Kind: SymFunc, Name: name, Loc: p.Get.Loc, Func: p.Get}
		}
	}
	if s.function != nil {
		if v := s.function.Local(name); v != nil {
			return &Symbol{Kind: SymVariable, Name: name, Loc: v.Loc, Var: v}
		}
	}
	return s.global(name, at)
}

func (s *scope) global(name string, at syntax.Span) *Symbol {
	for h := s.hidden; h != nil; h = h.outer {
		if symbol := h.names[name]; symbol != nil {
			return symbol
		}
	}
	if symbol := s.module.names[name]; symbol != nil {
		return symbol
	}
	for _, library := range s.module.starLibraries {
		if symbol := library.Lookup(name); symbol != nil {
			return symbol
		}
	}
	return s.assumeImport(name, at)
}

// bind gives a name to a symbol in the innermost scope, and returns the symbol it had there.
func (s *scope) bind(symbol *Symbol) *Symbol {
	symbol.Unsure = symbol.Unsure || s.conditional
	names, order := s.table(), &s.module.Symbols
	if s.class != nil {
		order = &s.class.Members
	}
	old := names[symbol.Name]
	if old == nil {
		names[symbol.Name] = symbol
		if s.hidden == nil {
			*order = append(*order, symbol)
		}
		return nil
	}
	// The lists hold the pointer, so the new meaning takes the old one's place.
	previous := *old
	*old = *symbol
	return &previous
}

func (s *scope) table() map[string]*Symbol {
	switch {
	case s.hidden != nil:
		return s.hidden.names
	case s.class != nil:
		return s.class.members
	}
	return s.module.names
}

// Resolve finds a module-level name, or a dotted name in a cimported module, an enum or a class.
func (m *Module) Resolve(e syntax.Expr) *Symbol { return m.topScope(m.anyFile()).resolve(e) }

func (s *scope) resolve(e syntax.Expr) *Symbol {
	switch e := e.(type) {
	case *syntax.Name:
		return s.lookup(e.Text, e.Span)
	case *syntax.Attribute:
		return s.member(s.resolve(e.X), e.Name.Text)
	}
	return nil
}

func (s *scope) member(owner *Symbol, name string) *Symbol {
	switch {
	case owner == nil:
		return nil
	case owner.Kind == SymClass:
		return owner.Class.members[name]
	case owner.Kind == SymType && owner.Type.Enum != nil:
		for i, member := range owner.Type.Enum.Members {
			if member.Name == name {
				return &Symbol{Kind: SymEnumMember, Name: name, Loc: member.Loc, Type: owner.Type, Member: &owner.Type.Enum.Members[i]}
			}
		}
	case owner.Kind == SymModule || owner.Kind == SymUnseen:
		return s.moduleMember(owner, name)
	}
	return nil
}

// moduleMember finds a name or a submodule of a cimported module.
func (s *scope) moduleMember(owner *Symbol, name string) *Symbol {
	if owner.Module != nil {
		if symbol := owner.Module.Lookup(name); symbol != nil {
			return symbol
		}
	}
	dotted := JoinPath(owner.Path, name)
	symbol := &Symbol{Kind: SymUnseen, Name: name, Loc: owner.Loc, Path: dotted, CImported: true}
	if owner.Module != nil && owner.Module.library {
		if !isLibraryPackage(owner.Path) {
			return nil
		}
		symbol.Kind, symbol.Module = SymModule, s.module.build.library(dotted)
	} else if sub := s.module.cimportModule(owner.Loc.File, dotted); sub != nil {
		symbol.Kind, symbol.Module = SymModule, sub
	} else if owner.Module != nil && owner.Module.openEnded == nil {
		return nil
	}
	return symbol
}

// PathOf is the dotted origin of an imported name or its attribute, such as
// "numpy.zeros" for np.zeros, or "builtins.dict" for a name that nothing binds.
// It is "" for anything else.
func (m *Module) PathOf(e syntax.Expr) string {
	path, _ := m.topScope(m.anyFile()).pathOf(e)
	return path
}

// pathOf also returns the symbol of the first name.
func (s *scope) pathOf(e syntax.Expr) (string, *Symbol) {
	switch e := e.(type) {
	case *syntax.Name:
		if symbol := s.lookup(e.Text, e.Span); symbol != nil {
			return symbol.Path, symbol
		}
		return "builtins." + e.Text, nil
	case *syntax.Attribute:
		if home, root := s.pathOf(e.X); home != "" {
			return home + "." + e.Name.Text, root
		}
	}
	return "", nil
}

// cythonName is "int" for cython.int, however the cython module was imported, or "".
func (s *scope) cythonName(e syntax.Expr) string {
	first := e
	for attribute, ok := first.(*syntax.Attribute); ok; attribute, ok = first.(*syntax.Attribute) {
		first = attribute.X
	}
	if name, ok := first.(*syntax.Name); !ok {
		return ""
	} else if root := s.lookup(name.Text, name.Span); root == nil || !root.ofCython {
		return ""
	}
	path, _ := s.pathOf(e)
	name, _ := strings.CutPrefix(path, "cython.")
	if name == path {
		return ""
	}
	return name
}

// knownName is the standard library name that Cython takes an expression for, or "".
func (s *scope) knownName(e syntax.Expr) string {
	path, root := s.pathOf(e)
	if root == nil || root.ambiguous || !root.Imported && !root.ofCython {
		return ""
	}
	if root.ofCython {
		return strings.TrimPrefix(path, "cython.")
	}
	return path
}
