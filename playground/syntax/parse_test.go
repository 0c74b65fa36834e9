package syntax

import (
	"strings"
	"testing"
)

func TestExpressions(t *testing.T) {
	for source, want := range map[string]string{
		"a - b - c * d ** -e":       "((a - b) - (c * (d ** Unary{Op=- X=e})))",
		"not a is not b and c":      "(Unary{Op=not X=Compare{X=a Rest=[Comparison{Op=is not Y=b}]}} and c)",
		"a < b not in c | d":        "Compare{X=a Rest=[Comparison{Op=< Y=b} Comparison{Op=not in Y=(c | d)}]}",
		"<Ext?>a.b + 1":             "(Cast{Type=Ext Checked X=Attribute{X=a Name=b}} + 1)",
		"a < <char*>&b":             "Compare{X=a Rest=[Comparison{Op=< Y=Cast{Type=*char X=Unary{Op=& X=b}}}]}",
		"<double[:n]>p":             "Cast{Type=view[Slice{High=n}]double X=p}",
		"sizeof(unsigned long)":     "Call{Func=sizeof Args=[Arg{Value=TypeExpr{Type=unsigned long}}]}",
		"sizeof(a * b)":             "Call{Func=sizeof Args=[Arg{Value=(a * b)}]}",
		"f[char*]":                  "Subscript{X=f Index=TypeExpr{Type=*char}}",
		"new vector[int]()":         "Call{Func=New{Type=vector[TypeArg{Type=int}]}}",
		"f(a, *b, c=1, **d)":        "Call{Func=f Args=[Arg{Value=a} Arg{Star=1 Value=b} Arg{Name=c Value=1} Arg{Star=2 Value=d}]}",
		"a[1:, ::2]":                "Subscript{X=a Index=Tuple{Items=[Slice{Low=1} Slice{Step=2}]}}",
		"{**a, b: c}":               "Dict{Items=[DictItem{Value=a} DictItem{Key=b Value=c}]}",
		"[a for a, b in c if d]":    "Comprehension{Kind=1 Value=a Loops=[Loop{Target=Tuple{Items=[a b]} Iter=c Conds=[d]}]}",
		"lambda a=1: a if b else c": "Lambda{Params=[Param{Name=a Default=1}] Body=Conditional{Then=a Cond=b Else=c}}",
		`f"{{{<int>a!r:>{w}} {b=}"`: `String{Kind=4 Parts=["{" StringPart{X=Cast{Type=int X=a} Conversion=114 ` +
			`Spec=[">" StringPart{X=w}]} " " "b=" StringPart{X=b Conversion=114}]}`,
		`f"{d["k"]}"`: `String{Kind=4 Parts=[StringPart{X=Subscript{X=d Index=String{Parts=["k"]}}}]}`,
		"größe + 名前":  "(größe + 名前)",
	} {
		if got := dump(mustParse(t, source).Body[0].(*ExprStmt).X); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestDeclaredTypes(t *testing.T) {
	for source, want := range map[string]string{
		"x":                                "object",
		"long int x":                       "long",
		"unsigned x":                       "unsigned int",
		"long unsigned long x":             "unsigned long long",
		"signed char x":                    "signed char",
		"long double complex x":            "long double complex",
		"int a, *b, c[2][3]":               "int; *int; [2][3]int",
		"int[2][3] x":                      "[2][3]int",
		"const char * const *x":            "*const *const char",
		"int *x[4]":                        "[4]*int",
		"int (*x)[4]":                      "*[4]int",
		"Ext (*x)(int, Ext e) nogil":       "*FuncType{Params=[Param{Type=int} Param{Type=Ext Name=e}] Nogil}Ext",
		"const np.float64_t[:, ::1] x":     "view[Slice{} Slice{Step=1}]const np.float64_t",
		"(int, char*) x":                   "tuple[int *char]",
		"map[string, Ext*].iterator& x":    "&map[TypeArg{Type=string} TypeArg{Type=*Ext}].iterator",
		"np.ndarray[double, ndim=2] x = y": "np.ndarray[TypeArg{Type=double} TypeArg{Name=ndim Value=2}]",
	} {
		var types []string
		for _, v := range mustParse(t, "cdef "+source).Body[0].(*VarDecl).Vars {
			types = append(types, dumpType(v.Type))
		}
		if got := strings.Join(types, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestStatements(t *testing.T) {
	for source, want := range map[string]string{
		"def f(a, /, int b=1, *c, Ctx d not None: Ctx, **e) -> T: pass": "FuncDef{Name=f Params=[Param{Kind=1 Name=a} " +
			"Param{Type=int Name=b Default=1} Param{Star=1 Name=c} Param{Kind=2 Type=Ctx Name=d None=1 Annotation=Ctx} " +
			"Param{Star=2 Name=e}] Returns=T Body=[Pass{}]}",
		"cpdef inline char* f(Ext, int, b=*) except? NULL nogil": "FuncDef{Kind=2 ReturnType=*char Name=f Params=[" +
			"Param{Name=Ext MaybeType} Param{Type=int} Param{Name=b MaybeType Optional}] " +
			"Exception=ExceptClause{Kind=3 Value=NULL} Inline Nogil}",
		"cdef readonly:\n  int a\n  b": "VarDecl{Kind=1 Visibility=2 InBlock Vars=[Var{Name=a Type=int}]} " +
			"VarDecl{Kind=1 Visibility=2 InBlock Vars=[Var{Name=b}]}",
		"cdef extern from 'a.h' nogil:\n  T f 'g'[T](...)": "ExternBlock{Header=a.h Nogil Body=[FuncDef{Kind=1 " +
			"Visibility=3 ReturnType=T Name=f TypeParams=[Param{Name=T}] Nogil Variadic}]}",
		"ctypedef extern class a.b.C [object S]:\n  pass": "ClassDef{Kind=3 Visibility=3 Module=a.b Name=C Body=[Pass{}]}",
		"cdef class A":                     "ClassDef{Kind=1 Name=A}",
		"class A(B, metaclass=M): pass":    "ClassDef{Name=A Bases=[B] Keywords=[Arg{Name=metaclass Value=M}] Body=[Pass{}]}",
		"cpdef enum E:\n  a = 1, b\n  c":   "EnumDef{Kind=2 Name=E Members=[EnumMember{Name=a Value=1} EnumMember{Name=b} EnumMember{Name=c}]}",
		"ctypedef fused F:\n  int\n  a.b":  "FusedDef{Name=F Types=[int a.b]}",
		"cdef packed struct S:\n  int api": "StructDef{Kind=1 Packed Name=S Body=[VarDecl{Kind=1 InBlock Vars=[Var{Name=api Type=int}]}]}",
		"from ...a . b cimport (c as d,)":  "FromImport{Cimport Level=3 Module=a.b Names=[Alias{Name=c As=d}]}",
		"IF A:\n  DEF b = 1\nELSE:\n  include 'c.pxi'": "If{CompileTime Clauses=[Clause{Cond=A Body=[Define{Name=b Value=1}]}] " +
			"Else=[Include{Path=c.pxi}]}",
		"for i from a <= i < b by 2: break": "For{From Target=i Iter=Compare{X=a Rest=[Comparison{Op=<= Y=i} " +
			"Comparison{Op=< Y=b}]} Step=2 Body=[Branch{}]}",
		"with (a as b, c): pass":                  "With{Items=[WithItem{X=a Target=b} WithItem{X=c}] Body=[Pass{}]}",
		"with (a).b: pass":                        "With{Items=[WithItem{X=Attribute{X=a Name=b}}] Body=[Pass{}]}",
		"match a:\n  case 1 | b as c if d: pass":  "Match{Subject=a Cases=[Case{Pattern=((1 | b) as c) Guard=d Body=[Pass{}]}]}",
		"match = type = print; match[a]: int = 1": "Assign{Targets=[match type] Value=print} AnnAssign{Target=Subscript{X=match Index=a} Annotation=int Value=1}",
	} {
		if got := dump(mustParse(t, source).Body); got != "["+want+"]" {
			t.Errorf("%s\n got %s\nwant [%s]", source, got, want)
		}
	}
}

func TestPythonFilesHaveNoCythonSyntax(t *testing.T) {
	if f := Parse("m.py", "include = cdef = IF\ndef f(int, long=1): pass", Options{}); len(f.Errors) > 0 {
		t.Error(f.Errors)
	}
	for _, source := range []string{"cdef int x", "x = <int>y", "def f(int x): pass"} {
		if f := Parse("m.pyi", source, Options{}); len(f.Errors) != 1 {
			t.Errorf("%s: %v", source, f.Errors)
		}
	}
}

func TestSpansOfPieces(t *testing.T) {
	f := mustParse(t, "@d\ndef f(Ctx  c not None : (A | B) = ((1))) -> T:  # note\n    pass  # end\n\n")
	def := f.Body[0].(*FuncDef)
	param := def.Params[0]
	for want, span := range map[string]Span{
		"@d": def.Decorators[0].Span, "Ctx  c": param.Declarator, "not None": param.NoneSpan,
		": (A | B)": param.AnnotationSpan, "A | B": param.Annotation.Range(), "= ((1))": param.DefaultSpan,
		"((1))": f.Outer(param.Default), "B": f.Outer(param.Annotation.(*Binary).Y), "# note": f.Comments[0],
		"def f(Ctx  c not None : (A | B) = ((1))) -> T:": def.Header,
		strings.TrimSuffix(f.Source, "  # end\n\n"):      def.Span,
	} {
		if got := f.Text(span); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStringValues(t *testing.T) {
	for _, c := range []struct {
		source, want string
		exact        bool
	}{
		{`"a\tb\x41\101\u00e9\U0001F600\q" 'c'`, "a\tbAAé😀\\qc", true},
		{`b"\xff\u0041"`, "\xff\\u0041", true},
		{`r"\n\""`, `\n\"`, true},
		{"'''a\r\nb\\\r\nc'''", "a\nbc", true},
		{`"\N{DASH}"`, `\N{DASH}`, false},
		{`f"a{b}}}"`, "a}", false},
	} {
		s := mustParse(t, c.source).Body[0].(*ExprStmt).X.(*String)
		if s.Value() != c.want || s.Exact() != c.exact {
			t.Errorf("%s: got %q, exact %v", c.source, s.Value(), s.Exact())
		}
	}
}

func TestQuotedAnnotations(t *testing.T) {
	for _, c := range []struct{ source, expr, ctype string }{
		{`" Ext | None"`, "(Ext | Const{})", ""},
		{"'''A |\n B'''", "(A | B)", ""},
		{`"A" "\x42"`, "AB", "AB"},
		{`"unsigned int"`, "", "unsigned int"},
		{`"not a type!"`, "", ""},
		{`""`, "", ""},
	} {
		f := mustParse(t, c.source)
		s := f.Body[0].(*ExprStmt).X.(*String)
		var expr, ctype string
		if x := f.ParseQuoted(s); x != nil && s.Contains(x.Range()) {
			expr = dump(x)
		}
		if typ := f.ParseQuotedType(s); typ != nil {
			ctype = dump(typ)
		}
		if expr != c.expr || ctype != c.ctype {
			t.Errorf("%s: got %q and %q", c.source, expr, ctype)
		}
	}
}

func TestParseExpr(t *testing.T) {
	if f, x := ParseExpr("  f(include)  # why\n"); len(f.Errors) > 0 || dump(x) != "Call{Func=f Args=[Arg{Value=include}]}" {
		t.Error(dump(x), f.Errors)
	}
	for source, want := range map[string]string{
		"":          "Expected an expression, found the end of the line",
		"f(1":       "'(' was never closed",
		"f(a=1, 2)": "Non-keyword arg following keyword arg",
		"f()\ng()":  "Expected the end of the expression, found 'g'",
	} {
		if f, x := ParseExpr(source); len(f.Errors) != 1 || f.Errors[0].Message != want || dump(x) != "BadExpr{}" {
			t.Errorf("%q: %v", source, f.Errors)
		}
	}
}

func TestPositions(t *testing.T) {
	long := strings.Repeat("é😀", 200)
	f := mustParse(t, "\uFEFFa\r\nb\r'"+long+"', c\n")
	for _, c := range []struct {
		name                string
		line, column, utf16 int
	}{{"a", 1, 1, 1}, {"b", 2, 1, 4}, {"c", 3, 405, 610}} {
		offset := int32(strings.Index(f.Source, c.name))
		if line, column := f.Position(offset); line != c.line || column != c.column || int(f.UTF16(offset)) != c.utf16 {
			t.Errorf("%s is at %d:%d, unit %d", c.name, line, column, f.UTF16(offset))
		}
	}
	if f.Text(f.LineSpan(1)) != "a" || f.Newline() != "\r\n" {
		t.Errorf("line 1 is %q and ends in %q", f.Text(f.LineSpan(1)), f.Newline())
	}
}
