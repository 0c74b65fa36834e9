package resolve

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// decoration is what a definition's decorators tell the compiler.
type decoration struct {
	directives Directives
	// compileAs is "cfunc", "ccall", "cclass" or "".
	compileAs string
	final     bool
	// cOnly names a directive that only a C function may have.
	cOnly   string
	locals  []syntax.Arg
	returns syntax.Expr
	// dataclass is the decorator that makes a cdef class a dataclass.
	dataclass syntax.Expr
	// others are the decorators that are no directive, outermost first.
	others []syntax.Decorator
}

// callee splits `f(args)` into f and its arguments; any other expression is itself.
func callee(e syntax.Expr) (syntax.Expr, []syntax.Arg, bool) {
	if call, ok := e.(*syntax.Call); ok {
		return call.Func, call.Args, true
	}
	return e, nil, false
}

// decorate reads decorators from the innermost out, so that the outermost wins.
func (s *scope) decorate(decorators []syntax.Decorator, place string) decoration {
	d := decoration{directives: s.directives, compileAs: s.compileAs}
	for i := len(decorators) - 1; i >= 0; i-- {
		if !s.applyDirective(&d, decorators[i].X, decorators[i].Span, place) {
			d.others = append(d.others, decorators[i])
		}
		if d.compileAs == inCClass && place == inClass {
			place = inCClass
		}
	}
	for i, j := 0, len(d.others)-1; i < j; i, j = i+1, j-1 {
		d.others[i], d.others[j] = d.others[j], d.others[i]
	}
	return d
}

// applyDirective reports whether the expression is a directive.
func (s *scope) applyDirective(d *decoration, e syntax.Expr, at syntax.Span, place string) bool {
	target, args, called := callee(e)
	name := s.cythonName(target)
	if name == "" {
		return false
	}
	r := s.module.Release
	kind, places := directiveRule(name, r)
	if kind == noSuchDirective {
		return s.refuseUnknownDirective(name, target, called, place)
	}
	value := "True"
	switch {
	case !called && (kind == takesOther || kind == takesString):
		s.fail(readingDirectives, at, "The "+quoted(name)+" directive should be used as a function call.")
		return true
	case called && kind == takesBool:
		value = s.booleanArgument(name, args, at)
	}
	if places != "" && !strings.Contains(places, ","+place+",") {
		s.fail(readingDirectives, at, "The "+name+" compiler directive is not allowed in "+place+" scope")
		return true
	}
	switch name {
	case "cfunc", "ccall", "cclass":
		d.compileAs = name
	case "dataclasses.dataclass":
		d.compileAs, d.dataclass = inCClass, e
	case "total_ordering":
		d.compileAs = inCClass
	case "final":
		d.final = value == "True"
	case "inline", "nogil", "with_gil":
		if len(args) == 0 || s.constant(args[0].Value).truth() {
			d.cOnly = name
		}
	case "locals":
		d.locals = append(d.locals, args...)
	case "returns":
		if len(args) == 1 {
			d.returns = args[0].Value
		}
	default:
		if kind == takesBool && value != "" {
			d.directives.set(name, value, s.loc(at))
		}
	}
	return true
}

func (s *scope) refuseUnknownDirective(name string, target syntax.Expr, called bool, place string) bool {
	switch {
	case name == "dataclasses.dataclass" && !strings.HasPrefix(s.file.Text(target.Range()), "cython."):
	case place == inWith || name == "warn" || name == "optimize":
		return place != inWith
	case !called:
		s.fail(readingDirectives, target.Range(), "Invalid directive: "+quoted(name)+".")
		return true
	case place == inFunction || place == inClass:
		s.fail(readingCythonNames, target.Range(), quoted(name)+" not a valid cython language construct")
	}
	return false
}

// booleanArgument returns "True", "False", or "" if the directive is left as it is.
func (s *scope) booleanArgument(name string, args []syntax.Arg, at syntax.Span) string {
	if len(args) > 0 && args[len(args)-1].Name.Text != "" && (name == "overflowcheck" || name == "infer_types" || name == "embedsignature") {
		return ""
	}
	if len(args) == 1 && args[0].Name.Text == "" {
		if c, ok := args[0].Value.(*syntax.Const); ok && c.Kind != syntax.Ellipsis {
			defaults := defaultDirectives(s.module.Release)
			flag := defaults.flag(name)
			if c.Kind == syntax.True || c.Kind == syntax.None && flag != nil && *flag {
				return "True"
			}
			return "False"
		}
	}
	s.fail(readingDirectives, at, "The "+name+" directive takes one compile-time boolean argument")
	return ""
}

// withDirectives is the scope inside a with statement, and whether all its items are directives.
func (s *scope) withDirectives(stmt *syntax.With) (*scope, bool) {
	d, all := decoration{directives: s.directives, compileAs: s.compileAs}, true
	for _, item := range stmt.Items {
		all = s.applyDirective(&d, item.X, item.X.Range(), inWith) && all
	}
	inner := *s
	inner.directives, inner.compileAs = d.directives, d.compileAs
	return &inner, all
}

// DirectivesIn are those in force in the body of a with statement.
func (m *Module) DirectivesIn(file *syntax.File, stmt *syntax.With, outer Directives) Directives {
	inner, _ := m.topScope(file).under(outer).withDirectives(stmt)
	return inner.directives
}

func (s *scope) declareWith(stmt *syntax.With) {
	inner, onlyDirectives := s.withDirectives(stmt)
	inner.conditional = s.conditional || !onlyDirectives
	for _, item := range stmt.Items {
		inner.bindTargets(item.Target)
	}
	inner.declareAll(stmt.Body)
}

// refuseDecorators reports a decorator on a C function or a cdef class.
func (s *scope) refuseDecorators(at syntax.Span, onClass bool) {
	switch {
	case !s.module.Release.Has(release.Dataclasses):
		s.fail(readingDirectives, at, "Cdef functions/classes cannot take arbitrary decorators.")
	case onClass:
		s.fail(declaring, at, "Cdef functions/classes cannot take arbitrary decorators.")
	default:
		s.fail(decorating, at, "Cdef functions cannot take arbitrary decorators.")
	}
}
