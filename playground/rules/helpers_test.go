package rules_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

// workspace is a module with the settings that it is checked under.
type workspace struct {
	files   map[string]string
	main    string
	release release.Release
	opts    rules.Options
}

func single(source string) workspace {
	return workspace{files: map[string]string{"m.pyx": source}, main: "m.pyx", release: release.Newest}
}

func (w workspace) module() *resolve.Module {
	var files []report.File
	for _, name := range slices.Sorted(maps.Keys(w.files)) {
		files = append(files, report.File{Name: name, Text: w.files[name]})
	}
	return resolve.NewProject(files, false, nil).Module(w.main, resolve.Settings{Release: w.release})
}

func (w workspace) check() *rules.Result {
	m := w.module()
	opts := w.opts
	opts.Existing = m.Project.File("m.pyi")
	return rules.Check(m, opts)
}

func (w workspace) edited(edits []report.Edit) workspace {
	project := w.module().Project
	w.files = maps.Clone(w.files)
	for name := range w.files {
		w.files[name] = resolve.Apply(project.File(name), edits)
	}
	return w
}

// fixed applies every fix that keeps behaviour, and checks that none is left.
func (w workspace) fixed(t *testing.T) workspace {
	t.Helper()
	if all := w.check().FixAll(); all != nil {
		w = w.edited(all.Edits)
	}
	if again := w.check().FixAll(); again != nil {
		t.Errorf("fixing twice changes more: %v", again.Diff)
	}
	return w
}

// run compiles the module with real Cython and makes the calls.
func (w workspace) run(t *testing.T, calls []string) []string {
	t.Helper()
	result, err := judge.Run(judge.Program{Files: w.files, Main: w.main, Calls: calls, Stateless: true}, w.release)
	if err != nil || result.Errors != nil || result.ImportError != "" {
		t.Fatalf("Cython %s: %v %v %s\n%s", w.release, err, result.Errors, result.ImportError, w.files[w.main])
	}
	return result.Outcomes
}

// endsAlike reports whether two outcomes are the same value, or the same type of exception.
func endsAlike(before, after string) bool {
	kind, _, _ := strings.Cut(before, ":")
	return before == after || kind != "ok" && strings.HasPrefix(after, kind+":")
}
