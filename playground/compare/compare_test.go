package compare_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"pyxlens/playground"
	"pyxlens/playground/compare"
	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

const imports = "import os\nfrom dataclasses import dataclass\ncimport cython\n"

type edit struct {
	name, before, after string
	want                []string
}

func edits(t *testing.T) (all []edit) {
	archive, err := txtar.ParseFile("testdata/edits.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		e := edit{name: file.Name}
		for line := range strings.Lines(string(file.Data)) {
			if line[0] == '=' {
				e.want = append(e.want, strings.TrimSpace(line[1:]))
			}
			if line[0] == ' ' || line[0] == '-' {
				e.before += line[1:]
			}
			if line[0] == ' ' || line[0] == '+' {
				e.after += line[1:]
			}
		}
		all = append(all, e)
	}
	return all
}

func versions(before, after string, r release.Release) *report.Comparison {
	return compare.Modules(resolve.Single(before, r), resolve.Single(after, r), rules.Options{})
}

// expectChanges takes, for each change, its tone, its callable and a part of its text.
func expectChanges(t *testing.T, c *report.Comparison, want ...string) {
	t.Helper()
	ok := len(c.Changes) == len(want)
	var got []string
	for i, change := range c.Changes {
		lead := string(change.Tone) + " " + change.Callable + " "
		got = append(got, lead+change.Text)
		if ok {
			part, found := strings.CutPrefix(want[i], lead)
			ok = found && strings.Contains(change.Text, part)
		}
		if change.Tone != report.ToneUnknown && (change.Before == nil || change.After == nil) {
			t.Errorf("no call backs %q", change.Text)
		}
	}
	if !ok {
		t.Errorf("got\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
	if breaking := len(want) > 0 && strings.HasPrefix(want[0], "refuses"); c.Breaking != breaking {
		t.Errorf("Breaking is %v", c.Breaking)
	}
}

func TestEdits(t *testing.T) {
	for _, e := range edits(t) {
		t.Run(e.name, func(t *testing.T) {
			expectChanges(t, versions(imports+e.before, imports+e.after, release.Newest), e.want...)
			crlf := "\uFEFF" + strings.ReplaceAll(imports+e.before, "\n", "\r\n")
			expectChanges(t, versions(crlf, imports+e.before, release.Newest))
		})
	}
}

func TestRealCythonAgreesWithEveryClaim(t *testing.T) {
	sources := [2]string{imports, imports}
	short := regexp.MustCompile(`\b[fgBCEKL]\b`)
	for i, e := range edits(t) {
		sources[0] += short.ReplaceAllString(e.before, "${0}"+strconv.Itoa(i))
		sources[1] += short.ReplaceAllString(e.after, "${0}"+strconv.Itoa(i))
	}
	for _, r := range []release.Release{release.V3_1, release.Newest} {
		var claims [2][]*report.Call
		for _, change := range versions(sources[0], sources[1], r).Changes {
			if change.Tone != report.ToneUnknown {
				claims[0], claims[1] = append(claims[0], change.Before), append(claims[1], change.After)
			}
		}
		if len(claims[0]) < 35 {
			t.Fatalf("only %d claims on %v", len(claims[0]), r)
		}
		for side, source := range sources {
			program := judge.Single(source)
			for _, claim := range claims[side] {
				program.Calls = append(program.Calls, claim.Call)
			}
			result, err := judge.Run(program, r)
			if err != nil || len(result.Outcomes) == 0 {
				t.Fatalf("%v %+v", err, result)
			}
			for i, claim := range claims[side] {
				want := "ok"
				if claim.Outcome == report.Raises {
					want = claim.Exception + ": " + claim.Message
				} else if claim.Value != "" {
					want += ": " + claim.Value
				}
				if !strings.HasPrefix(result.Outcomes[i], want) {
					t.Errorf("%v, side %d: %s gives %q, not %q", r, side, claim.Call, result.Outcomes[i], want)
				}
			}
		}
	}
}

// story gives the opening example before its tidy-up, after it, and repaired.
func story(t *testing.T) (wide, tidied, repaired string) {
	data, err := os.ReadFile("../examples/options-dict.pyx")
	if err != nil {
		t.Fatal(err)
	}
	tidied = string(data)
	wide = strings.Replace(tidied, "PoolOptions | None", "PoolOptions | dict[str, object] | None", 1)
	repaired = "cimport cython\n" + strings.Replace(tidied, "    def __init__", "    @cython.annotation_typing(False)\n    def __init__", 1)
	return wide, tidied, repaired
}

func TestTheTidyUpBreaksFrom31(t *testing.T) {
	wide, tidied, _ := story(t)
	for r := release.V3_1; r <= release.Newest; r++ {
		c := versions(wide, tidied, r)
		expectChanges(t, c, "refuses Pool.__init__ `options` no longer takes `{")
		if change := c.Changes[0]; change.Before.Outcome != report.Returns || change.After.Exception != "TypeError" || change.Hidden || len(c.StubDiff) == 0 {
			t.Errorf("%v: %+v", r, change)
		}
		if !strings.HasSuffix(c.Spread.Summary, "3.0, breaking from 3.1") || c.Spread.Cells[release.V3_0].Label != "harmless" {
			t.Errorf("%v: %+v", r, c.Spread)
		}
	}
	c := versions(wide, tidied, release.V3_0)
	if expectChanges(t, c); c.Title != "Harmless on Cython 3.0" {
		t.Error(c.Title)
	}
}

func TestTheRepairIsHiddenByTheStub(t *testing.T) {
	_, tidied, repaired := story(t)
	c := versions(tidied, repaired, release.Newest)
	expectChanges(t, c, "passes Pool.__init__ `options` now takes `{")
	if !c.Changes[0].Hidden || len(c.StubDiff) > 0 || !strings.Contains(c.Summary, "unchanged stub") {
		t.Errorf("%+v", c)
	}
}

func workspace(texts ...string) report.Workspace {
	w := report.Workspace{Fragment: true}
	for i := 0; i < len(texts); i += 2 {
		w.Files = append(w.Files, report.File{Name: texts[i], Text: texts[i+1]})
	}
	return w
}

func ask(t *testing.T, request report.Request) report.Report {
	t.Helper()
	answer := playground.Analyze(request)
	if answer.Refusal != "" {
		t.Fatal(answer.Refusal)
	}
	return answer
}

func workspaces(t *testing.T, before, after report.Workspace) *report.Comparison {
	t.Helper()
	return ask(t, report.Request{Ask: report.AskCompare, Workspace: after, Before: &before}).Comparison
}

func TestTwoBuilds(t *testing.T) {
	_, tidied, _ := story(t)
	before, after := workspace("pool.pyx", tidied), workspace("pool.pyx", tidied)
	before.Release, after.Release = "3.0", "3.1"
	c := workspaces(t, before, after)
	expectChanges(t, c, "refuses Pool.__init__ `options` no longer takes `{")
	if c.Title != "Breaks callers from Cython 3.0 to 3.1" || !c.Changes[0].Hidden {
		t.Errorf("%+v", c)
	}

	before, after = workspace("m.pyx", "def f(x: int):\n    return x\n"), workspace("m.pyx", "def f(x: int):\n    return x\n")
	after.Directives = map[string]string{"annotation_typing": "False"}
	expectChanges(t, workspaces(t, before, after), "converts f arrives as", "passes f now takes")
	after.Directives = map[string]string{"boundscheck": "False"}
	expectChanges(t, workspaces(t, before, after), "unknown m.pyx other directives")
}

func TestAnEditElsewhereBreaksUnchangedCode(t *testing.T) {
	body := "\ndef f(x: Options):\n    return 1\n"
	pxd := "cdef class Options:\n    pass\n"
	c := workspaces(t,
		workspace("m.pyx", "from opts import Options"+body, "opts.pxd", pxd),
		workspace("m.pyx", "from opts cimport Options"+body, "opts.pxd", pxd))
	if expectChanges(t, c, "refuses f no longer takes"); !c.Changes[0].Hidden {
		t.Error("the stub is the same")
	}

	source := "from sizes cimport length\ndef f(length n):\n    return n\n"
	expectChanges(t, workspaces(t,
		workspace("m.pyx", source, "sizes.pxd", "ctypedef long length\n"),
		workspace("m.pyx", source, "sizes.pxd", "ctypedef short length\n")), "refuses f no longer takes")
}

func TestCompiling(t *testing.T) {
	good, bad := "def f(x):\n    return x\n", "def f(int x not None):\n    return x\n"
	expectChanges(t, versions(good, bad, release.Newest), "refuses m.pyx no longer compiles")
	expectChanges(t, versions(good, "def f(x:\n", release.Newest), "refuses m.pyx no longer compiles")
	expectChanges(t, versions(bad, good, release.Newest), "passes m.pyx compiles now")
	expectChanges(t, versions(bad, bad, release.Newest), "unknown m.pyx Neither side compiles")
	expectChanges(t, workspaces(t, workspace("m.pyx", good), workspace("m.pyx", "def f(x:\n")), "unknown m.pyx cannot be read")
}

func TestAddedAndDeletedFiles(t *testing.T) {
	m := resolve.Single("def f(x):\n    return x\n", release.Newest)
	expectChanges(t, compare.Modules(m, nil, rules.Options{}), "refuses f gone")
	expectChanges(t, compare.Modules(nil, m, rules.Options{}), "passes f new")
}

func TestAnUnseenTypeIsNamed(t *testing.T) {
	source := "from opts cimport Options\ndef f(x: Options | dict):\n    return 1\n"
	c := versions(source, strings.Replace(source, " | dict", "", 1), release.Newest)
	if !c.Breaking || len(c.Unresolved) != 1 || c.Unresolved[0].MissingFile != "opts.pxd" || !strings.Contains(c.Summary, "1 assumption") {
		t.Errorf("%+v", c)
	}
}

func TestAClassThatPythonCannotBuild(t *testing.T) {
	source := "cdef class C:\n    def __cinit__(self):\n        raise TypeError('use make()')\n    def m(self, x):\n        return 1\n"
	expectChanges(t, versions(source, strings.Replace(source, "self, x", "self, list x", 1), release.Newest), "refuses C.m no longer takes")
	if c := versions(source, strings.Replace(source, "self, x", "self, x, y", 1), release.Newest); c.Tone == report.TonePasses {
		t.Errorf("%+v", c)
	}
}
