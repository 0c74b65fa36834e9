package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/rules/docs"
)

var update = flag.Bool("update", false, "rewrite the fixed/ files of the fixtures")

// A fixture is a txtar whose first file is the module. A line that must get an
// error or a warning ends in "# want: RULE", with "!" after a rule whose
// severity is not its usual one. Notes are checked too if the archive's comment
// says "notes". fixed/NAME is a file after FixAll; one with no such twin must not change.
type fixture struct {
	workspace
	archive *txtar.Archive
	path    string
	after   map[string]string
}

func eachFixture(t *testing.T, test func(*testing.T, fixture)) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			f := fixture{workspace{files: map[string]string{}, main: archive.Files[0].Name, release: release.Newest}, archive, path, map[string]string{}}
			for _, file := range archive.Files {
				if name, fixed := strings.CutPrefix(file.Name, "fixed/"); fixed {
					f.after[name] = string(file.Data)
				} else {
					f.files[name] = string(file.Data)
				}
			}
			if name := f.setting("cython"); name != "" {
				f.release, _ = release.Parse(name)
			}
			f.opts.Intent = report.Intent(f.setting("intent"))
			test(t, f)
		})
	}
}

func (f fixture) settings(key string) (values []string) {
	for line := range strings.Lines(string(f.archive.Comment)) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), key+": "); ok {
			values = append(values, value)
		}
	}
	return values
}

func (f fixture) setting(key string) string { return strings.Join(f.settings(key), "") }

func TestFixturesGetTheirFindings(t *testing.T) {
	usual := map[string]report.Severity{}
	for _, page := range docs.Pages() {
		usual[page.Name] = page.Severity
	}
	eachFixture(t, func(t *testing.T, f fixture) {
		var want, got []string
		for name, text := range f.files {
			for i, line := range strings.Split(text, "\n") {
				_, names, _ := strings.Cut(line, "# want: ")
				for _, rule := range strings.Fields(names) {
					want = append(want, fmt.Sprintf("%s:%d %s", name, i+1, rule))
				}
			}
		}
		for _, problem := range append(f.module().SyntaxErrors(), f.module().Errors...) {
			t.Errorf("line %d: %s", problem.Loc.Place().Line, problem.Message)
		}
		for _, found := range f.check().Findings {
			if found.Severity == report.SeverityNote && f.setting("notes") == "" {
				continue
			}
			entry := fmt.Sprintf("%s:%d %s", found.Place.File, found.Place.Line, found.Rule)
			if found.Severity != usual[found.Rule] {
				entry += "!"
			}
			if got = append(got, entry); !slices.Contains(want, entry) {
				t.Errorf("surprise at %s: %s", entry, found.Message)
			}
			if found.Severity == report.SeverityError && found.Example == nil {
				t.Errorf("%s has no example", entry)
			}
		}
		for _, entry := range want {
			if !slices.Contains(got, entry) {
				t.Errorf("missed %s", entry)
			}
		}
	})
}

func TestFixturesAreFixedAsShown(t *testing.T) {
	eachFixture(t, func(t *testing.T, f fixture) {
		fixed := f.fixed(t)
		if *update {
			f.rewrite(t, fixed)
			return
		}
		for name, text := range f.files {
			if want, changes := f.after[name]; changes && fixed.files[name] != want || !changes && fixed.files[name] != text {
				t.Errorf("%s becomes:\n%s", name, fixed.files[name])
			}
		}
	})
}

func (f fixture) rewrite(t *testing.T, fixed workspace) {
	f.archive.Files = f.archive.Files[:len(f.files)]
	for _, file := range f.archive.Files {
		if text := fixed.files[file.Name]; text != string(file.Data) {
			f.archive.Files = append(f.archive.Files, txtar.File{Name: "fixed/" + file.Name, Data: []byte(text)})
		}
	}
	if err := os.WriteFile(f.path, txtar.Format(f.archive), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestLayoutChangesNeitherFindingsNorFixes(t *testing.T) {
	layouts := map[string]func(string) string{
		"CRLF":             dialect{crlf: true}.lay,
		"tabs":             dialect{tabs: true}.lay,
		"BOM":              func(text string) string { return "\uFEFF" + text },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	}
	eachFixture(t, func(t *testing.T, f fixture) {
		want := f.fixed(t).files[f.main]
		for name, lay := range layouts {
			w := f.edited(nil)
			w.files[f.main] = lay(w.files[f.main])
			if got := w.fixed(t).files[f.main]; got != lay(want) {
				t.Errorf("with %s it becomes:\n%q", name, got)
			}
			if got, want := len(w.check().Findings), len(f.check().Findings); got != want {
				t.Errorf("with %s there are %d findings, not %d", name, got, want)
			}
		}
	})
}

// Real Cython must do what each example says, and take the fixed module. A
// fixture's "mend:" calls must then work, and its "keep:" calls end as before.
func TestFixturesUnderRealCython(t *testing.T) {
	eachFixture(t, func(t *testing.T, f fixture) {
		if f.setting("unseen") != "" {
			// The fixture leaves a module out on purpose, so only the analyzer can read it.
			if len(f.module().Assumptions()) == 0 && len(f.check().Findings[0].Assumes) == 0 {
				t.Error("nothing is assumed")
			}
			return
		}
		mend, keep := f.settings("mend"), f.settings("keep")
		calls := slices.Concat(mend, keep)
		var examples []*report.Call
		for _, found := range f.check().Findings {
			if e := found.Example; e != nil && e.Outcome == report.Raises {
				examples, calls = append(examples, e), append(calls, e.Call)
			}
		}
		before := f.run(t, calls)
		for i, e := range examples {
			if got := before[len(mend)+len(keep)+i]; got != e.Exception+": "+e.Message {
				t.Errorf("%s: Cython gives %s, not %s", e.Call, got, e.Summary)
			}
		}
		if len(f.after) == 0 {
			return
		}
		for i, after := range f.fixed(t).run(t, calls[:len(mend)+len(keep)]) {
			if i < len(mend) && (!strings.HasPrefix(after, "ok") || after == before[i]) || i >= len(mend) && !endsAlike(before[i], after) {
				t.Errorf("%s: was %s, now %s", calls[i], before[i], after)
			}
		}
	})
}

// The alternatives, which FixAll leaves out, must compile too.
func TestEveryOfferedFixCompiles(t *testing.T) {
	for _, page := range docs.Pages() {
		t.Run(page.Name, func(t *testing.T) {
			t.Parallel()
			w := single(page.Example)
			result := w.check()
			for _, found := range result.Findings {
				for _, fix := range result.Fixes(found.ID) {
					if found.Rule != page.Name {
						continue
					}
					answer, err := judge.Run(judge.Program{Files: w.edited(fix.Edits).files, Main: w.main, TranslateOnly: true}, w.release)
					if err != nil || answer.Errors != nil {
						t.Errorf("%s: %v %v", fix.Title, err, answer.Errors)
					}
				}
			}
		})
	}
}

func TestEachPageShowsItsRuleAndItsFix(t *testing.T) {
	for _, page := range docs.Pages() {
		w := single(page.Example)
		if page.Stub != "" {
			w.files["m.pyi"] = page.Stub
		}
		result := w.check()
		i := slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.Rule == page.Name })
		if i < 0 || result.Findings[i].Severity != page.Severity || page.Summary == "" || page.Markdown == "" {
			t.Errorf("%s: the page does not fit %+v", page.Name, result.Findings)
			continue
		}
		fixed := ""
		if fixes := result.Fixes(result.Findings[i].ID); len(fixes) > 0 {
			fixed = w.edited(fixes[0].Edits).files[w.main]
		}
		if fixed != page.Fixed {
			t.Errorf("%s: the first fix gives:\n%s", page.Name, fixed)
		}
	}
}
