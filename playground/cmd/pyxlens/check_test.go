package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"pyxlens/playground/report"
)

func TestCheckReportsTheStory(t *testing.T) {
	project(t, files{
		"src/pool.pyx": tidied, "src/fine.pyx": repaired, "src/plain.py": "def f(:",
		".venv/other.pyx": "(", "env/pyvenv.cfg": "", "env/other.pyx": "(",
	})
	first := findingsOf(t, statusFound, "check", ".")[0]
	if first.Rule != "rejected-before-conversion" || first.File != "src/pool.pyx" || first.Line != 18 {
		t.Errorf("%+v", first)
	}
	contains(t, pyxlens(t, statusFound, "", "check", ".").out,
		"src/pool.pyx:18:", "   18 |     def __init__(self, options: Options | None = None):", "^^^", "1 error", "in 2 modules.")
	contains(t, pyxlens(t, statusFound, "", "check", "--format", "github", "src").out, "::error file=src/pool.pyx,line=18,col=")
	pyxlens(t, statusFine, "", "check", "src", "--cython", "3.0")
	pyxlens(t, statusFine, "", "-X", "boundscheck=False,annotation_typing=False", "check", "src")
	pyxlens(t, statusFine, "", "check", "--only-cython", "src/plain.py")
	contains(t, pyxlens(t, statusFine, "", "check", "--json", "--severity=error", "src/fine.pyx").out, `{"findings":[]}`)
}

func TestOneUnreadableFileDoesNotHideTheRest(t *testing.T) {
	project(t, files{"a.pyx": "\xff", "b.pyx": "x = (\n"})
	if found := findingsOf(t, statusUnusable, "check", "."); len(found) != 1 || found[0].Rule != "syntax-error" {
		t.Errorf("%+v", found)
	}
}

func TestSharedFilesAreCheckedThroughTheirModules(t *testing.T) {
	project(t, files{"a.pyx": "include 'sub/x.pxi'\n", "b.pyx": "include 'sub/x.pxi'\n", "a.pxd": "", "sub/x.pxi": "x = (\n"})
	for _, path := range []string{".", "a.pxd", "sub/x.pxi"} {
		if found := findingsOf(t, statusFound, "check", path); len(found) != 1 || found[0].File != "sub/x.pxi" {
			t.Errorf("%s: %+v", path, found)
		}
	}
}

func callsOf(t *testing.T, stdin string, args ...string) (answers []report.Call) {
	t.Helper()
	for line := range strings.Lines(pyxlens(t, statusFine, stdin, append(args, "--json")...).out) {
		var answer report.Call
		must(t, json.Unmarshal([]byte(line), &answer))
		answers = append(answers, answer)
	}
	return answers
}

func TestCallAnswersEachLine(t *testing.T) {
	project(t, files{"pool.pyx": tidied})
	answers := callsOf(t, "\uFEFFPool({})\r\n\r\n# why\nOptions(3).size\nPool(", "call", "pool.pyx")
	const message = "Argument 'options' has incorrect type (expected pool.Options, got dict)"
	if len(answers) != 3 || answers[0].Message != message || answers[1].Value != "3" || answers[2].Outcome == report.Returns {
		t.Errorf("%+v", answers)
	}
	contains(t, pyxlens(t, statusFine, "Pool({})", "call", "pool.pyx").out, ">>> Pool({})", message, "(pool.pyx:18)")
}

func TestFilesAreFoundAsCythonFindsThem(t *testing.T) {
	const class, use = "cdef class Ext:\n    pass\n", "def f(x: Ext):\n    pass\n"
	for want, layout := range map[string]files{
		"pkg.sub.m.Ext": {"src/pkg/sub/m.pxd": class, "src/pkg/sub/m.pyx": class + use},
		"pkg.up.Ext":    {"src/pkg/up.pxd": class, "src/pkg/sub/m.pyx": "from ..up cimport Ext\n" + use},
		"pkg.a.Ext":     {"src/pkg/a/__init__.pxd": class, "src/pkg/sub/m.pyx": "from pkg.a cimport Ext\n" + use},
		"src.pkg.n.Ext": {"src/pkg/n.pxd": class, "src/pkg/sub/m.pyx": "from src.pkg.n cimport Ext\n" + use},
		"far.Ext":       {"include/far.pxd": class, "src/pkg/sub/m.pyx": "include '../c.pxi'\n" + use, "src/pkg/c.pxi": "from far cimport Ext\n"},
	} {
		project(t, layout)
		save(t, files{"src/pkg/__init__.py": "", "src/pkg/sub/__init__.py": "", "include/empty": ""})
		t.Chdir("src/pkg")
		contains(t, callsOf(t, "f(1)", "call", "sub/m.pyx", "-I", "../../include")[0].Message, "expected "+want+",")
	}
}

func TestControlCharactersStayText(t *testing.T) {
	project(t, files{"a\x1b[2J\n::b.pyx": "x = \x1b]0;title\a \u009b\u202e(\n"})
	for _, format := range []string{"text", "json", "github"} {
		out := pyxlens(t, statusFound, "", "check", ".", "--format", format).out
		if strings.ContainsAny(out, "\x1b\a\u009b\u202e") || strings.Contains(out, "\n::b") {
			t.Errorf("%s: %q", format, out)
		}
	}
}

func TestOnlySourceIsQuoted(t *testing.T) {
	project(t, files{
		"private.txt": "hush hush", "repo/.env": "hush hush", "repo/table.inc": "x = 1\n", "repo/fine.pyx": "include 'table.inc'\n",
		"repo/a.pyx": "include '../private.txt'\n", "repo/b.pyx": "include '.env'\n", "repo/c.pyx": "",
	})
	t.Chdir("repo")
	must(t, os.Symlink("../private.txt", "c.pxd"))
	must(t, os.Symlink("../private.txt", "d.pyx"))
	got := pyxlens(t, statusUnusable, "", "check", ".")
	if strings.Contains(got.out, "hush") || strings.Count(got.errors, "was not read") != 4 {
		t.Error(got)
	}
	pyxlens(t, statusUnusable, "", "link", "--base=https://example.com", "a.pyx")
	pyxlens(t, statusFine, "", "check", "fine.pyx")
}
