package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
)

// The hook is built by `go install ./...` in a clone, so this also shows that
// the installed binary needs neither a C compiler nor the checkout.
func TestPreCommitHook(t *testing.T) {
	env, err := toolchain.Python("pre-commit")
	must(t, err)
	checkout, err := filepath.Abs("../../..")
	must(t, err)
	sources := shell(t, "", "git", "-C", checkout, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	hook := files{}
	for name := range strings.SplitSeq(strings.TrimSuffix(sources, "\x00"), "\x00") {
		if data, err := os.ReadFile(filepath.Join(checkout, name)); !os.IsNotExist(err) {
			must(t, err)
			hook[name] = string(data)
		}
	}
	// pre-commit gives Go a new GOPATH, where it would download every module again.
	t.Setenv("GOMODCACHE", strings.TrimSpace(shell(t, "", "go", "env", "GOMODCACHE")))
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())
	t.Setenv("CGO_ENABLED", "0")
	project(t, nil)
	commit(t, hook)
	origin, err := os.Getwd()
	must(t, err)
	rev := strings.TrimSpace(shell(t, "", "git", "rev-parse", "HEAD"))

	project(t, nil)
	commit(t, files{
		".pre-commit-config.yaml": "repos:\n- repo: file://" + origin + "\n  rev: " + rev + "\n  hooks:\n  - id: pyxlens\n",
		"pool.pyx":                tidied,
		"plain.py":                "def f(x: int = None): pass\n",
	})
	out, err := command(t, "", env.Bin("pre-commit"), "run", "--all-files").CombinedOutput()
	if contains(t, string(out), "Failed", "pool.pyx:18:", "1 error in 1 module."); err == nil {
		t.Error("the hook passed the tidy-up")
	}
	commit(t, files{"pool.pyx": repaired})
	contains(t, shell(t, "", env.Bin("pre-commit"), "run", "--all-files"), "Passed")
}
