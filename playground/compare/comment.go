package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/report"
)

// What a comment shows at most. GitHub refuses one of over 65,536 characters.
const (
	commentBudget = 60_000
	// linkBudget leaves room for the other modules' verdicts after a long link.
	linkBudget     = 45_000
	changesShown   = 12
	diffLinesShown = 60
	lineWidthShown = 300
)

// A Section is one module's part of a review comment. Link may be empty.
type Section struct {
	File       string
	Comparison *report.Comparison
	Link       string
}

// Comment is the Markdown review comment for the comparisons of one change, the gravest first.
func Comment(sections ...Section) string {
	var m markdown
	if len(sections) == 0 {
		m.block("### ", mark(report.TonePasses), " No Cython module changed")
	}
	for i, at := range ordered(len(sections), func(a, b int) int {
		return gravity(sections[a].Comparison.Tone) - gravity(sections[b].Comparison.Tone)
	}) {
		section := sections[at]
		var part markdown
		part.comparison(section)
		if i > 0 && m.Len()+part.Len() > commentBudget {
			m.block("Left out for length: ", count(len(sections)-i, "more module"), ".")
			break
		}
		m.block(strings.TrimSuffix(part.String(), "\n"))
		m.link("Open this comparison in pyxlens", section.Link)
	}
	return m.String()
}

func (m *markdown) comparison(section Section) {
	c := section.Comparison
	heading := sentence(c.Title)
	if section.File != "" {
		heading = code(section.File) + ": " + heading
	}
	m.block("### ", mark(c.Tone), " ", heading)
	m.block(sentence(c.Summary))
	m.spread(c.Spread)
	for _, change := range c.Changes[:min(len(c.Changes), changesShown)] {
		m.change(change)
	}
	if more := len(c.Changes) - changesShown; more > 0 {
		m.block("And ", count(more, "more change"), ".")
	}
	m.assumptions(c.Unresolved)
	m.folded("The source's diff", c.SourceDiff)
	m.folded("The stub's diff", c.StubDiff)
	m.block("<sub>", sentence(c.Scope), "</sub>")
}

func (m *markdown) change(c report.Change) {
	hidden := ""
	if c.Hidden {
		hidden = " **The stub does not show this.**"
	}
	m.block(mark(c.Tone), " ", code(c.Callable), ": ", sentence(shortened(c.Text)), hidden)
	if c.Before == nil || c.After == nil {
		return
	}
	lines := []string{shortened(c.Before.Call), "# before: " + outcomeLine(c.Before)}
	if c.After.Call != c.Before.Call {
		lines = append(lines, shortened(c.After.Call))
	}
	m.fenced("python", append(lines, "# after:  "+outcomeLine(c.After))...)
}

// FindingComment is the Markdown review comment for a report's selected finding,
// or its all-clear, with the tried calls. Link may be empty.
func FindingComment(r *report.Report, link string) string {
	var m markdown
	calls := r.Calls
	if at := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Selected }); at >= 0 {
		finding := r.Findings[at]
		m.finding(finding, r)
		calls = slices.DeleteFunc(slices.Clone(calls), func(c report.Call) bool {
			return finding.Example != nil && c.Call == finding.Example.Call
		})
	} else {
		m.block("### ", mark(report.TonePasses), " No errors or warnings on Cython ", plain(r.Release))
		m.block(sentence(r.AllClear))
	}
	for _, call := range calls[:min(len(calls), changesShown)] {
		m.call(&call)
	}
	m.assumptions(r.Assumptions)
	m.link("Open in pyxlens", link)
	return m.String()
}

func (m *markdown) finding(f report.Finding, r *report.Report) {
	tone := report.ToneChecks
	switch f.Severity {
	case report.SeverityError:
		tone = report.ToneRefuses
	case report.SeverityWarning:
		tone = report.ToneConverts
	}
	m.block("### ", mark(tone), " ", sentence(f.Title))
	place := f.Place.File + ":" + strconv.Itoa(int(f.Place.Line))
	m.block(code(place), " · ", string(f.Severity), " ", code(f.Rule), " · Cython ", plain(r.Release))
	m.block(sentence(f.Message))
	if f.Example != nil {
		m.call(f.Example)
	}
	if f.Fix == nil {
		return
	}
	fix, label := f.Fix, "**A fix:** "
	if fix.Recommended {
		label = "**Recommended fix:** "
	}
	m.block(label, sentence(strings.TrimSuffix(fix.Title, ".")), ". ", sentence(fix.Why))
	m.diff(fix.Diff)
	var effects []string
	for _, effect := range fix.Effects[:min(len(fix.Effects), changesShown)] {
		effects = append(effects, "- "+mark(effect.Tone)+" "+sentence(effect.Text))
	}
	if len(effects) > 0 {
		m.block(strings.Join(effects, "\n"))
	}
}

func (m *markdown) call(c *report.Call) {
	m.fenced("python", shortened(c.Call), "# "+outcomeLine(c))
	m.spread(c.Spread)
}

func outcomeLine(c *report.Call) string {
	if c.Outcome == report.Raises && c.Message != "" {
		return shortened(oneLine(c.Exception + ": " + c.Message))
	}
	return shortened(oneLine(strings.ReplaceAll(c.Summary, "`", "")))
}

func (m *markdown) spread(s *report.Spread) {
	if s == nil {
		return
	}
	releases, rule, answers := "| Cython |", "|---|", "| Result |"
	for _, cell := range s.Cells {
		releases += " " + plain(cell.Release) + " |"
		rule += "---|"
		answers += " " + mark(cell.Tone) + " " + plain(cell.Label) + " |"
	}
	m.block(releases, "\n", rule, "\n", answers)
}

func (m *markdown) assumptions(assumptions []report.Assumption) {
	var items []string
	for _, a := range assumptions[:min(len(assumptions), changesShown)] {
		item := "- " + mark(report.ToneUnknown) + " " + sentence(a.Text)
		for _, choice := range a.Choices {
			if choice.ID == a.Chosen {
				item += " (Assumed: " + sentence(choice.Label) + ")"
			}
		}
		items = append(items, item)
	}
	if more := len(assumptions) - len(items); more > 0 {
		items = append(items, "- And "+strconv.Itoa(more)+" more.")
	}
	if len(items) > 0 {
		m.block("**Not seen:**")
		m.block(strings.Join(items, "\n"))
	}
}

func (m *markdown) folded(title string, lines []report.DiffLine) {
	if len(lines) > 0 {
		m.block("<details><summary>", title, "</summary>")
		m.diff(lines)
		m.block("</details>")
	}
}

func (m *markdown) diff(diff []report.DiffLine) {
	var lines []string
	for _, line := range diff[:min(len(diff), diffLinesShown)] {
		if line.Op == "@" {
			lines = append(lines, "@@ "+cmp.Or(line.Text, "...")+" @@")
		} else {
			lines = append(lines, line.Op+shortened(line.Text))
		}
	}
	if more := len(diff) - len(lines); more > 0 {
		lines = append(lines, "@@ "+count(more, "more line")+" @@")
	}
	if len(lines) > 0 {
		m.fenced("diff", lines...)
	}
}

func (m *markdown) link(label, address string) {
	switch {
	case address == "":
	case m.Len()+len(address) > linkBudget:
		m.block("The link is left out: at ", count(len(address), "character"), " it does not fit in a comment.")
	default:
		m.block(hyperlink(label, address))
	}
}

func mark(tone report.Tone) string {
	switch tone {
	case report.ToneRefuses:
		return "❌"
	case report.ToneConverts:
		return "⚠️"
	case report.TonePasses:
		return "✅"
	case report.ToneChecks:
		return "ℹ️"
	}
	return "❔"
}

func shortened(text string) string {
	if len(text) <= lineWidthShown {
		return text
	}
	return strings.ToValidUTF8(text[:lineWidthShown], "") + "…"
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
