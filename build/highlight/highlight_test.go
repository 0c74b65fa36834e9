//go:build cgo

package highlight

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"pyxlens/playground/examples"
)

func TestTokensGetTheirColours(t *testing.T) {
	got, err := Cython("@cython.final\ncdef class Pool:\n    def size(self, n: int = 4):  # <b>\n        return \"x\"\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`decorator">final<`, `keyword">cdef<`, `keyword">class<`, `definition">Pool<`, `definition">size<`,
		`type">int<`, `constant">4<`, `comment"># &lt;b&gt;<`, `keyword">return<`, `string">&#34;x&#34;<`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

func TestColouringKeepsEveryPrefixOfTheText(t *testing.T) {
	tags := regexp.MustCompile("<[^>]*>")
	source := examples.Opening().Workspace.Files[0].Text
	for end := range len(source) {
		markup, err := Cython(source[:end])
		if got := html.UnescapeString(tags.ReplaceAllString(markup, "")); err != nil || got != source[:end] {
			t.Fatalf("%q became %q, %v", source[:end], got, err)
		}
	}
}

func TestInvalidPythonFailsThePage(t *testing.T) {
	const block = "\nclass A: ...\ncdef int f(x): ...\n```\n"
	for _, language := range []string{"python", "pyi"} {
		if _, err := Markdown("```" + language + block); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%s: got %v, want an error at line 2", language, err)
		}
	}
	if _, err := Markdown("```cython" + block); err != nil {
		t.Errorf("Cython is not held to Python's grammar, but got %v", err)
	}
}
