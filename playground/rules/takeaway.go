package rules

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pyxlens/playground/patch"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

// guideline is for a contributor guide or AGENTS.md.
const guideline = "## Annotations in Cython code\n\n" +
	"Cython enforces annotations at run time. With `options: Options | None` and a `cdef class Options`, a dict raises " +
	"`TypeError` before the body runs (from Cython 3.1; `Optional[Options]` from 3.0). Narrowing a hint can break callers.\n\n" +
	"- If a value such as a dict is part of the public interface, add it to the union.\n" +
	"- If it is only tolerated, use `@cython.annotation_typing(False)`. It needs `cimport cython`, and leaves the stub as it is.\n" +
	"- The directive unchecks the whole function. Declare its other parameters and its locals in C style " +
	"(`Context ctx not None: Context`, `double rate: float`), and reach C members of the loosened parameter through a typed local or `<Options?>`.\n" +
	"- Do not use it on a property setter (it does nothing), on a dataclass (the fields stop checking), on a `cpdef` whose `.pxd` " +
	"types the parameter, where the body copies the parameter to a local (Cython 3.3 still types that local), or where it would drop an `int`, `bool` or return check. Quote the whole union there " +
	"(`\"Options | None\"`) and say why in a comment. `\"Options\"` alone is still enforced.\n" +
	"- Loosen every function on the way to the conversion, `__cinit__` included, and add a test that passes a dict.\n"

// Takeaway is the patch, test and guideline for one of a finding's fixes, or nil.
func (r *Result) Takeaway(id string, fix int) *report.Takeaway {
	f := r.find(id)
	plans := r.plansOf(f, fix+1)
	if fix < 0 || fix >= len(plans) {
		return nil
	}
	return &report.Takeaway{
		Patch:     patch.UnifiedEdits(r.m.Project, plans[fix].Edits),
		Test:      r.regressionTest(f, plans[fix].after),
		Guideline: guideline,
	}
}

// testFile is a pytest module in the making.
type testFile struct {
	m       *resolve.Module
	imports []string
	names   []string
	tests   string
}

// regressionTest is a pytest file for the finding's example, or "" if the fix does not show in it.
func (r *Result) regressionTest(f *finding, after *resolve.Module) string {
	before := f.Example
	if before == nil || f.f == nil || before.Outcome == report.Unknown || before.Outcome == report.DoesNotCompile {
		return ""
	}
	t := testFile{m: r.m}
	name := "test_" + identifier(f.f.QualName())
	switch now := r.try(after, before.Call); {
	case before.Outcome == report.Crashes && now.Outcome == report.Raises:
		t.addInChild(name+"_raises_for_none", before.Call, now.Exception)
	case before.Outcome == report.Raises && (now.Outcome == report.Returns || now.Outcome == report.Enters),
		before.Outcome == report.Returns && now.Value != "" && now.Value != before.Value:
		t.addWorking(name+"_"+firstOf(f.promise, "works"), before.Call, now.Value)
	default:
		return ""
	}
	if f.entry != nil {
		// The fix must not have opened the parameter to everything.
		if call, ok := trace.CallWith(f.entry, "object()"); ok && r.try(after, call).Exception == "TypeError" {
			t.need("import pytest")
			t.add(name+"_still_refuses_other_values", call, "with pytest.raises(TypeError):", "    "+call)
		}
	}
	return t.String()
}

func (t *testFile) addWorking(name, call, value string) {
	if value == "" || strings.Contains(value, "nan") || strings.Contains(value, "inf") {
		t.add(name, call, call+"  # must not raise")
	} else {
		t.add(name, call, "assert "+call+" == "+value)
	}
}

// addInChild makes the call in another process, since a crash would end pytest too.
func (t *testFile) addInChild(name, call, exception string) {
	child := testFile{m: t.m}
	child.use(call)
	t.need("import os", "import subprocess", "import sys")
	t.add(name, "",
		"# A crash would end pytest too, so the call gets a process of its own.",
		"code = "+strconv.Quote(child.header()+call),
		`env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}`,
		`child = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)`,
		"assert child.returncode == 1",
		"assert "+strconv.Quote(exception+":")+" in child.stderr")
}

func (t *testFile) add(name, call string, lines ...string) {
	t.use(call)
	t.tests += "\n\ndef " + name + "():\n    " + strings.Join(lines, "\n    ") + "\n"
}

func (t *testFile) need(lines ...string) {
	for _, line := range lines {
		if !slices.Contains(t.imports, line) {
			t.imports = append(t.imports, line)
		}
	}
}

// use imports the names in a call.
func (t *testFile) use(call string) {
	_, e := syntax.ParseExpr(call)
	syntax.Inspect(e, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		switch {
		case !ok:
		case name.Text == "np":
			t.need("import numpy as np")
		case name.Text == "collections":
			t.need("import collections")
		case name.Text == "OrderedDict" || name.Text == "defaultdict":
			t.need("from collections import " + name.Text)
		default:
			t.useSymbol(t.m.Lookup(name.Text))
		}
		return true
	})
}

func (t *testFile) useSymbol(s *resolve.Symbol) {
	switch {
	case s == nil:
	case s.CImported && !s.Imported && s.Class != nil:
		// A cimported class is no attribute of the module that cimports it.
		line := "from " + s.Class.Home + " import " + s.Class.Name
		if s.Name != s.Class.Name {
			line += " as " + s.Name
		}
		t.need(line)
	case !slices.Contains(t.names, s.Name):
		t.names = append(t.names, s.Name)
	}
}

func (t *testFile) header() (text string) {
	if len(t.imports) > 0 {
		text = strings.Join(t.imports, "\n") + "\n"
	}
	if len(t.names) == 0 {
		return text
	}
	if text != "" {
		text += "\n"
	}
	slices.Sort(t.names)
	parts := strings.Split(t.m.Name, ".")
	for i, part := range parts {
		parts[i] = strings.Map(nameRune, part)
	}
	return text + "from " + strings.Join(parts, ".") + " import " + strings.Join(t.names, ", ") + "\n"
}

func (t *testFile) String() string { return t.header() + t.tests }

// nameRune keeps a file's name from being read as code.
func nameRune(c rune) rune {
	if unicode.IsLetter(c) || unicode.IsDigit(c) {
		return c
	}
	return '_'
}

func identifier(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return c == '.' || c == '_' })
	return strings.Join(words, "_")
}
