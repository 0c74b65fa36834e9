package patch

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pyxlens/playground/report"
)

func TestLinesShowChangesWithContextAndGaps(t *testing.T) {
	got := Lines("\uFEFFa\r\nb\r\nc\r\nd\r\ne\r\nf\r\n", "\uFEFFa\r\nB\r\nc\r\nd\r\ne\r\nf\r\ng\r\n", 1)
	want := []report.DiffLine{
		{Op: " ", Text: "a", Line: 1}, {Op: "-", Text: "b", Line: 2}, {Op: "+", Text: "B"}, {Op: " ", Text: "c", Line: 3},
		{Op: "@"}, {Op: " ", Text: "f", Line: 6}, {Op: "+", Text: "g"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if Unified("m.pyx", "a\n", "a\n") != "" || Lines("a\n", "a\n", 3) != nil {
		t.Error("equal texts have a diff")
	}
}

func TestRepeatedLinesStayContext(t *testing.T) {
	before := strings.Repeat("def f():\n    pass\n", 50)
	for _, line := range Lines(before, strings.ReplaceAll(before, "def", "@d\ndef"), 0) {
		if line.Op == "-" {
			t.Fatalf("an insertion removed %q", line.Text)
		}
	}
}

func TestGitAppliesRandomPatches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		var out string
		for range 1 + random.IntN(30) {
			out += []string{"a\n", "b\r\n", "\n", "-- x\n", "é\n", strconv.Itoa(random.IntN(20)) + "\n"}[random.IntN(6)]
		}
		return out + []string{"", "last"}[random.IntN(2)]
	}
	dir, want, diff := t.TempDir(), map[string]string{}, ""
	for i := range 300 {
		name := []string{"m", "with space ", "quote\"\n", "é"}[i%4] + strconv.Itoa(i) + ".pyx"
		before, middle := text(), text()
		want[name] = strings.ToValidUTF8(before[:len(before)/3]+middle[:len(middle)/4]+before[len(before)/2:], "") + "x"[:i%2]
		diff += Unified(name, before, want[name])
		if err := os.WriteFile(filepath.Join(dir, name), []byte(before), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	git := exec.Command("git", "apply")
	git.Dir, git.Stdin = dir, strings.NewReader(diff)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v\n%s", err, out)
	}
	for name, text := range want {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != text {
			t.Errorf("%q: got %q, want %q", name, got, text)
		}
	}
}
