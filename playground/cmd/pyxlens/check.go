package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pyxlens/playground/report"
)

type checkCommand struct {
	Paths      []string `arg:"" name:"path" help:"Cython files, or directories to search for them."`
	JSON       bool     `xor:"format" help:"Print one JSON object. The same as --format json."`
	Format     *string  `xor:"format" enum:"text,json,github" placeholder:"FORMAT" help:"text, json, or github for annotations on a pull request."`
	Severity   string   `default:"note" enum:"error,warning,note" help:"Show nothing milder than this: error, warning or note."`
	OnlyCython bool     `help:"Skip named .py and .pyi files that show no sign of Cython, as in a directory."`
}

// A finding is a report's finding with its places on disk.
type finding struct {
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	File     string          `json:"file"`
	Line     int32           `json:"line"`
	Column   int32           `json:"column"`
	Message  string          `json:"message"`
	Title    string          `json:"title"`
	Callable string          `json:"callable,omitempty"`
	Example  *report.Call    `json:"example,omitempty"`
	Related  []note          `json:"related,omitempty"`
	Assumes  []assumption    `json:"assumes,omitempty"`

	excerpt excerpt
}

type note struct {
	File    string `json:"file"`
	Line    int32  `json:"line"`
	Column  int32  `json:"column"`
	Message string `json:"message"`
}

type assumption struct {
	Key     string   `json:"key"`
	Text    string   `json:"text"`
	Chosen  string   `json:"chosen,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// severities are in the order in which they are printed.
var severities = []report.Severity{report.SeverityError, report.SeverityWarning, report.SeverityNote}

func rank(s report.Severity) int { return slices.Index(severities, s) }

func (c *checkCommand) Run(term *terminal, s *settings) error {
	each, err := c.findings(s)
	term.fail(err)
	findings := merge(each, report.Severity(c.Severity))
	if len(findings) > 0 && findings[0].Severity == report.SeverityError {
		term.found()
	}
	switch format := *cmp.Or(c.Format, new("text")); {
	case c.JSON || format == "json":
		return term.json(map[string]any{"findings": findings})
	case format == "github":
		for _, f := range findings {
			term.annotateFinding(f)
		}
	default:
		for _, f := range findings {
			term.finding(f)
		}
		if len(findings) > 0 || term.status == statusFine {
			term.line(bold(tally(findings, len(each), term.status == statusUnusable)))
		}
	}
	return nil
}

// findings has a list for each module.
func (c *checkCommand) findings(s *settings) ([][]finding, error) {
	if len(c.Paths) == 1 && isLink(c.Paths[0]) {
		m, err := openLink(c.Paths[0])
		if err != nil {
			return nil, err
		}
		return [][]finding{m.findings()}, nil
	}
	t := &tree{}
	files, unfound := t.modules(c.Paths, c.OnlyCython)
	each, err := inParallel(files, func(file string) ([]finding, error) {
		m, err := t.open(file, s)
		if err != nil {
			return nil, err
		}
		findings := m.findings()
		return findings, m.unreadable
	})
	return each, errors.Join(unfound, err)
}

func (m *module) findings() (all []finding) {
	for _, f := range m.Findings() {
		e := m.excerpt(f.Place)
		out := finding{
			Rule: f.Rule, Severity: f.Severity, File: e.file, Line: f.Place.Line, Column: f.Place.Column,
			Message: f.Message, Title: f.Title, Callable: f.Callable, Assumes: m.assumed(f.Assumes), excerpt: e,
		}
		if f.Example != nil {
			out.Example = new(m.located(*f.Example))
		}
		for _, n := range f.Related {
			out.Related = append(out.Related, note{m.shown(n.Place.File), n.Place.Line, n.Place.Column, n.Text})
		}
		all = append(all, out)
	}
	return all
}

// assumed looks up the assumptions that a verdict rests on.
func (m *module) assumed(keys []string) (found []assumption) {
	if len(keys) == 0 {
		return nil
	}
	for _, a := range m.Assumptions() {
		if slices.Contains(keys, a.Key) {
			out := assumption{Key: a.Key, Text: a.Text, Chosen: a.Chosen}
			for _, choice := range a.Choices {
				out.Choices = append(out.Choices, choice.ID)
			}
			found = append(found, out)
		}
	}
	return found
}

// merge orders the findings, errors first. One in a file that several modules share is kept once.
func merge(each [][]finding, mildest report.Severity) []finding {
	findings := []finding{}
	for _, f := range slices.Concat(each...) {
		if rank(f.Severity) <= rank(mildest) {
			findings = append(findings, f)
		}
	}
	order := func(a, b finding) int {
		return cmp.Or(rank(a.Severity)-rank(b.Severity), strings.Compare(a.File, b.File), int(a.Line-b.Line),
			int(a.Column-b.Column), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b finding) bool { return order(a, b) == 0 })
}

func (t *terminal) finding(f finding) {
	tone := []report.Tone{report.ToneRefuses, report.ToneConverts, report.ToneChecks}[rank(f.Severity)]
	t.line(bold(f.excerpt.location()+": "), toned(tone, string(f.Severity)), bold(": "+f.Title), faint(" ["+f.Rule+"]"))
	t.excerpt(f.excerpt, tone)
	if f.Message != f.Title {
		t.line(plain("  " + f.Message))
	}
	if f.Example != nil {
		t.line(faint("  >>> "), plain(f.Example.Call))
		t.line(plain("  "), plain(f.Example.Summary))
	}
	for _, n := range f.Related {
		t.line(faint(fmt.Sprintf("  %s:%d: ", n.File, n.Line)), plain(n.Message))
	}
	t.assumptions(f.Assumes)
	t.line()
}

func (t *terminal) assumptions(all []assumption) {
	for _, a := range all {
		hint := ""
		if len(a.Choices) > 1 {
			hint = fmt.Sprintf(" (--assume %s=%s)", a.Key, strings.Join(a.Choices, "|"))
		}
		t.line(faint("  assumed: "), plain(a.Text), faint(hint))
	}
}

func (t *terminal) annotateFinding(f finding) {
	message := f.Message
	if f.Example != nil {
		message += "\n\n>>> " + f.Example.Call + "\n" + f.Example.Summary
	}
	for _, a := range f.Assumes {
		message += "\n\nAssumed: " + a.Text
	}
	level := []string{"error", "warning", "notice"}[rank(f.Severity)]
	t.annotate(level, f.File, f.excerpt.place, f.Title+" ["+f.Rule+"]", message)
}

func tally(findings []finding, modules int, incomplete bool) string {
	var counts []string
	for _, severity := range severities {
		n := 0
		for _, f := range findings {
			if f.Severity == severity {
				n++
			}
		}
		if n > 0 {
			counts = append(counts, count(n, string(severity)))
		}
	}
	found := cmp.Or(strings.Join(counts, ", "), "No findings")
	switch {
	case incomplete:
		return found + " in what could be read."
	case modules == 0:
		return "No Cython modules were found."
	}
	return found + " in " + count(modules, "module") + "."
}
