package rules_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/examples"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/rules/docs"
)

func opening() workspace {
	file := examples.Opening().Workspace.Files[0]
	return workspace{files: map[string]string{file.Name: file.Text}, main: file.Name, release: release.Newest}
}

func TestOpeningExampleRecommendsTheDirective(t *testing.T) {
	w := opening()
	result := w.check()
	found := result.Findings[0]
	if found.Title != "A dict is refused before `check_or_create_options` can convert it" || found.Example.Exception != "TypeError" {
		t.Errorf("got %+v", found)
	}
	fixes := result.Fixes(found.ID)
	var added []string
	for _, line := range fixes[0].Diff {
		if line.Op != " " && line.Op != "@" {
			added = append(added, line.Op+strings.TrimSpace(line.Text))
		}
	}
	if want := []string{"+cimport cython", "+@cython.annotation_typing(False)"}; !slices.Equal(added, want) || !fixes[0].Recommended {
		t.Errorf("the first fix is %v, want %v", added, want)
	}
	if result.AllClear() != "" || !strings.Contains(w.fixed(t).check().AllClear(), "reaches `check_or_create_options`") {
		t.Errorf("all clear: %q, then %q", result.AllClear(), w.fixed(t).check().AllClear())
	}
}

func TestHarmfulDirectiveIsListedWithWhatItBreaks(t *testing.T) {
	w := opening()
	w.files[w.main] = strings.Replace(w.files[w.main], "int device,", "device: int,", 1)
	result := w.check()
	fixes := result.Fixes(result.Findings[0].ID)
	first, last := fixes[0], fixes[len(fixes)-1]
	if !strings.HasPrefix(first.Title, "Quote") || !first.Recommended || first.ChangesBehaviour {
		t.Errorf("first: %+v", first)
	}
	broken := report.Effect{Tone: report.ToneRefuses, Text: "`device` is no longer checked against `int`."}
	if !strings.Contains(last.Title, "annotation typing") || last.Recommended || !last.ChangesBehaviour || !slices.Contains(last.Effects, broken) {
		t.Errorf("last: %+v", last)
	}
}

// The patch is applied by git, and the test is run by pytest, before and after.
func TestTakeawayPatchAppliesAndItsTestFlips(t *testing.T) {
	windows := opening()
	windows.files[windows.main] = "\uFEFF" + dialect{tabs: true, crlf: true}.lay(strings.TrimSuffix(windows.files[windows.main], "\n"))
	cases := map[string]workspace{"rejected-before-conversion": windows}
	for _, page := range docs.Pages() {
		if slices.Contains([]string{"none-crash", "directive-breaks-body", "stricter-than-stub"}, page.Name) {
			cases[page.Name] = single(page.Example)
		}
	}
	for rule, w := range cases {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			result := w.check()
			takeaway := result.Takeaway(result.Findings[0].ID, 0)
			if result.Findings[0].Rule != rule || takeaway.Test == "" || !strings.Contains(takeaway.Guideline, "annotation_typing") {
				t.Fatalf("%+v gives %+v", result.Findings[0], takeaway)
			}
			dir := t.TempDir()
			if out, status := pytest(t, w, dir, takeaway.Test); status != 1 {
				t.Errorf("before the fix, pytest exits with %d:\n%s", status, out)
			}
			git := exec.Command("git", "apply")
			git.Dir, git.Stdin = dir, strings.NewReader(takeaway.Patch)
			if out, err := git.CombinedOutput(); err != nil {
				t.Fatalf("git apply: %v\n%s", err, out)
			}
			patched, err := os.ReadFile(filepath.Join(dir, w.main))
			if err != nil {
				t.Fatal(err)
			}
			w.files[w.main] = string(patched)
			if out, status := pytest(t, w, t.TempDir(), takeaway.Test); status != 0 {
				t.Errorf("after the fix, pytest exits with %d:\n%s", status, out)
			}
		})
	}
}

// pytest builds the module in dir, and runs a test file there.
func pytest(t *testing.T, w workspace, dir, test string) (output string, status int) {
	compiler, err := judge.Pinned(w.release)
	if err != nil {
		t.Fatal(err)
	}
	if built, err := compiler.RunIn(dir, judge.Program{Files: w.files, Main: w.main}); err != nil || built.Errors != nil {
		t.Fatal(err, built.Errors)
	}
	env, err := toolchain.Python("pytest")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "test_fix.py"), []byte(test), 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(env.Bin("python"), "-m", "pytest", "-q", "test_fix.py")
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput()
	return test + string(out), cmd.ProcessState.ExitCode()
}
