package stub

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

var update = flag.Bool("update", false, "rewrite the expected stubs in testdata/expected")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// programs are the test programs, which cimport one another.
func programs() (files []report.File) {
	for _, path := range must(filepath.Glob("testdata/programs/*")) {
		files = append(files, report.File{Name: filepath.Base(path), Text: string(must(os.ReadFile(path)))})
	}
	return files
}

func isModule(name string) bool {
	return strings.HasSuffix(name, ".pyx") || strings.HasSuffix(name, ".py")
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

func moduleOf(files []report.File, main string, r release.Release) *resolve.Module {
	return resolve.NewProject(files, false, nil).Module(main, resolve.Settings{Release: r})
}

// stubOf is a source's stub without its header.
func stubOf(source string, opts report.StubOptions) string {
	_, text, _ := strings.Cut(Text(resolve.Single(source, release.Newest), opts), "\n")
	return strings.TrimSpace(text)
}

func TestProgramsGiveTheExpectedStubs(t *testing.T) {
	files := programs()
	for _, file := range files {
		if !isModule(file.Name) {
			continue
		}
		got := Text(moduleOf(files, file.Name, release.Newest), report.StubOptions{})
		path := filepath.Join("testdata", "expected", stem(file.Name)+".pyi")
		if *update {
			save(t, path, got)
		}
		if want := string(must(os.ReadFile(path))); got != want {
			t.Errorf("%s has changed; if that is right, run with -update:\n%s", path, got)
		}
	}
}

func save(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
