package stub

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pyxlens/playground/conformance/generate"
	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/conformance/sheet"
	"pyxlens/playground/examples"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// A subject is a module to check, with calls to try on it.
type subject struct {
	main  string
	calls []string
}

// subjects puts the examples and the test programs in one
// directory. The examples' modules are renamed, since several share a name.
func subjects() (files []report.File, all []subject) {
	files = programs()
	for _, file := range files {
		if isModule(file.Name) {
			all = append(all, subject{file.Name, programCalls(stem(file.Name))})
		}
	}
	add := func(own []report.File, main string, calls []string) {
		prefix := "example" + strconv.Itoa(len(all)) + "_"
		for _, file := range own {
			if main == "" {
				main = file.Name
			}
			if stem(file.Name) == stem(main) {
				file.Name = prefix + file.Name
			}
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
		all = append(all, subject{prefix + main, calls})
	}
	for _, example := range examples.All() {
		add(example.Workspace.Files, example.Workspace.Main, example.Calls)
	}
	return files, all
}

func writeStubs(t *testing.T, files []report.File, r release.Release, opts report.StubOptions) (dir string, modules []string) {
	dir = t.TempDir()
	for _, file := range files {
		if isModule(file.Name) {
			modules = append(modules, stem(file.Name))
			save(t, filepath.Join(dir, stem(file.Name)+".pyi"), Text(moduleOf(files, file.Name, r), opts))
		}
	}
	return dir, modules
}

func TestStubsPassMypyAndPyright(t *testing.T) {
	files, _ := subjects()
	for name, opts := range map[string]report.StubOptions{"public": {}, "private": {Private: true, NoDocstrings: true}} {
		t.Run(name, func(t *testing.T) {
			dir, _ := writeStubs(t, files, release.Newest, opts)
			for _, line := range mypy(t, dir, ".") {
				t.Error(line)
			}
			if out := pyright(t, dir); !strings.Contains(out, "0 errors, 0 warnings") || strings.Contains(out, " - error") {
				t.Error(out)
			}
		})
	}
}

// An exception is a kind of difference that a tool reports and that is no fault of the stub.
type exception struct{ pattern, why string }

// unexplained fails for each line that no exception covers, and returns how many each did.
func unexplained(t *testing.T, lines []string, exceptions []exception) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for _, line := range lines {
		at := slices.IndexFunc(exceptions, func(e exception) bool { return regexp.MustCompile(e.pattern).MatchString(line) })
		if at < 0 {
			t.Error(line)
		} else {
			counts[exceptions[at].why]++
		}
	}
	return counts
}

var stubtestExceptions = []exception{
	{`\.(__reduce_cython__|__setstate_cython__|__test__|__pyx_capi__) is not present in stub`, "Cython's own helpers for pickling, doctests and cimports"},
	{`\.__init__ is inconsistent, runtime does not have parameter .* __new__ instead`, "a __cinit__ takes the arguments, and has no signature to inspect"},
	{`^functions\.TYPE_CHECKING is not present in stub`, "stubtest cannot tell that a compiled module only imported it"},
	{`^functions\.Mode is not a Union`, "the alias is quoted, so it is a string at run time"},
	{`^functions\.cached is inconsistent`, "stubtest compares lru_cache's wrapper with the function that it wraps"},
}

func TestStubsMatchTheCompiledModules(t *testing.T) {
	everything, _ := subjects()
	for r, files := range map[release.Release][]report.File{release.Newest: everything, release.V3_0: programs()} {
		t.Run(r.String(), func(t *testing.T) {
			// The judge compiles the main file and every .pyx.
			program := judge.Program{Files: map[string]string{}, Main: "pure.py", Calls: []string{"square(3)"}}
			for _, file := range files {
				program.Files[file.Name] = file.Text
			}
			if result := must(judge.Run(program, r)); !slices.Equal(result.Outcomes, []string{"ok: 9"}) {
				t.Fatalf("%+v", result)
			}
			dir, modules := writeStubs(t, files, r, report.StubOptions{Private: true})
			t.Log(unexplained(t, stubtest(t, dir, must(must(judge.Pinned(r)).CacheDir(program)), modules...), stubtestExceptions))
		})
	}
}

// The recordings hold some hundreds of odd signatures, none written with stubs in mind.
func TestStubsOfTheRecordedProgramsPassMypy(t *testing.T) {
	dir, written := t.TempDir(), 0
	sheets := append(must(sheet.Read("../conformance/testdata/programs.jsonl")), must(sheet.Read("../conformance/testdata/parameters.jsonl.gz"))...)
	for _, s := range append(sheets, generate.Sheet(1, release.Newest, 300)) {
		for i := range s.Cases {
			var files []report.File
			for name, text := range s.Program(&s.Cases[i]).Files {
				files = append(files, report.File{Name: name, Text: text})
			}
			if m := moduleOf(files, s.Main, release.Newest); len(m.Errors)+len(m.SyntaxErrors()) == 0 {
				written++
				save(t, filepath.Join(dir, "m"+strconv.Itoa(written)+".pyi"), Text(m, report.StubOptions{Private: true}))
			}
		}
	}
	if written < 100 {
		t.Fatalf("only %d programs", written)
	}
	for _, line := range mypy(t, dir, "--ignore-missing-imports", ".") {
		name, _, _ := strings.Cut(line, ":")
		t.Errorf("%s\n%s", line, must(os.ReadFile(filepath.Join(dir, name))))
	}
}
