package compare_test

import (
	"strings"
	"testing"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

func excerptOf(t *testing.T, w report.Workspace, finding string) *report.Excerpt {
	t.Helper()
	return ask(t, report.Request{Ask: report.AskExcerpt, Workspace: w, Finding: finding}).Excerpt
}

func TestAnExcerptKeepsWhatTheFindingNeedsAndCompiles(t *testing.T) {
	w := workspace("m.pyx", `# cython: language_level=3
"""A module."""
from os import (getcwd,
                getpid)
from dataclasses import dataclass, field
include "other.pxi"
include "options.pxi"

def unrelated():
    return getcwd()

cdef class Base:
    def unrelated(self):
        return 1

cdef class Pool(Base):
    """A pool."""
    def __init__(self):
        self.owner = getpid()

    def resize(self, options: Options | None = None):
        cdef Options own = build(Options, options)
        self.size = own.size
`, "m.pxd", `cdef class Base:
    pass

cdef class Pool(Base):
    cdef:
        int unrelated_count
        int size
        long owner
`, "other.pxi", "UNRELATED = 1\n", "options.pxi", `@dataclass
cdef class Options:
    size: int = 0

cdef build(cls, value):
    if isinstance(value, dict):
        return cls(**value)
    return value or cls()
`)
	excerpt := excerptOf(t, w, "rejected-before-conversion:Pool.resize:options")
	program := judge.Program{Files: map[string]string{}, Main: "m.pyx", Calls: excerpt.Calls}
	for _, file := range excerpt.Files {
		program.Files[file.Name] = file.Text
		if text := strings.ToLower(file.Text); strings.Contains(text, "unrelated") || strings.Contains(text, "getcwd") {
			t.Errorf("%s keeps too much:\n%s", file.Name, file.Text)
		}
	}
	result, err := judge.Run(program, release.Newest)
	if err != nil || len(result.Outcomes) != 1 || !strings.HasSuffix(result.Outcomes[0], "(expected m.Options, got dict)") {
		t.Errorf("%+v %v\n%+v", result, err, excerpt)
	}
}

func TestAnExcerptIsOfTheChosenFinding(t *testing.T) {
	_, tidied, _ := story(t)
	w := workspace("pool.pyx", tidied+"\ncdef class Buffer:\n    cdef int size\n\ndef size_of(Buffer b=None):\n    return b.size\n")
	excerpt := excerptOf(t, w, "none-crash:size_of:b")
	if excerpt.Finding != "none-crash:size_of:b" || strings.Contains(excerpt.Files[0].Text, "Pool") {
		t.Errorf("%+v", excerpt)
	}
}
