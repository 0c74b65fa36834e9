package rules_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

const shortPrelude = `cdef class Opts:
    cdef int secret
def f0(o):
    return Opts(**o) if isinstance(o, dict) else o
`

// chain is n functions, each of which forwards to the one before. The last comes first.
func chain(n int) string {
	var source strings.Builder
	source.WriteString(shortPrelude)
	for i := n; i > 0; i-- {
		fmt.Fprintf(&source, "def f%d(o: Opts | None = None):\n    return f%d(o)\n", i, i-1)
	}
	return source.String()
}

func errorsIn(w workspace) (n int) {
	for _, f := range w.check().Findings {
		if f.Severity == report.SeverityError {
			n++
		}
	}
	return n
}

func TestLongChainsAreFollowedToTheirEnd(t *testing.T) {
	w := single(chain(500))
	if before, after := errorsIn(w), errorsIn(w.fixed(t)); before != 500 || after != 0 {
		t.Errorf("%d errors, then %d", before, after)
	}
}

func TestRecursionEnds(t *testing.T) {
	for _, n := range []int{1, 2, 100} {
		source := shortPrelude + fmt.Sprintf("def g0(o: Opts, more):\n    return g%d(o, False) if more else f0(o)\n", n)
		for i := 1; i <= n; i++ {
			source += fmt.Sprintf("def g%d(o, more):\n    return g%d(o, more)\n", i, i-1)
		}
		if w := single(source); errorsIn(w) != 1 || errorsIn(w.fixed(t)) != 0 {
			t.Errorf("a cycle of %d gives %d errors, then %d", n, errorsIn(w), errorsIn(w.fixed(t)))
		}
	}
}

// A file that is still being typed must never stop the rules or their fixes.
func TestEveryPrefixOfTheFixturesIsChecked(t *testing.T) {
	eachFixture(t, func(t *testing.T, f fixture) {
		text := f.files[f.main]
		for end := 0; end < len(text); end += 23 {
			w := f.edited(nil)
			w.files[f.main] = text[:end]
			result := w.check()
			for _, found := range result.Findings[max(0, len(result.Findings)-2):] {
				for _, fix := range result.Fixes(found.ID) {
					if before, after := w.module().SyntaxErrors(), w.edited(fix.Edits).module().SyntaxErrors(); len(after) > len(before) {
						t.Errorf("%q breaks the first %d bytes", fix.Title, end)
					}
				}
			}
			result.FixAll()
		}
	})
}

// scikit-learn and lxml are mature code with none of these faults.
func TestRealCodeGetsNoErrorAndNoFix(t *testing.T) {
	env, err := toolchain.Python("corpus")
	if err != nil {
		t.Fatal(err)
	}
	var files []report.File
	for _, name := range []string{"sklearn", "lxml"} {
		err := fs.WalkDir(os.DirFS(env.SitePackages()), name, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.Contains(".pyx .pxd .pxi ", filepath.Ext(path)+" ") || filepath.Ext(path) == "" {
				return err
			}
			text, err := os.ReadFile(filepath.Join(env.SitePackages(), path))
			files = append(files, report.File{Name: path, Text: string(text)})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	project, modules, warnings := resolve.NewProject(files, false, nil), 0, 0
	for _, file := range files {
		if !strings.HasSuffix(file.Name, ".pyx") {
			continue
		}
		modules++
		pkg := strings.ReplaceAll(filepath.Dir(file.Name), "/", ".")
		result := rules.Check(project.Module(file.Name, resolve.Settings{Release: release.Newest, Package: pkg}), rules.Options{})
		for _, f := range result.Findings {
			if f.Severity == report.SeverityError {
				t.Errorf("%s:%d: %s", f.Place.File, f.Place.Line, f.Message)
			} else if f.Rule == "none-crash" {
				warnings++
			}
		}
		if fix := result.FixAll(); fix != nil {
			t.Errorf("%s is changed: %v", file.Name, fix.Diff)
		}
	}
	if modules < 50 || warnings == 0 {
		t.Errorf("%d modules and %d warnings: the sources were not read", modules, warnings)
	}
}

func BenchmarkOpeningExampleWithFixes(b *testing.B) {
	w := opening()
	for b.Loop() {
		result := w.check()
		result.Fixes(result.Findings[0].ID)
	}
}

func BenchmarkFindingsAndFixAll(b *testing.B) {
	for _, n := range []int{200, 2000} {
		generated := workspace{release: release.Newest}
		generated.files, generated.main = modules[0].module(generate(modules[0].dialect, n, 1))
		for name, w := range map[string]workspace{"chain": single(chain(n)), "generated": generated} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				for b.Loop() {
					w.check().FixAll()
				}
			})
		}
	}
}
