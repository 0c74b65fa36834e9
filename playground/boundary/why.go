package boundary

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// why is the sentence that explains a verdict.
func (r receiver) why(tone report.Tone) string {
	t := r.t
	switch {
	case t.Kind == resolve.Unknown:
		return "The declaration of `" + t.Name + "` cannot be seen, and it decides what is accepted."
	case tone == report.ToneUnknown:
		return notModelled(t).Message
	case t.Kind == resolve.Object && !r.takesNone():
		return "Cython tests this parameter for `None`, and for nothing else."
	case t.Kind == resolve.Object:
		return r.whyUnchecked()
	}
	var source string
	switch r.v.Reason {
	case resolve.FromAnnotation:
		source = "the annotation"
	case resolve.FromPxd:
		source = "the declaration in the `.pxd`"
	case resolve.FromDecorator:
		source = "the decorator's type"
	default:
		source = "the declaration"
	}
	name := "`" + t.Name + "`"
	switch {
	case t.Fused() != nil:
		return "`" + t.Fused().Name + "` is a fused type, so Cython picks a version of the function by the argument's type."
	case t.Kind == resolve.Extension && t.Assumed != nil:
		return name + " is taken to be a cdef class, so Cython enforces " + source + "."
	case t.Kind == resolve.Extension:
		return name + " is an extension type, so Cython enforces " + source + r.when() + "."
	case r.takesAnyNumber():
		return "Cython " + r.Module.Release.String() + " enforces " + source + " by turning any number into " + withArticle(t.Name) + "."
	case t.Kind == resolve.Builtin && isExact(t, RuntimeType(t)):
		return "Cython enforces " + source + ", and for a builtin it demands that exact type."
	case t.Kind == resolve.Builtin:
		return "Cython knows " + name + " as a type, so it enforces " + source + r.when() + "."
	case t.Kind == resolve.Memoryview || t.Kind == resolve.Buffer:
		return "Cython asks the value for its buffer, and checks that against " + source + "."
	}
	return "Cython reads " + source + " as the C type " + name + ", and converts the value to that" + r.when() + "."
}

func (r receiver) when() string {
	if r.param == nil {
		return ""
	}
	return " before the body runs"
}

func (r receiver) whyUnchecked() string {
	switch r.v.Reason {
	case resolve.Undeclared:
		return "It has no type, so Cython checks nothing."
	case resolve.DirectiveOff:
		if r.v.Cause.File == nil {
			return "The build sets `annotation_typing=False`, so Cython ignores the annotation."
		}
		return "`annotation_typing` is off here, so Cython ignores the annotation."
	case resolve.WideUnion:
		return "Cython cannot enforce a union of several types, so it ignores the whole annotation."
	case resolve.Quoted:
		return "Cython does not read this quoted annotation as a type, so it checks nothing."
	case resolve.PythonClass:
		return "The annotation names a Python class, and Cython enforces only cdef classes and builtins."
	case resolve.PythonImport:
		return "The annotation's name is imported, not cimported, so the compiler cannot see a type in it."
	case resolve.Alias:
		return "The annotation names a Python variable, and the compiler does not follow those."
	case resolve.ReleaseIgnores:
		return "Cython " + r.Module.Release.String() + " ignores this annotation; a later release enforces it."
	case resolve.PlaceIgnores:
		return "Cython does not use such an annotation in this place."
	case resolve.NotAType:
		return "The annotation is not a type that Cython checks."
	}
	return "It is declared as `object`, which any value is."
}
