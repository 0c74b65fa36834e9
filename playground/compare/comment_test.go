package compare_test

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"pyxlens/playground/compare"
	"pyxlens/playground/report"
)

const link = "http://localhost/#v1.abc"

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestCommentsHoldTheVerdictTheErrorTheDiffAndTheLink(t *testing.T) {
	wide, tidied, repaired := story(t)
	const refusal = "TypeError: Argument 'options' has incorrect type (expected pool.PoolOptions, got dict)"
	request := report.Request{Ask: report.AskComment, Workspace: workspace("pool.pyx", tidied), Link: link}
	expectParts(t, ask(t, request).Comment, "`rejected-before-conversion`", "Cython 3.3", refusal, "+    @cython.annotation_typing(False)", "]("+link+")")

	request.Before = new(workspace("pool.pyx", wide))
	expectParts(t, ask(t, request).Comment, "Breaks callers on Cython 3.3", refusal, "✅ harmless", "-    def __init__", "The stub's diff", "]("+link+")")

	request.Before, request.Workspace = nil, workspace("pool.pyx", repaired)
	if comment := ask(t, request).Comment; strings.Contains(comment, "###  ") || strings.Contains(comment, "### ❌") {
		t.Error(comment)
	}
}

// Whatever the text, a comment renders to the same elements, code spans aside.
func TestNoTextBreaksOutOfAComment(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
	tag := regexp.MustCompile(`</?\w+`)
	elements := func(text func() string) []string {
		call := &report.Call{Call: text(), Outcome: report.Raises, Exception: text(), Message: text()}
		diff := []report.DiffLine{{Op: " ", Text: text()}, {Op: "@", Text: text()}}
		strip := &report.Spread{Cells: []report.Cell{{Release: "3.3", Label: text()}}}
		unseen := []report.Assumption{{Text: text()}}
		comment := compare.Comment(compare.Section{File: text(), Link: link + text(), Comparison: &report.Comparison{
			Title: text(), Summary: text(), Scope: text(), Spread: strip, SourceDiff: diff, StubDiff: diff, Unresolved: unseen,
			Changes: []report.Change{{Callable: text(), Text: text(), Before: call, After: call}},
		}}) + "\n" + compare.FindingComment(&report.Report{Assumptions: unseen, Findings: []report.Finding{{
			Selected: true, Title: text(), Message: text(), Place: report.Place{File: text()}, Example: call,
			Fix: &report.Fix{Title: text(), Why: text(), Diff: diff, Effects: []report.Effect{{Text: text()}}},
		}}}, link)
		if strings.ContainsAny(comment, "\x1b\r\u202e") {
			t.Fatalf("a control character is in %q", comment)
		}
		var page bytes.Buffer
		if err := markdown.Convert([]byte(comment), &page); err != nil {
			t.Fatal(err)
		}
		return slices.DeleteFunc(tag.FindAllString(page.String(), -1), func(tag string) bool { return strings.HasSuffix(tag, "code") })
	}
	want := elements(func() string { return "x" })
	pieces := []string{
		"`", "```", "````", "\n", "\r", "\n\n", "<img src=x>", "</details>", "<!--", "[a](b)", "![a](b)", "\\", "|", "# ", "*",
		"_", "~~~", " ", "    ", ")", "\x1b[2J", "\u202e", "- ", "+ ", "1. ", "---", "> ", "&lt;",
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 1000 {
		var used []string
		got := elements(func() string {
			text := ""
			for range random.IntN(5) {
				text += pieces[random.IntN(len(pieces))]
			}
			used = append(used, text+"x")
			return text + "x"
		})
		if !slices.Equal(got, want) {
			t.Fatalf("with %q\ngot  %v\nwant %v", used, got, want)
		}
	}
}

func TestACommentFitsGitHub(t *testing.T) {
	call := &report.Call{Call: strings.Repeat("f", 5000), Summary: strings.Repeat("s", 5000)}
	change := report.Change{Text: strings.Repeat("t", 5000), Before: call, After: call}
	sections := slices.Repeat([]compare.Section{{
		Link:       link + strings.Repeat("a", 30_000),
		Comparison: &report.Comparison{Tone: report.ToneUnknown, Changes: slices.Repeat([]report.Change{change}, 100)},
	}}, 50)
	sections = append(sections, compare.Section{File: "last.pyx", Comparison: &report.Comparison{Tone: report.ToneRefuses}})
	comment := compare.Comment(sections...)
	if len(comment) > 65_536 || !strings.HasPrefix(comment, "### ❌ `last.pyx`") || !strings.Contains(comment, "more modules") {
		t.Errorf("%d characters: %.200s", len(comment), comment)
	}
}
