package rules_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/stub"
)

var (
	seed   = flag.Uint64("seed", 1, "seed of the generated programs")
	intent = flag.String("intent", "tolerated", "intent of the generated programs' fixes")
)

var enforcing = []release.Release{release.V3_1, release.V3_2, release.V3_3}

// modules holds 200 programs in all.
var modules = []struct {
	dialect
	programs int
}{
	{dialect{cython: "cython"}, 70},
	{dialect{tabs: true, crlf: true}, 55},
	{dialect{cython: "cy", pxd: true}, 30},
	{dialect{cython: "cython", pure: true}, 45},
}

func generate(d dialect, n int, seed uint64) (programs []program) {
	g := generator{dialect: d, random: rand.New(rand.NewPCG(seed, uint64(n)))}
	for range n {
		programs = append(programs, g.program())
	}
	return programs
}

func TestFixedProgramsTakeTheDictAndNothingElseChanges(t *testing.T) {
	for i, m := range modules {
		programs := generate(m.dialect, m.programs, *seed)
		for _, r := range enforcing {
			t.Run(fmt.Sprintf("%d/%s", i, r), func(t *testing.T) {
				t.Parallel()
				w := workspace{release: r}
				w.files, w.main = m.module(programs)
				w.opts.Intent = report.Intent(*intent)
				compareUnderCython(t, w, programs)
			})
		}
	}
}

func compareUnderCython(t *testing.T, w workspace, programs []program) {
	fixed := w.fixed(t)
	if w.opts.Intent != report.IntentPublic && stub.Text(w.module(), report.StubOptions{}) != stub.Text(fixed.module(), report.StubOptions{}) {
		t.Error("the stub changed")
	}
	var calls []string
	for _, p := range programs {
		calls = append(append(calls, p.mend, p.twin), p.calls...)
	}
	before, after := w.run(t, calls), fixed.run(t, calls)
	for _, p := range programs {
		var faults []string
		if !strings.HasPrefix(before[1], "ok") {
			faults = append(faults, "the program is broken: "+before[1])
		}
		if after[0] != before[1] {
			faults = append(faults, fmt.Sprintf("%s: got %s, want %s", p.mend, after[0], before[1]))
		}
		for i, call := range p.calls {
			if !endsAlike(before[i+2], after[i+2]) {
				faults = append(faults, fmt.Sprintf("%s: was %s, now %s", call, before[i+2], after[i+2]))
			}
		}
		if faults != nil {
			t.Errorf("%s\n%s", strings.Join(faults, "\n"), p.source)
		}
		before, after = before[len(p.calls)+2:], after[len(p.calls)+2:]
	}
}

// Many more programs are checked by the analyzer alone.
func TestEveryGeneratedProgramIsFoundAndMended(t *testing.T) {
	for _, m := range modules {
		for _, p := range generate(m.dialect, 150, *seed+1) {
			w := workspace{release: release.Newest}
			w.files, w.main = m.module([]program{p})
			if len(w.module().Errors) > 0 {
				t.Errorf("does not compile: %v\n%s", w.module().Errors[0].Message, p.source)
				continue
			}
			result := w.check()
			if len(result.Findings) == 0 || result.Findings[0].Rule != "rejected-before-conversion" {
				t.Errorf("not found:\n%s", p.source)
				continue
			}
			first := result.Findings[0]
			if fixes := result.Fixes(first.ID); len(fixes) == 0 || !fixes[0].Recommended || fixes[0].ChangesBehaviour || first.Example.Exception != "TypeError" {
				t.Errorf("no example or safe fix: %+v %+v\n%s", first.Example, fixes, p.source)
			}
			for _, left := range w.fixed(t).check().Findings {
				if left.Severity == report.SeverityError {
					t.Errorf("left after fixing: %s\n%s", left.Message, p.source)
				}
			}
		}
	}
}

func TestRecordedFixes(t *testing.T) {
	text, err := os.ReadFile("testdata/fixes.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		var c struct {
			ID, Source  string
			Calls, Mend []string
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		for _, r := range enforcing {
			t.Run(c.ID+"/"+r.String(), func(t *testing.T) {
				t.Parallel()
				w := single(c.Source)
				w.release = r
				calls := append(c.Calls[:len(c.Calls):len(c.Calls)], c.Mend...)
				before, after := w.run(t, calls), w.fixed(t).run(t, calls)
				for i, call := range calls {
					if mended := i >= len(c.Calls); mended && !strings.HasPrefix(after[i], "ok") || !mended && !endsAlike(before[i], after[i]) {
						t.Errorf("%s: was %s, now %s", call, before[i], after[i])
					}
				}
			})
		}
	}
}
