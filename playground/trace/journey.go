package trace

import (
	"strings"
	"unicode/utf8"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const (
	// maxJourney is as many steps as anyone reads.
	maxJourney = 40
	maxQuote   = 48
)

func (t *tracer) telling() bool {
	return !t.opts.Quiet && !t.importing && len(t.result.Steps) <= maxJourney
}

// explain adds a step about the running code.
func (t *tracer) explain(tone report.Tone, words ...string) {
	t.explainAt(t.here(), tone, words...)
}

func (t *tracer) explainAt(at resolve.Loc, tone report.Tone, words ...string) {
	switch {
	case !t.telling():
	case len(t.result.Steps) == maxJourney:
		t.finalStep(report.ToneUnknown, "Further steps are left out.", resolve.Loc{})
	default:
		t.finalStep(tone, strings.Join(words, ""), at)
		t.result.Steps[len(t.result.Steps)-1].Depth = t.frame.depth
	}
}

func (t *tracer) finalStep(tone report.Tone, text string, at resolve.Loc) {
	if t.opts.Quiet {
		return
	}
	step := report.Step{Tone: tone, Text: text}
	if at.File != nil {
		step.Place = at.Place()
	}
	t.result.Steps = append(t.result.Steps, step)
}

// trimJourney drops the step that announces the only function called: the tried text says as much.
func (t *tracer) trimJourney() {
	steps := t.result.Steps
	if len(t.result.Entries) != 1 || len(steps) < 2 || steps[0].Text != announcement(t.result.Entries[0].Func) {
		return
	}
	t.result.Steps = steps[1:]
	for i := range steps {
		steps[i].Depth = max(0, steps[i].Depth-1)
	}
}

func announcement(f *resolve.Func) string { return "Python calls " + quote(f.QualName()) + "." }

// explainArrival tells what a declared type did with a value. subject names what received it.
func (t *tracer) explainArrival(at resolve.Loc, subject string, declared *resolve.Type, given object, o boundary.Outcome) {
	if !t.telling() {
		return
	}
	kind := quote(declared.Name)
	if declared.Name == "" {
		kind = "its type"
	}
	gets := subject + " gets " + brief(given)
	switch {
	case o.Status == boundary.Raises:
		t.explainAt(at, report.ToneRefuses, gets, ", which ", kind, " refuses.")
	case o.Status == boundary.Converts:
		t.explainAt(at, report.ToneConverts, gets, ", which becomes ", brief(o.Value), ".")
	case o.Status == boundary.Unknown:
	case declared.Kind == resolve.Object:
		t.explainAt(at, report.TonePasses, gets, ", unchecked.")
	case given == none:
		t.explainAt(at, report.TonePasses, gets, ", which is let through.")
	default:
		t.explainAt(at, report.ToneChecks, gets, ", which ", kind, " accepts.")
	}
}

func brief(v object) string {
	if ext, ok := v.Data.(*external); ok {
		return quote(ext.path)
	}
	return v.Brief()
}

// quote marks the start of some code as code.
func quote(code string) string {
	end := min(len(code), maxQuote)
	if i := strings.IndexAny(code[:end], "\r\n`"); i >= 0 {
		end = i
	}
	if end == len(code) {
		return "`" + code + "`"
	}
	for end > 0 && !utf8.RuneStart(code[end]) {
		end--
	}
	return "`" + code[:end] + "…`"
}

// sentence turns a clause into a sentence, and clause does the reverse.
func sentence(clause string) string {
	if clause != "" && 'a' <= clause[0] && clause[0] <= 'z' {
		clause = string(clause[0]-'a'+'A') + clause[1:]
	}
	return clause + "."
}

func clause(sentence string) string {
	if first, _, _ := strings.Cut(sentence, " "); listed(first, "A An It The This That Whether What How Which") {
		sentence = string(sentence[0]-'A'+'a') + sentence[1:]
	}
	return strings.TrimSuffix(sentence, ".")
}
