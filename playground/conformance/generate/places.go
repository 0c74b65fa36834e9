package generate

import "strings"

// A place is where a parameter, hint or C type can stand. In its templates, §
// is a name that is unique in the module, and the other marks are filled in:
//
//	<P> a parameter named x     <H> a hint     <T> a C type
//	<D> a directive's decorator, or nothing     <V> the value
//	<C>, <F>, <S> the start of a cdef class, a cpdef function and a cdef function
//	<R> one of the parameters
type place struct{ code, call string }

// dispatches reports whether Python calls the parameter's function as an ordinary one, so that it may be fused.
func (at place) dispatches() bool {
	has := func(part string) bool { return strings.Contains(at.code, part) }
	return has("<P>") && !has("__") && !has("setter") && !has("inner")
}

// parameterPlaces can be written in any module.
var parameterPlaces = []place{
	{"<D>def §(<P>): return x", "§(<V>)"},
	{"<D>def §(<P>): return x", "§(x=<V>)"},
	{"<D>def §(a, <P>): return x", "§(0, <V>)"},
	{"<D>def §(*, <P>): return x", "§(x=<V>)"},
	{"<D>def §(<P>, *args, **kwargs): return x", "§(<V>, 1, y=2)"},
	{"class §:\n    <D>def m(self, <P>): return x", "§().m(<V>)"},
	{"<D>class §:\n    def __init__(self, <P>): self.x = x", "§(<V>).x"},
	{"class §:\n    @staticmethod\n    <D>def m(<P>): return x", "§.m(<V>)"},
	{"<D><C> §:\n    def m(self, <P>): return x", "§().m(<V>)"},
	{"<C> §:\n    <D>def m(self, <P>): return x", "§().m(<V>)"},
	{"<C> §:\n    <D>def __init__(self, <P>): pass", "§(<V>)"},
	{"<C> §:\n    def __cinit__(self, <P>): pass", "§(<V>)"},
	{"<C> §Base:\n    def __cinit__(self, <P>): pass\n<C> §(§Base):\n    def __init__(self, x): pass", "§(<V>)"},
	{"<C> §:\n    @classmethod\n    <D>def m(cls, <P>): return x", "§.m(<V>)"},
	{"<C> §:\n    @staticmethod\n    def m(<P>): return x", "§.m(<V>)"},
	{"<C> §:\n    def __call__(self, <P>): return x", "§()(<V>)"},
	{"<D>def §(<P>): yield x", "§(<V>)"},
	{"<D>async def §(<P>): return x", "§(<V>)"},
	{"<D>def §(y):\n    def inner(<P>): return x\n    return inner(y)", "§(<V>)"},
	{"with cython.annotation_typing(False):\n    <D>def §(<P>): return x", "§(<V>)"},
	{"@cython.annotation_typing(False)\n<C> §:\n    <D>def m(self, <P>): return x", "§().m(<V>)"},
	{"<D>def §(<P>, y: Options = None): return x", "§(<V>, 1)"},
	{"def §inner(<P>): return x\n<D>def §(x): return §inner(x)", "§(<V>)"},
}

// requiredPlaces take a parameter that has no default.
var requiredPlaces = []place{
	{"<C> §:\n    def __getitem__(self, <P>): return x", "§()[<V>]"},
	{"<C> §:\n    def __setitem__(self, key, <P>): pass", "§().__setitem__(0, <V>)"},
	{"<C> §:\n    def __eq__(self, <P>): return True", "§() == <V>"},
	{"<C> §:\n    def __mul__(self, <P>): return x", "§() * <V>"},
	{"<C> §:\n    def __contains__(self, <P>): return True", "<V> in §()"},
	{"<D><C> §:\n    @property\n    def p(self): return 1\n    @p.setter\n    def p(self, <P>): pass", `setattr(§(), "p", <V>)`},
	{"<C> §:\n    @property\n    def p(self): return 1\n    @p.setter\n    <D>def p(self, <P>): pass", `setattr(§(), "p", <V>)`},
	{"class §:\n    @property\n    def p(self): return 1\n    @p.setter\n    def p(self, <P>): pass", `setattr(§(), "p", <V>)`},
}

var cpdefPlaces = []place{
	{"<D><F> §(<P>): return x", "§(<V>)"},
	{"<C> §:\n    <D><F> m(self, <P>): return x", "§().m(<V>)"},
	{"<D><S> §inner(<P>): return x\ndef §(x): return §inner(x)", "§(<V>)"},
}

var hintPlaces = []place{
	{"<D>def §(x) -> <H>: return x", "§(<V>)"},
	{"<D><F> §(x) -> <H>: return x", "§(<V>)"},
	{"<D>def §(x):\n    y: <H> = x\n    return y", "§(<V>)"},
	{"<C> §:\n    y: <H>\n    def m(self, x):\n        self.y = x\n        return self.y", "§().m(<V>)"},
	{"@dataclass\nclass §:\n    x: <H>", "§(<V>).x"},
}

// fieldPlaces need a release that has cdef dataclasses.
var fieldPlaces = []place{
	{"<D>@dataclass\n<C> §:\n    x: <H>", "§(<V>).x"},
	{"@dataclasses.dataclass(frozen=True)\n<C> §:\n    a: object\n    x: <H>", "§(0, x=<V>).x"},
	{"@cython.dataclasses.dataclass\n<C> §:\n    x: <H> = None", "§(<V>).x"},
	{"@dataclass\n<C> §Base:\n    x: <H>\n@dataclass(kw_only=True)\n<C> §(§Base):\n    y: int = 0", "§(x=<V>).x"},
	{"@dataclass\n<C> §:\n    x: <H> = field(repr=False)", `setattr(§(<V>), "x", <V>)`},
}

var cTypePlaces = []place{
	{"def §(x):\n    cdef <T> y = x\n    return y", "§(<V>)"},
	{"cdef class §:\n    cdef public <T> x", `setattr(§(), "x", <V>)`},
	{"cdef class §:\n    cdef readonly <T> x\n    def __init__(self, x): self.x = x", "§(<V>).x"},
	{"cpdef <T> §(x) except *: return x", "§(<V>)"},
	{"cpdef <T> §(x): return x", "§(<V>)"},
}

// decorators stand at <D>.
var decorators = list(`@cython.annotation_typing(False); @cython.annotation_typing(False); @cython.annotation_typing(True);
	@cython.always_allow_keywords(False); @cython.always_allow_keywords(True); @cython.binding(False); @cython.binding(True);
	@cython.allow_none_for_extension_args(False); @cython.nonecheck(True); @cython.boundscheck(False)`)

// moduleDirectives go in the header comment or on the command line.
var moduleDirectives = list(`annotation_typing=False; annotation_typing=True; always_allow_keywords=False; always_allow_keywords=True;
	binding=False; binding=True; allow_none_for_extension_args=False; c_string_type=unicode,c_string_encoding=utf8;
	c_string_encoding=ascii; infer_types=True; nonecheck=True`)

// bindingPlaces hold a whole signature at <P>, and take whole arguments at <V>.
var bindingPlaces = []place{
	{"<D>def §(<P>): return <R>", "§(<V>)"},
	{"<D>def §(<P>): return <R>", "§(<V>)"},
	{"class §:\n    <D>def m(self, <P>): return <R>", "§().m(<V>)"},
	{"class §:\n    def __init__(self, <P>): pass", "§(<V>)"},
	{"class §:\n    @classmethod\n    def m(cls, <P>): return <R>", "§.m(<V>)"},
	{"<C> §:\n    <D>def m(self, <P>): return <R>", "§().m(<V>)"},
	{"<C> §:\n    def m(self, <P>): return <R>", "§.m(§(), <V>)"},
	{"<C> §Base:\n    def m(self, <P>): return <R>\nclass §(§Base): pass", "§().m(<V>)"},
	{"<C> §:\n    def __init__(self, <P>): pass", "§(<V>)"},
	{"<C> §:\n    def __cinit__(self, <P>): pass", "§(<V>)"},
	{"<C> §:\n    def __cinit__(self, <P>): pass\n    def __init__(self, a, b=1): pass", "§(<V>)"},
	{"<C> §:\n    def __call__(self, <P>): return <R>", "§()(<V>)"},
	{"<C> §:\n    @classmethod\n    def m(cls, <P>): return <R>", "§.m(<V>)"},
	{"<C> §:\n    @staticmethod\n    def m(<P>): return <R>", "§().m(<V>)"},
}

// plainBindingPlaces take no stars and no slash.
var plainBindingPlaces = []place{
	{"<D><F> §(<P>): return <R>", "§(<V>)"},
	{"<C> §:\n    <F> m(self, <P>): return <R>", "§().m(<V>)"},
}
