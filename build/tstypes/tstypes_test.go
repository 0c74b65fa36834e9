package tstypes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func generate(t *testing.T, source string) (string, error) {
	dir := t.TempDir()
	source = "package p\n" + strings.ReplaceAll(source, "'", "`")
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	types, err := Generate(dir)
	return string(types), err
}

func TestTypesFollowTheJSON(t *testing.T) {
	got, err := generate(t, `
type Tone string
const ( Red Tone = "red"; Blue Tone = "blue" )
type Tree struct {
	// Kids are below.
	Kids  []*Tree          'json:"kids,omitempty"'
	Tones map[string]Tone  'json:"tones"'
	Line  int32            'json:"line"'
	Start int32            'json:"-"'
}`)
	const want = `export type Tone = "red" | "blue";

export interface Tree {
  /** Kids are below. */
  kids?: Tree[];
  tones: Record<string, Tone>;
  line: number;
}
`
	if err != nil || !strings.HasSuffix(got, want) {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestAFieldWithNoTypeScriptFormIsAnError(t *testing.T) {
	for _, field := range []string{`X any 'json:"x"'`, `X point 'json:"x"'`, `X []byte 'json:"x"'`, "X int"} {
		if _, err := generate(t, "type T struct {"+field+"}"); err == nil {
			t.Errorf("%s was accepted", field)
		}
	}
}
