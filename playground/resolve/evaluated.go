package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

const notAValue = " is not a constant, variable or function identifier"

// evaluate notes an expression that runs at import.
func (s *scope) evaluate(e syntax.Expr) {
	switch e.(type) {
	case nil, *syntax.Const, *syntax.Number, *syntax.String:
	default:
		if !s.dormant && !s.inPxd {
			s.later.evaluated = append(s.later.evaluated, pendingExpr{s, e})
		}
	}
}

// requireNames reports the names in an expression that nothing binds.
func (s *scope) requireNames(e syntax.Expr) {
	m := s.module
	if m.starImported || m.openEnded != nil || len(m.starLibraries) > 0 || m.build.incomplete() {
		return
	}
	if s.isAnnotation && s.directives.AnnotationTyping && s.quietly().readType(e, true).typ != nil {
		return
	}
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Lambda, *syntax.Comprehension, *syntax.Walrus:
			return false
		case *syntax.Attribute:
			return s.requireAttribute(n)
		case *syntax.Name:
			s.requireName(n)
		case *syntax.Subscript:
			if symbol := s.resolve(n.X); s.isAnnotation && symbol != nil && symbol.Path == "libcpp.vector.vector" {
				s.fail(typingExpressions, n.Span, "Cannot convert 'T &' to Python object")
			}
		}
		return true
	})
}

// requireAttribute reports whether the attribute's owner is still to be checked.
func (s *scope) requireAttribute(e *syntax.Attribute) bool {
	owner := s.resolve(e.X)
	switch {
	case owner == nil || owner.Kind != SymModule && owner.Kind != SymImport:
		return owner == nil || owner.Kind != SymType
	case owner.ofCython:
		if name := s.cythonName(e); s.isAnnotation && fusedOfCython(name) != nil {
			s.fail(typingExpressions, e.Span, quoted(name)+notAValue)
		} else if s.module.cythonType(name) == nil && s.isAnnotation {
			s.fail(readingCythonNames, e.Span, quoted(name)+" not a valid cython attribute or is being used incorrectly")
		}
	case owner.Path == "cython", s.isAnnotation && owner.Module != nil && !owner.Imported && s.resolve(e) == nil:
		s.fail(typingExpressions, e.Span, "cimported module has no attribute "+quoted(e.Name.Text))
	default:
		s.requireValue(s.resolve(e), e.Name.Text, e.Span)
	}
	return false
}

func (s *scope) requireName(name *syntax.Name) {
	m, symbol := s.module, s.lookup(name.Text, name.Span)
	// A fragment's other names are taken to be defined in what was not pasted.
	isLocal := s.function != nil && s.function.Local(name.Text) != nil
	if symbol == nil && !isLocal && !isBuiltinName(name.Text) && !m.Project.Fragment && !m.bindsAnywhere(name.Text) {
		s.fail(typingExpressions, name.Span, "undeclared name not builtin: "+name.Text)
	}
	s.requireValue(symbol, name.Text, name.Span)
}

// requireValue reports a C type inside an annotation that 0.29 evaluates.
func (s *scope) requireValue(symbol *Symbol, name string, at syntax.Span) {
	if s.isAnnotation && symbol != nil && symbol.Kind == SymType && symbol.Type.Kind != CppClass &&
		(symbol.Type.Kind != Enum || s.keptAnnotation) {
		s.fail(typingExpressions, at, quoted(name)+notAValue)
	}
}

// evaluateAnnotation notes an annotation that gave no type, which 0.29 compiles as an expression.
func (s *scope) evaluateAnnotation(f *Func, v *Var) {
	if v.Annotation != nil && v.Reason != FromAnnotation && !s.module.Release.Has(release.TypingModule) {
		inner := *s
		inner.isAnnotation = true
		inner.keptAnnotation = f.Directives.Binding && !f.Special || f.Class != nil && f.Class.Type == nil
		inner.evaluate(v.Annotation)
	}
}
