package resolve_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const preamble = `cimport cython
import typing
from typing import Optional, Union, List, Dict, Tuple, ClassVar, Any, Final, Annotated
from dataclasses import dataclass, field, InitVar
cdef class E: pass
class P: pass
`

func filesOf(form string) []report.File {
	parts := strings.Split(strings.ReplaceAll(form, " ;; ", "\n"), "\n@@ ")
	main := report.File{Name: "m.pyx", Text: preamble + parts[0] + "\n"}
	if text, ok := strings.CutPrefix(parts[0], "PY "); ok {
		main = report.File{Name: "m.py", Text: "import cython\nfrom typing import Optional\n" + text + "\n"}
	} else if text, ok := strings.CutPrefix(parts[0], "!"); ok {
		main.Text = text + "\n"
	}
	files := []report.File{main}
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(part, "\n")
		files = append(files, report.File{Name: name, Text: text + "\n"})
	}
	return files
}

func resolveForm(form string, fragment bool, settings resolve.Settings) *resolve.Module {
	files := filesOf(form)
	return resolve.NewProject(files, fragment, nil).Module(files[0].Name, settings)
}

func describeType(t *resolve.Type) string {
	if t.Kind == resolve.Fused || t.Kind == resolve.Memoryview && t.Elem.Kind == resolve.Fused {
		return "fused"
	}
	label, ok := map[resolve.Kind]string{
		resolve.Object: "object", resolve.Builtin: "py:" + t.Name, resolve.Extension: "ext:" + t.Name,
		resolve.Buffer: "buffer", resolve.Memoryview: "memoryview", resolve.CTuple: "ctuple",
		resolve.Pointer: "ptr", resolve.CString: "ptr", resolve.Array: "ptr", resolve.Unknown: "unknown",
	}[t.Kind]
	if !ok {
		return "c:" + t.Name
	}
	return label
}

func describeFunc(f *resolve.Func, found map[string]string) {
	for _, p := range f.Params {
		if (p.Name == "x" || p.Name == "y") && p.Kind < resolve.StarArgs && found[p.Name] == "" && f.Kind != resolve.Cdef {
			found[p.Name] = describeType(p.Type)
			if !p.AcceptsNone && p.Type.CanBeNone() && !p.Self && found[p.Name] != "fused" {
				found[p.Name] += "!"
			}
		}
	}
	if f.Name == "r" && f.Role != resolve.Getter {
		found["r"] = describeType(f.Returns.Type)
	}
	if v := f.Local("v"); v != nil {
		found["v"] = describeType(v.Type)
	}
}

func describeModule(m *resolve.Module) string {
	if problems := append(m.SyntaxErrors(), m.Errors...); len(problems) > 0 {
		return "error: " + strings.TrimSpace(problems[0].Message)
	}
	found := map[string]string{}
	for _, f := range m.Funcs {
		if !f.Dormant {
			describeFunc(f, found)
		}
	}
	for _, c := range m.Classes {
		if attr := c.Attr("a"); c.Type != nil && c.Member("a") != nil {
			found["a"] = "classvar"
		} else if attr != nil {
			found["a"] = describeType(attr.Type) + " " + [...]string{"private", "readonly", "public"}[attr.Visibility]
		}
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(found)) {
		parts = append(parts, name+"="+found[name])
	}
	if parts == nil {
		return "compiles"
	}
	return strings.Join(parts, " ")
}

func TestDeclarationsMatchTheCompilers(t *testing.T) {
	data, err := os.ReadFile("testdata/declarations.txt")
	if err != nil {
		t.Fatal(err)
	}
	var forms []string
	expected := map[string]*[release.Count]string{}
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSuffix(line, "\n")
		if fields := strings.Split(line, "\t"); len(fields) == 3 {
			from, _ := release.Parse(fields[1])
			for r := int(from); r < release.Count; r++ {
				expected[forms[len(forms)-1]][r] = fields[2]
			}
		} else if !strings.HasPrefix(line, "#") {
			forms, expected[line] = append(forms, line), new([release.Count]string)
		}
	}
	if len(forms) < 500 {
		t.Fatalf("read only %d forms", len(forms))
	}
	for _, form := range forms {
		m := resolveForm(form, false, resolve.Settings{Release: release.Newest})
		for _, r := range release.All() {
			if got, want := describeModule(m.Under(r)), expected[form][r]; got != want {
				t.Errorf("%s\n on %s: got %s, want %s", form, r, got, want)
			}
		}
	}
}
