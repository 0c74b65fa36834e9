package resolve

import (
	"errors"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// Directives are the compiler directives that bear on a call.
type Directives struct {
	AnnotationTyping bool
	// TypingSetAt is where AnnotationTyping was last set: nowhere for the default
	// and for a build flag.
	TypingSetAt Loc
	// AllowNone is allow_none_for_extension_args.
	AllowNone           bool
	AlwaysAllowKeywords bool
	Binding             bool
	NoneCheck           bool
	CDivision           bool
	OverflowCheck       bool
	AutoCpdef           bool
	CPow                bool
	Wraparound          bool
	BoundsCheck         bool
	InitializedCheck    bool
	// CAPIBinop is c_api_binop_methods.
	CAPIBinop bool
	// LegacyNoexcept is legacy_implicit_noexcept.
	LegacyNoexcept bool
	// InferTypes is "True", "False", or "" for the default, safe inference.
	InferTypes string
	// LanguageLevel is "2", "3" or "3str". It is "3" unless set.
	LanguageLevel string
	// CStringType is "bytes" unless set; CStringEncoding is normalised, as "utf8" or "ascii".
	CStringType, CStringEncoding string
}

// An argumentKind is what a directive takes.
type argumentKind uint8

const (
	noSuchDirective argumentKind = iota
	takesBool
	takesString
	// takesNothing may stand without a call, and takesOther must be called.
	takesNothing
	takesOther
)

// The places where a directive may stand, by the names that Cython's errors use.
const (
	inModule   = "module"
	inFunction = "function"
	inClass    = "class"
	inCClass   = "cclass"
	inWith     = "with statement"
)

// directiveRule gives a directive's argument and the places it is kept to, with
// commas around each. No places means anywhere.
func directiveRule(name string, r release.Release) (argumentKind, string) {
	since := func(t release.Trait, kind argumentKind, places string) (argumentKind, string) {
		if !r.Has(t) {
			return noSuchDirective, ""
		}
		return kind, places
	}
	switch name {
	case "annotation_typing":
		if !r.Has(release.ScopedTypingDirective) {
			return takesBool, ",module,"
		}
		return takesBool, ""
	case "allow_none_for_extension_args", "always_allow_keywords", "auto_cpdef", "binding", "boundscheck",
		"c_api_binop_methods", "cdivision", "cdivision_warnings", "cpow", "embedsignature", "fast_getattr",
		"infer_types", "initializedcheck", "linetrace", "nonecheck", "overflowcheck", "profile", "py2_import",
		"remove_unreachable", "unraisable_tracebacks", "wraparound", "show_performance_hints", "infer_types.verbose",
		"overflowcheck.fold", "ccomplex", "formal_grammar":
		return takesBool, ""
	case "autotestdict", "emit_code_comments", "fast_gil", "np_pythran", "old_style_globals",
		"autotestdict.all", "autotestdict.cdef", "preliminary_late_includes_cy28":
		return takesBool, ",module,"
	case "c_string_encoding", "c_string_type", "language_level", "set_initial_path":
		return takesString, ",module,"
	case "callspec", "embedsignature.format":
		return takesString, ""
	case "auto_pickle", "type_version_tag":
		return takesBool, ",module,cclass,"
	case "iterable_coroutine":
		return takesBool, ",module,function,"
	case "final":
		return takesBool, ",cclass,function,"
	case "internal", "no_gc", "no_gc_clear":
		return takesBool, ",cclass,"
	case "freelist":
		return takesOther, ",cclass,"
	case "ccall", "cfunc", "nogil":
		return takesNothing, ",function,with statement,"
	case "cclass":
		return takesNothing, ",class,cclass,with statement,"
	case "inline":
		return takesNothing, ",function,"
	case "locals", "returns", "exceptval":
		return takesOther, ",function,"
	case "test_assert_path_exists", "test_fail_if_path_exists":
		return takesOther, ",function,class,cclass,"
	case "dataclasses.dataclass", "total_ordering":
		return since(release.Dataclasses, takesNothing, ",class,cclass,")
	case "legacy_implicit_noexcept":
		return since(release.Dataclasses, takesBool, ",module,")
	case "cpp_locals":
		return since(release.Dataclasses, takesBool, ",module,function,cclass,")
	case "trashcan":
		return since(release.Dataclasses, takesBool, ",cclass,")
	case "collection_type":
		return since(release.Dataclasses, takesString, ",cclass,")
	case "ufunc", "with_gil":
		return since(release.Dataclasses, takesNothing, ",function,")
	case "gil":
		return since(release.Dataclasses, takesNothing, ",with statement,")
	case "critical_section":
		return since(release.LaterDirectives, takesNothing, ",function,with statement,")
	case "c_compile_guard":
		return since(release.LaterDirectives, takesString, ",function,")
	case "freethreading_compatible":
		return since(release.LaterDirectives, takesBool, ",module,")
	case "subinterpreters_compatible":
		return since(release.LaterDirectives, takesString, ",module,")
	}
	if strings.HasPrefix(name, "warn.") || strings.HasPrefix(name, "optimize.") {
		return takesBool, ""
	}
	return noSuchDirective, ""
}

func defaultDirectives(r release.Release) Directives {
	modern := r.Has(release.KeywordsByDefault)
	return Directives{
		AnnotationTyping: true, AllowNone: true, Wraparound: true, BoundsCheck: true, InitializedCheck: true,
		AlwaysAllowKeywords: modern, Binding: modern, CPow: !modern, CAPIBinop: !modern,
		LanguageLevel: "3", CStringType: "bytes",
	}
}

func (d *Directives) flag(name string) *bool {
	switch name {
	case "annotation_typing":
		return &d.AnnotationTyping
	case "allow_none_for_extension_args":
		return &d.AllowNone
	case "always_allow_keywords":
		return &d.AlwaysAllowKeywords
	case "binding":
		return &d.Binding
	case "nonecheck":
		return &d.NoneCheck
	case "cdivision":
		return &d.CDivision
	case "overflowcheck":
		return &d.OverflowCheck
	case "auto_cpdef":
		return &d.AutoCpdef
	case "cpow":
		return &d.CPow
	case "wraparound":
		return &d.Wraparound
	case "initializedcheck":
		return &d.InitializedCheck
	case "boundscheck":
		return &d.BoundsCheck
	case "c_api_binop_methods":
		return &d.CAPIBinop
	case "legacy_implicit_noexcept":
		return &d.LegacyNoexcept
	}
	return nil
}

// set takes a value that has been checked: "True" or "False" for a flag.
func (d *Directives) set(name, value string, at Loc) {
	if flag := d.flag(name); flag != nil {
		*flag = value == "True"
	}
	switch name {
	case "annotation_typing":
		d.TypingSetAt = at
	case "infer_types":
		d.InferTypes = value
	case "language_level":
		d.LanguageLevel = value
	case "c_string_type":
		d.CStringType = value
	case "c_string_encoding":
		switch d.CStringEncoding = strings.ReplaceAll(strings.ToLower(value), "-", ""); d.CStringEncoding {
		case "usascii":
			d.CStringEncoding = "ascii"
		case "utf_8":
			d.CStringEncoding = "utf8"
		}
	}
}

// BuildDirective checks one `-X name=value` as Cython does, and returns the value in its strict spelling.
func BuildDirective(name, value string, r release.Release) (string, error) {
	kind, _ := directiveRule(name, r)
	switch kind {
	case takesString:
		return value, nil
	case takesBool:
		switch strings.ToLower(value) {
		case "true", "yes":
			return "True", nil
		case "false", "no":
			return "False", nil
		}
		return "", errors.New(notBoolean(name, value))
	default:
		return "", errors.New(`Unknown option: "` + name + `"`)
	}
}

func notBoolean(name, value string) string {
	return name + " directive must be set to True or False, got " + quoted(value)
}

// readHeader sets the file's directives: the defaults, then the build's, then
// the comments that stand above all code.
func (s *scope) readHeader() {
	m, file := s.module, s.file
	s.directives = defaultDirectives(m.Release)
	s.directives.Binding = s.directives.Binding || file.Python
	for name, value := range m.Settings.Directives {
		if strict, err := BuildDirective(name, value, m.Release); err == nil {
			s.directives.set(name, strict, Loc{})
		}
	}
	end := file.Code.End
	if len(file.Body) > 0 {
		end = file.Body[0].Range().Start
	}
	var seen map[string]string
	for _, comment := range file.Comments {
		if comment.Start >= end {
			break
		}
		list, ok := directiveComment(file.Text(comment))
		if !ok || comment.Start > file.LineSpan(file.Line(comment.Start)).Start+int32(len(file.Indent)) {
			continue
		}
		if seen == nil {
			seen = map[string]string{}
		}
		s.readDirectiveList(list, comment, seen)
	}
}

// directiveComment returns what follows "# cython:", if it starts with a setting.
func directiveComment(comment string) (string, bool) {
	label, list, _ := strings.Cut(comment[1:], ":")
	name, _, ok := strings.Cut(list, "=")
	return list, ok && strings.TrimSpace(label) == "cython" && isIdentifier(strings.ReplaceAll(strings.TrimSpace(name), ".", "_"))
}

func (s *scope) readDirectiveList(list string, comment syntax.Span, seen map[string]string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		name, value, ok := strings.Cut(item, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		kind, _ := directiveRule(name, s.module.Release)
		switch old := seen[name]; {
		case !ok:
			s.fail(parsing, comment, `Expected "=" in option "`+item+`"`)
		case kind != takesBool && kind != takesString:
		case kind == takesBool && value != "True" && value != "False":
			s.fail(parsing, comment, notBoolean(name, value))
		case old != "" && old != value:
			if kind == takesString {
				old, value = quoted(old), quoted(value)
			}
			s.fail(parsing, comment, "Conflicting settings found for top-level directive "+name+": "+old+" and "+value)
		default:
			seen[name] = value
			s.directives.set(name, value, s.loc(comment))
		}
	}
}
