package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const options = `cimport cython
from dataclasses import dataclass

@dataclass
cdef class Options:
    size: int = 0

cpdef check_or_create_options(type cls, value):
    if value is None:
        return cls()
    if isinstance(value, cls):
        return value
    if isinstance(value, dict):
        return cls(**value)
    raise TypeError("bad options")
`

// The story's three commits.
const (
	working = options + `
cdef class Pool:
    def __init__(self, options: Options | dict[str, object] | None = None):
        check_or_create_options(Options, options)
`
	tidied = options + `
cdef class Pool:
    def __init__(self, options: Options | None = None):
        check_or_create_options(Options, options)
`
	repaired = options + `
cdef class Pool:
    @cython.annotation_typing(False)
    def __init__(self, options: Options | None = None):
        check_or_create_options(Options, options)
`
)

type files map[string]string

// project makes the files in a new directory, and enters it.
func project(t *testing.T, all files) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("PYXLENS_BASE", "")
	save(t, all)
}

func save(t *testing.T, all files) {
	t.Helper()
	for name, text := range all {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func load(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type result struct{ out, errors string }

func pyxlens(t *testing.T, status int, stdin string, args ...string) result {
	t.Helper()
	var out, errors strings.Builder
	if got := run(args, strings.NewReader(stdin), &out, &errors); got != status {
		t.Fatalf("pyxlens %q: status %d, want %d\n%s%s", args, got, status, &out, &errors)
	}
	return result{out.String(), errors.String()}
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func findingsOf(t *testing.T, status int, args ...string) []finding {
	t.Helper()
	var answer struct{ Findings []finding }
	must(t, json.Unmarshal([]byte(pyxlens(t, status, "", append(args, "--json")...).out), &answer))
	return answer.Findings
}

// shell runs a program that must succeed, with git's own settings kept out.
func shell(t *testing.T, stdin string, program string, args ...string) string {
	t.Helper()
	out, err := command(t, stdin, program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func command(t *testing.T, stdin string, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	return cmd
}

func commit(t *testing.T, all files) {
	t.Helper()
	save(t, all)
	shell(t, "", "git", "init", "-q", "-b", "main")
	shell(t, "", "git", "add", "-A")
	shell(t, "", "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Change")
}

func TestWrongUsageNamesTheCause(t *testing.T) {
	project(t, files{
		"m.pyx": "", "notes.txt": "", "wide.pyx": "\xff\xfex\x00", "latin.pyx": "x = 1\n# \xe9\n",
		"odd.pyx": "# coding: klingon\n# \xe9\n", "big.pyx": strings.Repeat("#", 4<<20+1),
		"uses.pyx": "include 'latin.pyx'\n",
	})
	for line, want := range map[string]string{
		"chekc m.pyx":                       `did you mean "check"`,
		"check":                             "expected \"<path> ...\"",
		"check missing.pyx":                 "missing.pyx: no such file",
		"check notes.txt":                   "notes.txt: expected a directory, or a .pyx",
		"check m.pyx --cython 4":            `"0.29","3.0"`,
		"check m.pyx -X annotation_typing":  "expected a name, '=' and a value",
		"check m.pyx -X anotation_typing=1": "anotation_typing",
		"check m.pyx -I missing":            "-I missing: not a directory",
		"check wide.pyx":                    "UTF-16",
		"check latin.pyx":                   "line 2 is not valid UTF-8",
		"check uses.pyx":                    "latin.pyx: line 2",
		"check odd.pyx":                     "names klingon",
		"check big.pyx":                     "limit of 4 MB",
		"call .":                            "is a directory",
		"stub m.pyx m.pyx":                  "one file",
		"diff m.pyx":                        "two files",
		"link m.pyx --base example.com":     "https://",
	} {
		contains(t, pyxlens(t, statusUnusable, "", strings.Fields(line)...).errors, want)
	}
}

func TestHelp(t *testing.T) {
	contains(t, pyxlens(t, statusFine, "", "--help").out, "check", "link", "Exit status", "--cython")
	contains(t, pyxlens(t, statusFine, "", "diff", "--help").out, "--since=REV")
}
