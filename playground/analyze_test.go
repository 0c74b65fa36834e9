package playground_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"pyxlens/playground"
	"pyxlens/playground/report"
)

const dictCall = `Pool(0, {"max_size": 4})`

func opening(t testing.TB) string {
	t.Helper()
	source, err := os.ReadFile("examples/options-dict.pyx")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func pasted(source string, calls ...string) report.Request {
	return report.Request{Workspace: report.Workspace{Fragment: true, Files: []report.File{{Name: "pool.pyx", Text: source}}}, Calls: calls}
}

// applyAsEditor applies edits by their UTF-16 offsets, as the page does.
func applyAsEditor(source string, edits []report.Edit) string {
	units := utf16.Encode([]rune(source))
	var result []uint16
	var done int32
	for _, e := range edits {
		result = append(append(result, units[done:e.Place.From]...), utf16.Encode([]rune(e.Text))...)
		done = e.Place.To
	}
	return string(utf16.Decode(append(result, units[done:]...)))
}

func TestTheStoryHoweverItIsSaved(t *testing.T) {
	clean := opening(t)
	for name, source := range map[string]string{
		"clean":            clean,
		"CRLF and BOM":     "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs":             strings.ReplaceAll(clean, "    ", "\t"),
		"form feeds":       strings.ReplaceAll(clean, "\n\n\n", "\n\f\n"),
		"no final newline": strings.TrimSpace(clean),
		"other scripts":    "# 🏊 пул\n" + strings.ReplaceAll(clean, "opts", "設定"),
		"a fence":          "See this:\n\n```cython\n" + clean + "```\n",
	} {
		before := playground.Analyze(pasted(source, dictCall))
		if got := before.Calls[0].Message; got != "Argument 'options' has incorrect type (expected pool.PoolOptions, got dict)" {
			t.Fatalf("%s: the call gives %q", name, got)
		}
		finding := before.Findings[0]
		marked := string(utf16.Decode(utf16.Encode([]rune(source))[finding.Place.From:finding.Place.To]))
		if finding.Rule != "rejected-before-conversion" || !strings.Contains("options: PoolOptions | None", marked) || marked == "" {
			t.Fatalf("%s: %s marks %q", name, finding.Rule, marked)
		}
		after := playground.Analyze(pasted(applyAsEditor(source, finding.Fix.Edits), dictCall+".max_size"))
		if after.Calls[0].Value != "4" || after.Stub.Text != before.Stub.Text || after.AllClear == "" {
			t.Errorf("%s: after the fix the call gives %s, and the findings are %v", name, after.Calls[0].Summary, after.Findings)
		}
	}
}

func TestAParameterShowsWhereReleasesDiffer(t *testing.T) {
	answer := playground.Analyze(pasted("cdef class K: pass\ndef f(a: K | None, b: K, double c): pass\n"))
	params := answer.Callables[0].Parameters
	for i, want := range []string{"unchecked up to 3.0, checked from 3.1", "lets None in on 0.29, checked from 3.0"} {
		if got := params[i].Spread; got == nil || got.Summary != want {
			t.Errorf("%s: got %+v, want %s", params[i].Name, got, want)
		}
	}
	if params[2].Spread != nil {
		t.Errorf("a C double is the same everywhere, but got %s", params[2].Spread.Summary)
	}
}

func TestAValueShowsWhereReleasesDiffer(t *testing.T) {
	request := pasted("def f(n: int): pass\n")
	request.Ask, request.Parameter = report.AskValues, "f:n"
	summaries := map[string]string{}
	for _, row := range playground.Analyze(request).Values {
		if summaries[row.Value] = "the same"; row.Spread != nil {
			summaries[row.Value] = row.Spread.Summary
		}
	}
	if got := summaries["1.5"]; got != "passes on 0.29, TypeError on 3.0 and 3.1, becomes 1 from 3.2" {
		t.Errorf("1.5: got %q among %v", got, summaries)
	}
}

func TestAHalfTypedLineKeepsTheRest(t *testing.T) {
	answer := playground.Analyze(pasted(opening(t)+"\ndef half(x: int,\n", dictCall))
	if answer.Findings[0].Rule != playground.SyntaxError || !answer.Findings[1].Selected || answer.Calls[0].Exception != "TypeError" {
		t.Errorf("got %+v and %s", answer.Findings, answer.Calls[0].Summary)
	}
}

func TestAnAssumptionIsShownOnThePageAndUnknownOffIt(t *testing.T) {
	request := pasted("from lib cimport Limits\ndef walk(limits: Limits): return 1\n", "walk({})")
	page := playground.Analyze(request)
	if page.Calls[0].Outcome != report.Raises || len(page.Assumptions) != 1 || page.Assumptions[0].MissingFile != "lib.pxd" {
		t.Errorf("on the page: %s under %+v", page.Calls[0].Summary, page.Assumptions)
	}
	request.Workspace.Fragment = false
	if call := playground.Analyze(request).Calls[0]; call.Outcome != report.Unknown || !strings.Contains(call.Message, "Limits") {
		t.Errorf("off the page: %s", call.Summary)
	}
	request.Workspace.Assumptions = map[string]string{"type:lib.Limits": "python"}
	if call := playground.Analyze(request).Calls[0]; call.Value != "1" {
		t.Errorf("once settled: %s", call.Summary)
	}
}

func TestMembersThatWereNotPastedAreNotTakenToBeMissing(t *testing.T) {
	for call, source := range map[string]string{
		"Example().close()": "    def close(self):\n        return self._check()\n",
		"Tree(1)":           "cdef class Tree:\n    def __init__(self, depth):\n        self.depth = depth\n",
	} {
		request := pasted(source, call)
		page := playground.Analyze(request)
		if answer := page.Calls[0]; answer.Outcome != report.Enters || len(answer.Assumes) != 1 {
			t.Fatalf("%s: %s, assuming %v", call, answer.Summary, answer.Assumes)
		}
		request.Workspace.Assumptions = map[string]string{page.Calls[0].Assumes[0]: "no"}
		if answer := playground.Analyze(request).Calls[0]; answer.Exception != "AttributeError" {
			t.Errorf("%s, with nothing assumed: %s", call, answer.Summary)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	file := `{"name":"m.pyx","text":"pass"}`
	for request, want := range map[string]string{
		`{`:  "not valid",
		`{}`: "no file",
		`{"workspace":{"files":[` + file + `,` + file + `]}}`:                                    "Two files are named m.pyx",
		`{"workspace":{"files":[` + file + `],"release":"9.9"}}`:                                 "does not model Cython 9.9",
		`{"workspace":{"files":[` + file + `],"directives":{"annotation_typing":"off"}}}`:        "True or False",
		`{"workspace":{"files":[{"name":"m.pyx","text":"` + strings.Repeat("#", 5<<20) + `"}]}}`: "4 MB",
	} {
		var answer report.Report
		if err := json.Unmarshal(playground.Handle([]byte(request)), &answer); err != nil || !strings.Contains(answer.Refusal, want) {
			t.Errorf("%.70s: got %q, %v; want %q", request, answer.Refusal, err, want)
		}
	}
}

// checkPlaces fails on any place in a report that lies outside the source.
func checkPlaces(t *testing.T, value any, units int) {
	t.Helper()
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			checkPlaces(t, item, units)
		}
	case map[string]any:
		if from, ok := value["from"].(float64); ok && (from < 0 || from > value["to"].(float64) || int(value["to"].(float64)) > units) {
			t.Fatalf("place %v is outside %d units", value, units)
		}
		for _, item := range value {
			checkPlaces(t, item, units)
		}
	}
}

func analyseAnything(t *testing.T, source, call string) {
	t.Helper()
	request := pasted(source, call)
	answer := playground.Analyze(request)
	if strings.Contains(answer.Refusal, "than the limit") {
		return
	}
	if answer.Refusal != "" || answer.Stub == nil || len(answer.Calls) != 1 {
		t.Fatalf("no report for %q: %s", source, answer.Refusal)
	}
	encoded, err := json.Marshal(answer)
	var decoded any
	if err != nil || json.Unmarshal(encoded, &decoded) != nil {
		t.Fatalf("the report for %q does not encode: %v", source, err)
	}
	// A byte that is not UTF-8 never counts as more than two units.
	checkPlaces(t, decoded, max(len(utf16.Encode([]rune(source))), 2*(len(source)-len(strings.ToValidUTF8(source, "")))+len(utf16.Encode([]rune(strings.ToValidUTF8(source, ""))))))
	for _, c := range answer.Callables[:min(2, len(answer.Callables))] {
		for _, p := range c.Parameters[:min(1, len(c.Parameters))] {
			playground.Analyze(report.Request{Ask: report.AskValues, Workspace: request.Workspace, Parameter: p.ID})
		}
	}
	for _, request.Ask = range []report.Ask{report.AskFixAll, report.AskTakeaway, report.AskExcerpt} {
		playground.Analyze(request)
	}
}

func exampleSources(t testing.TB) []string {
	t.Helper()
	top, _ := filepath.Glob("examples/*.pyx")
	lessons, _ := filepath.Glob("examples/tour/*/*.pyx")
	var sources []string
	for _, name := range append(top, lessons...) {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(source))
	}
	if len(sources) < 10 {
		t.Fatalf("found only %d examples", len(sources))
	}
	return sources
}

func TestEveryPrefixOfEveryExampleGivesAReport(t *testing.T) {
	for _, source := range exampleSources(t) {
		for end := range len(source) + 1 {
			analyseAnything(t, source[:end], dictCall)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, source := range exampleSources(f) {
		f.Add(source, dictCall)
	}
	f.Fuzz(analyseAnything)
}

func BenchmarkEditOfTheExample(b *testing.B) {
	request, err := json.Marshal(pasted(opening(b), dictCall))
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		playground.Handle(request)
	}
}
