package syntax

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
)

// corpus reads the installed scikit-learn, lxml, NumPy and Cython files that have one of the extensions.
func corpus(t testing.TB, extensions ...string) map[string]string {
	t.Helper()
	env, err := toolchain.Python("corpus")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	root := os.DirFS(env.SitePackages())
	for _, pkg := range []string{"sklearn", "lxml", "numpy", "Cython"} {
		err := fs.WalkDir(root, pkg, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !slices.Contains(extensions, filepath.Ext(path)) {
				return err
			}
			text, err := fs.ReadFile(root, path)
			// Some of Cython's utility files are Tempita templates, which become Cython only when filled in.
			if !strings.HasPrefix(path, "Cython/Utility/") || !strings.Contains(string(text), "{{") {
				files[path] = string(text)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestCorpusParses(t *testing.T) {
	files := corpus(t, ".pyx", ".pxd", ".pxi", ".py", ".pyi")
	if len(files) < 1500 {
		t.Fatalf("only %d files", len(files))
	}
	for name, text := range files {
		f := Parse(name, text, Options{})
		for _, e := range f.Errors[:min(2, len(f.Errors))] {
			t.Errorf("%s:%d: %s\n%s", name, f.Line(e.Start), e.Message, f.Text(f.LineSpan(f.Line(e.Start))))
		}
	}
}

func BenchmarkParse(b *testing.B) {
	const name = "lxml/objectify.pyx"
	source := corpus(b, ".pyx")[name]
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		Parse(name, source, Options{})
	}
	b.ReportMetric(float64(strings.Count(source, "\n")), "lines")
}
