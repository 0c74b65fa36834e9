package examples

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground"
	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// realOutcomes makes calls with real Cython, and words the results as lessons do.
func realOutcomes(t *testing.T, workspace report.Workspace, calls ...string) []string {
	t.Helper()
	program := judge.Program{Files: map[string]string{}, Main: cmp.Or(workspace.Main, workspace.Files[0].Name), Calls: calls}
	for _, file := range workspace.Files {
		program.Files[file.Name] = file.Text
	}
	r, known := release.Parse(workspace.Release)
	result, err := judge.Run(program, r)
	if !known || err != nil || len(result.Outcomes) != len(calls) {
		t.Fatalf("on Cython %s: %+v, %v", workspace.Release, result, err)
	}
	for i, outcome := range result.Outcomes {
		switch kind, value, _ := strings.Cut(outcome, ": "); kind {
		case "crash":
			result.Outcomes[i] = "crashes"
		case "ok":
			result.Outcomes[i] = strings.TrimSpace("returns " + value)
		default:
			result.Outcomes[i] = "raises " + outcome
		}
	}
	return result.Outcomes
}

func analysed(t *testing.T, workspace report.Workspace, calls ...string) []report.Call {
	t.Helper()
	answer := playground.Analyze(report.Request{Workspace: workspace, Calls: calls})
	if len(answer.Calls) != len(calls) {
		t.Fatalf("no answer: %s", answer.Refusal)
	}
	return answer.Calls
}

func worded(call report.Call) string {
	if call.Outcome == report.Raises {
		return "raises " + call.Exception + ": " + call.Message
	}
	return strings.TrimSpace(string(call.Outcome) + " " + call.Value)
}

// holds tries a check on a lesson's files, and fails if the analyzer and real Cython differ.
func holds(t *testing.T, lesson Lesson, files []report.File, check Check) bool {
	t.Helper()
	workspace := lesson.Workspace
	workspace.Files, workspace.Release = files, cmp.Or(check.Release, workspace.Release)
	if check.SameStub {
		now, first := playground.Analyze(report.Request{Workspace: workspace}), playground.Analyze(lesson.Request())
		return now.Stub.Text == first.Stub.Text
	}
	call, actual := analysed(t, workspace, check.Call)[0], realOutcomes(t, workspace, check.Call)[0]
	if check.Outcome != "" && worded(call) != actual {
		t.Errorf("on %s, %s %s, but the analyzer says that it %s", workspace.Release, check.Call, actual, worded(call))
	}
	if check.Checker != "" && (call.Checker == nil || call.Checker.Tone != check.Checker) {
		return false
	}
	if strings.HasPrefix(check.Outcome, "raises ") {
		return strings.HasPrefix(actual, check.Outcome)
	}
	return check.Outcome == "" || check.Outcome == actual
}

func TestLessonsAreTrueStartUnsolvedAndCanBeSolved(t *testing.T) {
	lessons, err := Lessons()
	if err != nil {
		t.Fatal(err)
	}
	for _, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			start := lesson.Workspace.Files
			for _, claim := range slices.Concat(lesson.Claims, []Check{lesson.Predict.Check}) {
				if !holds(t, lesson, start, claim) {
					t.Errorf("untrue claim: %+v", claim)
				}
			}
			solvedAlready := true
			for _, goal := range lesson.Goals {
				solvedAlready = holds(t, lesson, start, goal) && solvedAlready
				if !holds(t, lesson, lesson.Solution, goal) {
					t.Errorf("the solution misses a goal: %+v", goal)
				}
			}
			if solvedAlready {
				t.Error("the lesson starts solved")
			}
		})
	}
}

func TestRealCythonAgreesWithTheTableOfAnnotations(t *testing.T) {
	for _, r := range release.All() {
		t.Run(r.String(), func(t *testing.T) {
			t.Parallel()
			// One module holds every form, since compiling is the slow part.
			var source string
			var calls, described, claimed []string
			for _, family := range Families() {
				source += family.Preamble
				for _, form := range family.Forms {
					name := fmt.Sprint("f", len(calls))
					source += "def " + name + "(" + form + "):\n    return x\n"
					example := family.Example(form)
					example.Workspace.Release = r.String()
					for i, call := range analysed(t, example.Workspace, example.Calls...) {
						calls = append(calls, name+"("+family.Values[i]+")")
						described = append(described, "`"+form+"` given "+family.Values[i])
						claimed = append(claimed, worded(call))
					}
				}
			}
			workspace := report.Workspace{Files: []report.File{{Name: "m.pyx", Text: source}}, Release: r.String()}
			for i, actual := range realOutcomes(t, workspace, calls...) {
				if claimed[i] != actual {
					t.Errorf("%s %s, but the table has %s", described[i], actual, claimed[i])
				}
			}
		})
	}
}
