package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground"
	"pyxlens/playground/permalink"
	"pyxlens/playground/report"
)

func linkIn(t *testing.T, text string) permalink.State {
	t.Helper()
	state, err := permalink.Decode(regexp.MustCompile(`#v1\.[\w-]+`).FindString(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return state
}

// opensBreaking asks what the page asks when it opens the text's link.
func opensBreaking(t *testing.T, text string) bool {
	t.Helper()
	state := linkIn(t, text)
	answer := playground.Analyze(report.Request{Ask: report.AskCompare, Workspace: state.Workspace, Before: state.Comparison.Before})
	return answer.Comparison.Breaking
}

func TestDiffReplaysTheStory(t *testing.T) {
	project(t, nil)
	commit(t, files{"pkg/__init__.py": "", "pkg/pool.pyx": working, "pkg/other.pyx": tidied})
	contains(t, pyxlens(t, statusFine, "", "diff", "--since", "HEAD").out, nothingChanged)

	commit(t, files{"pkg/pool.pyx": tidied})
	comment := pyxlens(t, statusFound, "", "diff", "--since", "HEAD~", "--format", "markdown", "--base", "https://example.com/p/").out
	contains(t, comment, "pkg/pool.pyx", "TypeError", "https://example.com/p/#v1.")
	if strings.Contains(comment, "other.pyx") || !opensBreaking(t, comment) {
		t.Error(comment)
	}
	contains(t, pyxlens(t, statusFound, "", "diff", "--since", "HEAD~", "--format=github").out, "::error file=pkg/pool.pyx,line=18")
	contains(t, pyxlens(t, statusFound, "", "diff", "--since", "HEAD~", "--format=json").out, `"breaking":true`)
	pyxlens(t, statusFine, "", "diff", "--since", "HEAD~", "--cython", "3.0")
	pyxlens(t, statusFine, "", "diff", "--since", "HEAD~", "pkg/other.pyx")

	commit(t, files{"pkg/pool.pyx": repaired})
	t.Chdir("pkg")
	for _, rev := range []string{"HEAD~", "HEAD~2"} {
		if opensBreaking(t, pyxlens(t, statusFine, "", "diff", "--since", rev, "--format", "markdown").out) {
			t.Errorf("the repair breaks callers of %s", rev)
		}
	}
	contains(t, pyxlens(t, statusUnusable, "", "diff", "--since=--output=x").errors, "no such commit")
}

func TestDiffSinceFollowsOtherFiles(t *testing.T) {
	project(t, nil)
	commit(t, files{"m.pyx": "from kinds cimport count\ndef f(count n): pass\n", "kinds.pxd": "ctypedef long count\n", "gone.pyx": "def g(): pass\n"})

	save(t, files{"kinds.pxd": "ctypedef unsigned char count\n"})
	out := pyxlens(t, statusFound, "", "diff", "--since", "HEAD", "--base", "https://example.com").out
	if contains(t, out, "m.pyx:2:", "OverflowError"); !opensBreaking(t, out) {
		t.Error("the link lacks the .pxd")
	}

	save(t, files{"kinds.pxd": "ctypedef long count\n", "new.pyx": "def h(): pass\n"})
	contains(t, pyxlens(t, statusFine, "", "diff", "--since", "HEAD").out, "new.pyx")
	must(t, os.Remove("gone.pyx"))
	contains(t, pyxlens(t, statusFound, "", "diff", "--since", "HEAD", "gone.pyx").out, "gone.pyx")
}

func TestDiffSinceLeavesOutWhatHappenedOnTheOtherBranch(t *testing.T) {
	project(t, nil)
	commit(t, files{"m.pyx": "def f(): pass\n"})
	commit(t, files{"m.pyx": "def f(): pass\ndef g(): pass\n"})
	shell(t, "", "git", "checkout", "-qb", "topic", "HEAD~")
	contains(t, pyxlens(t, statusFine, "", "diff", "--since", "main").out, nothingChanged)
}

func TestDiffOfTwoFilesOrTwoReleases(t *testing.T) {
	project(t, files{"old.pyx": working, "new.pyx": tidied, "copy.pyx.orig": tidied})
	contains(t, pyxlens(t, statusFound, "", "diff", "old.pyx", "new.pyx").out, "new.pyx:18:", "before: ", "after:  ")
	pyxlens(t, statusFine, "", "diff", "new.pyx", "old.pyx")
	pyxlens(t, statusFine, "", "diff", "copy.pyx.orig", "new.pyx")
	pyxlens(t, statusFound, "", "diff", "--before-cython", "3.0", "new.pyx")

	const use = "from kinds cimport count\ndef f(count n): pass\n"
	save(t, files{"a/m.pyx": use, "a/kinds.pxd": "ctypedef long count\n", "b/m.pyx": use, "b/kinds.pxd": "ctypedef short count\n"})
	pyxlens(t, statusFound, "", "diff", "a/m.pyx", "b/m.pyx")
}

func TestLinkHoldsWhatTheModuleReadsAndNoPath(t *testing.T) {
	project(t, files{
		"src/pkg/__init__.py": "", "src/pkg/m.pyx": "from .a cimport A\ndef f(x: A): pass\n",
		"src/pkg/a.pxd": "cdef class A: pass\n", "src/pkg/extra.pyx": "", "src/pkg/unrelated.pyx": "",
	})
	state := linkIn(t, pyxlens(t, statusFine, "", "link", "--base", "https://example.com/", "--cython=3.1",
		"--call", "f(1, )", "src/pkg/m.pyx", "src/pkg/a.pxd", "src/pkg/extra.pyx").out)
	var names []string
	for _, file := range state.Workspace.Files {
		names = append(names, file.Name)
	}
	if !slices.Equal(names, []string{"pkg/m.pyx", "pkg/a.pxd", "pkg/extra.pyx"}) || state.Workspace.Release != "3.1" {
		t.Errorf("%+v", state)
	}
	answer := playground.Analyze(report.Request{Ask: report.AskCalls, Workspace: state.Workspace, Calls: state.Calls})
	contains(t, answer.Calls[0].Message, "expected pkg.a.A")
}

func TestALinkStandsInForAFile(t *testing.T) {
	project(t, files{"old.pyx": working, "pool.pyx": tidied})
	link := strings.TrimSpace(pyxlens(t, statusFine, "", "link", "--base=https://example.com", "--cython=3.1", "pool.pyx").out)
	for command, status := range map[string]int{"check": statusFound, "call": statusFine, "stub": statusFine, "fix": statusFine} {
		want := pyxlens(t, status, "Pool({})", command, "--cython=3.1", "pool.pyx").out
		if got := pyxlens(t, status, "Pool({})", command, link).out; got != want || got == "" {
			t.Errorf("%s gives\n%s\nfor the link, and for the file\n%s", command, got, want)
		}
	}
	contains(t, pyxlens(t, statusUnusable, "", "check", link[:len(link)-30]).errors, "cut short")
	contains(t, pyxlens(t, statusUnusable, "", "fix", "--write", link).errors, "cannot be written")
	contains(t, pyxlens(t, statusUnusable, "", "diff", link).errors, "no comparison")

	words := strings.Fields(pyxlens(t, statusFound, "", "diff", "old.pyx", "pool.pyx", "--base=https://example.com").out)
	contains(t, pyxlens(t, statusFound, "", "diff", words[len(words)-1]).out, "pool.pyx:18:")
}
