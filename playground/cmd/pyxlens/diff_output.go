package main

import (
	"cmp"
	"strings"

	"pyxlens/playground/compare"
	"pyxlens/playground/report"
)

const nothingChanged = "No Cython module changed."

func (t *terminal) differences(all []*difference, format string) error {
	switch format {
	case "json":
		return t.json(map[string]any{"breaking": t.status == statusFound, "modules": append([]*difference{}, all...)})
	case "github":
		for _, d := range all {
			t.annotateDifference(d)
		}
	case "markdown":
		var sections []compare.Section
		for _, d := range all {
			sections = append(sections, compare.Section{File: d.File, Comparison: d.Comparison, Link: d.Link})
		}
		t.document(compare.Comment(sections...))
	default:
		if len(all) == 0 {
			t.line(plain(nothingChanged))
		}
		for i, d := range all {
			if i > 0 {
				t.line()
			}
			t.difference(d)
		}
	}
	return nil
}

// evidence is the lines that show a change: a call, and how it ends on each side.
func evidence(change report.Change) (lines []string) {
	if change.Before != nil && change.After != nil {
		lines = []string{">>> " + change.After.Call, "before: " + change.Before.Summary, "after:  " + change.After.Summary}
	}
	if len(change.Also) > 0 {
		lines = append(lines, "also for: "+strings.Join(change.Also, ", "))
	}
	if change.Hidden {
		lines = append(lines, "The stub does not show this change.")
	}
	return lines
}

func (t *terminal) difference(d *difference) {
	t.line(bold(d.File+": "), toned(d.Tone, d.Title))
	t.line(plain(d.Summary))
	if d.Spread != nil {
		t.line(faint("By release: "), plain(d.Spread.Summary))
	}
	for i, change := range d.Changes {
		t.line()
		t.line(bold(d.excerpts[i].location()+": "), toned(change.Tone, change.Callable), plain(": "+change.Text))
		t.excerpt(d.excerpts[i], change.Tone)
		for _, line := range evidence(change) {
			t.line(plain("  " + line))
		}
	}
	if len(d.StubDiff) > 0 {
		t.line()
		t.line(bold("The stub:"))
	}
	for _, line := range d.StubDiff {
		switch text := "  " + line.Op + " " + line.Text; line.Op {
		case "+":
			t.line(toned(report.TonePasses, text))
		case "-":
			t.line(toned(report.ToneRefuses, text))
		case "@":
			t.line(faint("  ..."))
		default:
			t.line(faint(text))
		}
	}
	for _, unseen := range d.Unresolved {
		t.line(faint("Assumed: "), plain(unseen.Text))
	}
	if d.Link != "" {
		t.line()
		t.line(plain(d.Link))
	}
}

func (t *terminal) annotateDifference(d *difference) {
	for i, change := range d.Changes {
		levels := map[report.Tone]string{report.ToneRefuses: "error", report.TonePasses: "notice"}
		level := cmp.Or(levels[change.Tone], "warning")
		lines := append([]string{change.Text}, evidence(change)...)
		if d.Link != "" {
			lines = append(lines, d.Link)
		}
		t.annotate(level, d.excerpts[i].file, change.Place, change.Callable, strings.Join(lines, "\n"))
	}
}
