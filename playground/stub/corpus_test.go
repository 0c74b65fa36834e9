package stub

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func corpusRoot() string { return must(toolchain.Python("corpus")).SitePackages() }

// corpusFiles are the Cython sources that scikit-learn and lxml install.
func corpusFiles() (files []report.File) {
	root := os.DirFS(corpusRoot())
	for _, pkg := range []string{"sklearn", "lxml"} {
		must(0, fs.WalkDir(root, pkg, func(name string, _ fs.DirEntry, err error) error {
			if slices.Contains([]string{".pyx", ".pxd", ".pxi"}, path.Ext(name)) {
				files = append(files, report.File{Name: name, Text: string(must(fs.ReadFile(root, name)))})
			}
			return err
		}))
	}
	return files
}

func corpusModules(t testing.TB) (modules []*resolve.Module) {
	files := corpusFiles()
	project := resolve.NewProject(files, false, nil)
	for _, file := range files {
		if path.Ext(file.Name) == ".pyx" {
			pkg := strings.ReplaceAll(path.Dir(file.Name), "/", ".")
			modules = append(modules, project.Module(file.Name, resolve.Settings{Release: release.Newest, Package: pkg}))
		}
	}
	if len(modules) < 50 {
		t.Fatalf("only %d modules", len(modules))
	}
	return modules
}

// writeCorpusStubs lays the stubs out as packages.
func writeCorpusStubs(t *testing.T, opts report.StubOptions) (dir string, names []string) {
	dir = t.TempDir()
	for _, m := range corpusModules(t) {
		names = append(names, m.Name)
		save(t, filepath.Join(dir, stem(m.File.Name)+".pyi"), Text(m, opts))
		for pkg := path.Dir(m.File.Name); pkg != "."; pkg = path.Dir(pkg) {
			save(t, filepath.Join(dir, pkg, "__init__.pyi"), "from typing import Any\ndef __getattr__(name: str) -> Any: ...\n")
		}
	}
	return dir, names
}

// mypy parses each stub and looks up each name in it, and in the stubs that it imports from.
func TestCorpusStubsAreValid(t *testing.T) {
	for name, opts := range map[string]report.StubOptions{"public": {}, "private": {Private: true}} {
		t.Run(name, func(t *testing.T) {
			dir, _ := writeCorpusStubs(t, opts)
			unexplained(t, mypy(t, dir, "--ignore-missing-imports", "."), []exception{
				{`^lxml/objectify.pyi:\d+: error: Read-only property cannot override`, "the source does that, to a base that it knows only from a C header"},
			})
			const parseAll = "import ast, pathlib\nfor p in pathlib.Path().rglob('*.pyi'): compile(p.read_bytes(), p, 'exec')"
			if out := run(t, dir, nil, pythonTools().Bin("python"), "-W", "error", "-c", parseAll); out != "" {
				t.Error(out)
			}
		})
	}
}

func TestCorpusStubsMatchTheInstalledModules(t *testing.T) {
	dir, names := writeCorpusStubs(t, report.StubOptions{Private: true})
	t.Log(unexplained(t, stubtest(t, dir, corpusRoot(), names...), append([]exception{
		{`^sklearn\..*\.(HIERARCHY_dtype|HISTOGRAM_DTYPE|CHUNK_SIZE|gammaln) is not present in stub`, "stubtest cannot tell that a compiled module only imported it"},
		{`default value of [01], which is different from stub parameter default (False|True)`, "a fused function shows a bint's default unconverted"},
		{`^lxml\.etree\.(RelaxNG)?Error(Domains|Levels|Types)\.[A-Z0-9_]+ is not present in stub`, "lxml sets these with setattr"},
		{`\.__init__ is inconsistent, stub does not have \*args`, "a slot shows *args whatever it takes"},
		{`\.__rmod__ is not present in stub`, "Python adds the reflected method, which only returns NotImplemented"},
		{`^lxml\.etree\.T is not present at runtime`, "lxml deletes the TypeVar that a class's base still names"},
		{`ObjectifiedElement\.__dict__ is inconsistent`, "stubtest expects Python's own __dict__"},
	}, stubtestExceptions...)))
}

// peerStubs runs stubgen-pyx over the corpus, once for each set of pins.
func peerStubs(t *testing.T) string {
	env := pythonTools()
	return must(toolchain.Cached("stubgen-pyx-stubs", []byte(env.Dir+corpusRoot()), func(dir string) error {
		for _, file := range corpusFiles() {
			save(t, filepath.Join(dir, file.Name), file.Text)
			for pkg := path.Dir(file.Name); pkg != "."; pkg = path.Dir(pkg) {
				save(t, filepath.Join(dir, pkg, "__init__.py"), "")
			}
		}
		run(t, dir, nil, env.Bin("stubgen-pyx"), ".", "--include-private", "--continue-on-error")
		return nil
	}))
}

// whyWeLack explains a name that only stubgen-pyx gives, or is "".
func whyWeLack(m *resolve.Module, e *entry) string {
	root := e
	for root.owner != nil {
		root = root.owner
	}
	sym, name := m.Lookup(root.name), lastName(e.name)
	switch {
	case sym == nil:
	case strings.Contains(m.File.Source, "\ndel "+root.name+"\n"):
		return "a name that the module deletes"
	case name == "__init__" && sym.Class != nil && constructorOf(sym.Class, 0).Class != sym.Class:
		return "a __cinit__ without parameters, where a base's __init__ takes the arguments"
	case sym.Path == "cython.floating" || sym.Kind == resolve.SymType && (sym.Type.Enum == nil || !sym.Type.Enum.Cpdef):
		return "a C type, which Python cannot import"
	case sym.Kind == resolve.SymVariable && sym.Var.CDecl:
		return "a C variable, which Python cannot import"
	case sym.Class != nil && isHiddenSlot(m, name):
		return "a C-level slot, such as __dealloc__"
	}
	return ""
}

func TestNothingOfStubgenPyxIsLacking(t *testing.T) {
	dir, opts := peerStubs(t), report.StubOptions{Private: true}
	counts := map[string]int{}
	var drift []string
	for _, m := range corpusModules(t) {
		text, err := os.ReadFile(filepath.Join(dir, stem(m.File.Name)+".pyi"))
		if err != nil {
			counts["modules that stubgen-pyx fails on"]++
			continue
		}
		counts["modules"]++
		peer := syntax.Parse("peer.pyi", string(text), syntax.Options{})
		ours, theirs := read(m, syntax.Parse("ours.pyi", Text(m, opts), syntax.Options{})), read(m, peer)
		for _, e := range theirs.order {
			own := ours.entries[e.name]
			if counts["names"]++; own == nil {
				if counts[whyWeLack(m, e)]++; whyWeLack(m, e) == "" {
					t.Errorf("%s lacks %s", m.Name, e.name)
				}
				continue
			}
			for _, f := range e.funcs {
				for _, p := range f.Params {
					has := func(g *syntax.FuncDef) bool {
						return slices.ContainsFunc(g.Params, func(q *syntax.Param) bool { return q.Name.Text == p.Name.Text })
					}
					if counts["parameters"]++; !slices.ContainsFunc(own.funcs, has) {
						t.Errorf("%s.%s lacks the parameter %s", m.Name, e.name, p.Name.Text)
					}
				}
			}
		}
		for _, d := range Drift(m, peer, opts) {
			drift = append(drift, m.Name+": "+d.Text)
		}
	}
	if counts["modules"] < 50 {
		t.Error("stubgen-pyx wrote too few stubs")
	}
	t.Log(counts, unexplained(t, drift, peerDifferences))
}

// peerDifferences are all that Drift finds in stubgen-pyx's stubs.
var peerDifferences = []exception{
	{"`(CELL|NODE)_DTYPE` is in the source, but not in the stub", "a variable that it leaves out"},
	{"Lookup.__init__` takes `\\(self\\)` in the stub", "a constructor that it hides behind a bare __cinit__"},
}

func TestAFreshStubHasNoDrift(t *testing.T) {
	modules := corpusModules(t)
	files, all := subjects()
	for _, s := range all {
		modules = append(modules, moduleOf(files, s.main, release.Newest))
	}
	for _, m := range modules {
		for _, opts := range []report.StubOptions{{}, {Private: true}} {
			existing := syntax.Parse("m.pyi", Text(m, report.StubOptions{Private: true}), syntax.Options{})
			if len(existing.Errors) > 0 {
				t.Errorf("%s: %v", m.Name, existing.Errors)
			}
			for _, d := range Drift(m, existing, opts) {
				t.Errorf("%s: %s", m.Name, d.Text)
			}
		}
	}
}

func BenchmarkCorpusText(b *testing.B) {
	modules := corpusModules(b)
	for b.Loop() {
		for _, m := range modules {
			Text(m, report.StubOptions{})
		}
	}
}
