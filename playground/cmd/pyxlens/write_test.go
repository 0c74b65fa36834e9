package main

import (
	"os"
	"strings"
	"testing"
)

func TestFixKeepsAllElseAboutTheFile(t *testing.T) {
	for name, saved := range map[string]func(string) string{
		"plain":   func(text string) string { return text },
		"windows": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"tabs":    func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "    ", "\t")) },
		"latin-1": func(text string) string { return "# -*- coding: latin-1 -*-\n" + text + "# caf\xe9\n" },
	} {
		t.Run(name, func(t *testing.T) {
			project(t, files{"a b/pool.pyx": saved(tidied), "real.txt": saved(tidied)})
			shell(t, pyxlens(t, statusFine, "", "fix", "a b/pool.pyx").out, "git", "apply")
			if got := load(t, "a b/pool.pyx"); got != saved(repaired) {
				t.Errorf("the patch gives %q", got)
			}

			must(t, os.Chmod("real.txt", 0o750))
			must(t, os.Symlink("real.txt", "link.pyx"))
			pyxlens(t, statusFine, "", "fix", "link.pyx", "--write")
			info, err := os.Stat("real.txt")
			must(t, err)
			if got := load(t, "real.txt"); got != saved(repaired) || info.Mode().Perm() != 0o750 {
				t.Errorf("mode %v, text %q", info.Mode(), got)
			}
			if again := pyxlens(t, statusFine, "", "fix", "."); again.out != "" {
				t.Errorf("a second fix gives %s", again.out)
			}
		})
	}
}

func TestBrokenSourceIsNotRewritten(t *testing.T) {
	project(t, files{"pool.pyx": tidied + "def f(\n"})
	contains(t, pyxlens(t, statusFound, "", "fix", "--write", ".").errors, "pool.pyx:20:6: '(' was never closed")
	contains(t, pyxlens(t, statusFound, "", "stub", "--write", ".").errors, "pool.pyi was not written")
	if entries, _ := os.ReadDir("."); len(entries) != 1 || load(t, "pool.pyx") != tidied+"def f(\n" {
		t.Errorf("the directory changed: %v", entries)
	}
}

func TestStubWrite(t *testing.T) {
	const source, byHand = "def f(int x):\n    'Doc.'\ndef _g(): pass\n", "def f(x: str) -> None: ...\r\n"
	project(t, files{"p/a.pyx": source, "p/b.pyx": source, "p/b.pyi": byHand, "p/c.pxd": ""})
	contains(t, pyxlens(t, statusUnusable, "", "stub", "--write", "p").errors, "p/b.pyi", "--force")
	printed := pyxlens(t, statusFine, "", "stub", "p/a.pyx").out
	if load(t, "p/a.pyi") != printed || load(t, "p/b.pyi") != byHand {
		t.Error("the wrong stubs were written")
	}
	contains(t, printed, "def f(x: int)", "Doc.")
	contains(t, pyxlens(t, statusFine, "", "check", "p/b.pyi", "--json").out, "stub-drift")

	contains(t, pyxlens(t, statusFine, "", "stub", "--write", "--force", "p").out, "1 stub written, 1 up to date.")
	contains(t, load(t, "p/b.pyi"), "def f(x: int)", "\r\n")
	if out := pyxlens(t, statusFine, "", "check", "p").out; strings.Contains(out, "stub-drift") {
		t.Error(out)
	}
	switched := pyxlens(t, statusFine, "", "stub", "p/a.pyx", "--private", "--no-docstrings").out
	if strings.Contains(printed, "_g") || !strings.Contains(switched, "def _g") || strings.Contains(switched, "Doc.") {
		t.Error(switched)
	}
}
