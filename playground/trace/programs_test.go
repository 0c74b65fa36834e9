package trace

import (
	"flag"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

var showUndecided = flag.Bool("undecided", false, "log each call that is not decided")

func moduleOf(p judge.Program, r release.Release) *resolve.Module {
	var files []report.File
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		files = append(files, report.File{Name: name, Text: p.Files[name]})
	}
	return resolve.NewProject(files, false, nil).Module(p.Main, resolve.Settings{Release: r, Directives: p.Directives})
}

// asJudged words an answer as the judge does. It is empty if the answer decides nothing.
func asJudged(c report.Call) string {
	switch {
	case len(c.Assumes) > 0:
		return ""
	case c.Outcome == report.Returns:
		return strings.TrimSuffix("ok: "+c.Value, ": ")
	case c.Outcome == report.Raises:
		return c.Exception + ": " + c.Message
	case c.Outcome == report.Crashes:
		return "crash"
	case c.Outcome == report.DoesNotCompile:
		return "does not compile: " + c.Message
	}
	return ""
}

func agrees(answer Result, observed string) bool {
	switch said := asJudged(answer.Call); {
	case said == "crash":
		// Reading through None gives garbage as often as a segfault.
		return true
	case said == "ok" && answer.Repr == "an unknown value":
		return strings.HasPrefix(observed, "ok")
	default:
		return said == observed
	}
}

type tally struct{ calls, decided int }

// check compares the tracer with one run of real Cython.
func (sum *tally) check(t *testing.T, got run, r release.Release) {
	t.Helper()
	m := moduleOf(got.Program, r)
	var shown *resolve.Func
	for i, call := range got.Program.Calls {
		answer := Run(m, call, Options{})
		said := asJudged(answer.Call)
		switch {
		case got.Result.ImportError != "" && said != "":
			t.Errorf("%s: said %q, but the import fails: %s", r, said, got.Result.ImportError)
			return
		case got.Result.Outcomes == nil:
			continue
		case said == "":
			if *showUndecided {
				t.Logf("%s: %s: %s (%s)", r, call, answer.Summary, got.Result.Outcomes[i])
			}
		case !agrees(answer, got.Result.Outcomes[i]):
			t.Errorf("%s: %s: said %q, observed %q", r, call, said, got.Result.Outcomes[i])
			if f := m.Func(strings.Split(call, "(")[0]); f != nil && f.Node != nil && f != shown {
				t.Log(f.Loc.File.Text(f.Node.Span))
				shown = f
			}
		default:
			sum.decided++
		}
		sum.calls++
	}
}

func TestRecordedPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			rec := recorded(t, path)
			var sum tally
			for _, r := range release.All() {
				sum.check(t, rec.Runs[r.String()], r)
			}
			t.Logf("%d of %d outcomes decided", sum.decided, sum.calls)
			if sum.decided*4 < sum.calls*3 {
				t.Error("too few outcomes are decided")
			}
		})
	}
}
