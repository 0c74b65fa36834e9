package conformance

import (
	"testing"

	"pyxlens/playground/conformance/generate"
	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/conformance/sheet"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// expect fails for each check that is worse than allowed, and if too few are decided.
func expect(t *testing.T, worst Grade, decidedPercent int, sheets ...*sheet.Sheet) {
	t.Helper()
	var tally Tally
	shown := 0
	for _, s := range sheets {
		checks := Replay(s)
		tally.Add(checks)
		for _, c := range checks {
			if c.Grade > worst && shown < 20 {
				shown++
				t.Error(c)
			}
		}
	}
	t.Log(&tally)
	if tally.Total() == 0 || 100*tally.Decided() < decidedPercent*tally.Total() {
		t.Errorf("want %d%% decided, got %s", decidedPercent, &tally)
	}
}

func read(t *testing.T, name string) []*sheet.Sheet {
	t.Helper()
	sheets, err := sheet.Read("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return sheets
}

func TestEveryParameterOutcomeIsExact(t *testing.T) {
	expect(t, Exact, 100, read(t, "parameters.jsonl.gz")...)
}

func TestProgramsAreNeverWrongAndMostlyDecided(t *testing.T) {
	expect(t, Undecided, 90, read(t, "programs.jsonl")...)
}

func TestLiteralDefaultsOfEveryKind(t *testing.T) {
	expect(t, Undecided, 75, read(t, "defaults.jsonl.gz")...)
}

func TestPastDisagreementsStaySettled(t *testing.T) {
	expect(t, Undecided, 75, read(t, "disagreements.jsonl.gz")...)
}

func TestGeneratedProgramsAgainstLiveCompilers(t *testing.T) {
	for _, r := range release.All() {
		t.Run(r.String(), func(t *testing.T) {
			compiler, err := judge.Pinned(r)
			if err != nil {
				t.Fatal(err)
			}
			s := generate.Sheet(uint64(r), r, 30)
			if err := s.Observe(compiler, r.String()); err != nil {
				t.Fatal(err)
			}
			expect(t, Undecided, 75, s)
		})
	}
}

func TestGrades(t *testing.T) {
	raises := report.Call{Outcome: report.Raises, Exception: "TypeError", Message: "no"}
	for _, c := range []struct {
		answer   report.Call
		observed string
		want     Grade
	}{
		{raises, "TypeError: no", Exact},
		{raises, "TypeError: No", Wrong},
		{raises, "ok", Wrong},
		{report.Call{Outcome: report.Returns, Value: "1"}, "ok: 1", Exact},
		{report.Call{Outcome: report.Returns, Value: "1"}, "ok: 1.0", Wrong},
		{report.Call{Outcome: report.Returns, Value: "1"}, "ok", Wrong},
		{report.Call{Outcome: report.Returns}, "ok: 1", Valueless},
		{report.Call{Outcome: report.Crashes}, "ok", Wrong},
		{report.Call{Outcome: report.Unknown}, "crash", Undecided},
		{report.Call{Outcome: report.Enters}, "ok", Undecided},
		{report.Call{Outcome: report.Enters}, "ValueError: from the body", Undecided},
		{report.Call{Outcome: report.Enters}, compileError + "no", Wrong},
	} {
		if got := grade(c.answer, c.observed); got != c.want {
			t.Errorf("%s for %q: got grade %d, want %d", spell(c.answer), c.observed, got, c.want)
		}
	}
}
