package examples

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

func eachLesson(t *testing.T, test func(*testing.T, Lesson)) {
	lessons, err := Lessons()
	if err != nil {
		t.Fatal(err)
	}
	for _, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			test(t, lesson)
		})
	}
}

func (l Lesson) workspaceFor(check Check, files []report.File) report.Workspace {
	workspace := l.Workspace
	workspace.Files, workspace.Release = files, cmp.Or(check.Release, workspace.Release)
	return workspace
}

// realOutcome makes a call with real Cython, and words the result as lessons do.
func realOutcome(t *testing.T, workspace report.Workspace, call string) string {
	t.Helper()
	program := judge.Program{Files: map[string]string{}, Main: cmp.Or(workspace.Main, workspace.Files[0].Name), Calls: []string{call}}
	for _, file := range workspace.Files {
		program.Files[file.Name] = file.Text
	}
	r, known := release.Parse(workspace.Release)
	result, err := judge.Run(program, r)
	if !known || err != nil || len(result.Outcomes) != 1 {
		t.Fatalf("%s on %s: %+v, %v", call, workspace.Release, result, err)
	}
	switch outcome := result.Outcomes[0]; {
	case outcome == "crash":
		return "crashes"
	case outcome == "ok" || strings.HasPrefix(outcome, "ok: "):
		return strings.TrimSpace("returns " + strings.TrimPrefix(outcome[len("ok"):], ": "))
	default:
		return "raises " + outcome
	}
}

func matches(outcome, want string) bool {
	if strings.HasPrefix(want, "raises ") {
		return strings.HasPrefix(outcome, want)
	}
	return outcome == want
}

func TestRealCythonDoesWhatTheLessonsClaim(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson Lesson) {
		verify := func(files []report.File, checks []Check) {
			for _, check := range checks {
				if check.Outcome == "" {
					continue
				}
				if got := realOutcome(t, lesson.workspaceFor(check, files), check.Call); !matches(got, check.Outcome) {
					t.Errorf("%s %s, but the lesson says that it %s", check.Call, got, check.Outcome)
				}
			}
		}
		verify(lesson.Workspace.Files, slices.Concat(lesson.Claims, []Check{lesson.Predict.Check}))
		verify(lesson.Solution, lesson.Goals)
	})
}
