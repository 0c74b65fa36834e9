package compare

import (
	"cmp"
	"slices"
	"strings"

	"pyxlens/playground/patch"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
	"pyxlens/playground/spread"
	"pyxlens/playground/stub"
)

const diffContext = 2

// A subject is one module of a comparison. A diff may have several.
type subject struct {
	modules [2]*resolve.Module
	// partial marks modules that were pieced together from a diff's hunks.
	partial bool
}

// summarise compares the subjects. notes and unresolved are what is already known not to be seen.
func summarise(subjects []subject, notes []report.Change, unresolved []report.Assumption, opts rules.Options) *report.Comparison {
	out := &report.Comparison{Unresolved: unresolved}
	var changes []report.Change
	var names []string
	partial := false
	for _, s := range subjects {
		c := compareModules(s.modules, opts, false)
		out.Unresolved = c.appendAssumptions(out.Unresolved)
		was, is := s.modules[older], s.modules[newer]
		out.BeforeRelease, out.AfterRelease = was.Release.String(), is.Release.String()
		oldStub, newStub := stub.Text(was, opts.Stub), stub.Text(is, opts.Stub)
		out.StubDiff = appendDiff(out.StubDiff, is.Name, oldStub, newStub, len(subjects) > 1)
		for _, change := range s.trusted(c.changes) {
			shown := change.Tone != report.ToneUnknown && change.Tone != report.ToneChecks
			change.Hidden = shown && (change.Hidden || oldStub == newStub && c.reach != nil)
			changes = append(changes, change)
		}
		if !s.partial {
			out.SourceDiff = appendSourceDiff(out.SourceDiff, s.modules, len(subjects) > 1)
		}
		names, partial = append(names, quoted(is.Name)), partial || s.partial
	}
	changes = append(changes, notes...)
	for _, at := range ordered(len(changes), func(i, j int) int {
		a, b := &changes[i], &changes[j]
		return cmp.Or(gravity(a.Tone)-gravity(b.Tone), strings.Compare(a.Place.File, b.Place.File), int(a.Place.Start-b.Place.Start))
	}) {
		out.Changes = append(out.Changes, changes[at])
	}
	out.Tone = toneOf(out.Changes)
	out.Breaking = out.Tone == report.ToneRefuses
	if len(subjects) > 0 && out.BeforeRelease == out.AfterRelease {
		out.Spread = spreadOf(subjects, notes, out.Changes, opts)
	}
	describe(out, partial)
	if len(names) > 0 {
		out.Scope = "Compared: calls from Python to " + strings.Join(names, ", ") + ", through argument binding, the boundary, and each body as far as it is certain. Callers in Cython are not covered."
	}
	return out
}

// trusted turns what a few hunks cannot prove into unknowns: a file's compiling depends on all of it.
func (s subject) trusted(changes []report.Change) []report.Change {
	for i := range changes {
		if c := &changes[i]; s.partial && c.Before != nil && (c.Before.Outcome == report.DoesNotCompile || c.After.Outcome == report.DoesNotCompile) {
			c.Tone, c.Text = report.ToneUnknown, "Judged by the lines shown alone: "+c.Text
		}
	}
	return changes
}

// ordered sorts the indices of n items, keeping the order of equals. Sorting the
// items themselves would compile the sort once more for each type.
func ordered(n int, compare func(i, j int) int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	slices.SortStableFunc(indices, compare)
	return indices
}

func gravity(tone report.Tone) int {
	return slices.Index([]report.Tone{report.ToneRefuses, report.ToneConverts, report.ToneUnknown, report.TonePasses, report.ToneChecks}, tone)
}

func toneOf(changes []report.Change) report.Tone {
	tone := report.TonePasses
	for _, change := range changes {
		if gravity(change.Tone) < gravity(tone) {
			tone = change.Tone
		}
	}
	return tone
}

// appendAssumptions adds those that some outcome rests on.
func (c *comparer) appendAssumptions(list []report.Assumption) []report.Assumption {
	for _, v := range [...]version{newer, older} {
		for _, a := range c.modules[v].Assumptions() {
			if c.assumed[a.Key] && (len(a.Choices) > 0 || a.MissingFile != "") {
				delete(c.assumed, a.Key)
				// Its place and its edits may be in the older text, or in none that the editor has.
				shown := a.Assumption
				shown.Place, shown.Edits = report.Place{}, nil
				if !slices.ContainsFunc(list, func(other report.Assumption) bool { return other.Key == a.Key }) {
					list = append(list, shown)
				}
			}
		}
	}
	return list
}

func appendSourceDiff(lines []report.DiffLine, modules [2]*resolve.Module, named bool) []report.DiffLine {
	was, is := modules[older], modules[newer]
	start := len(lines)
	for _, file := range is.Project.Files() {
		// A file that only one side has read may well be on both.
		if old := was.Project.File(file.Name); file != is.File && old != nil && !named {
			lines = appendDiff(lines, file.Name, old.Source, file.Source, true)
		}
	}
	own := appendDiff(nil, is.File.Name, was.File.Source, is.File.Source, named || len(lines) > start)
	return slices.Insert(lines, start, own...)
}

func appendDiff(lines []report.DiffLine, name, before, after string, named bool) []report.DiffLine {
	if before == after {
		return lines
	}
	diff := patch.Lines(joinedLines(before), joinedLines(after), diffContext)
	if named && len(diff) > 0 {
		lines = append(lines, report.DiffLine{Op: "@", Text: name})
	}
	return append(lines, diff...)
}

// joinedLines evens out line ends, which a text field changes.
func joinedLines(text string) string {
	if text == "" {
		return ""
	}
	return strings.Join(splitLines(text), "\n") + "\n"
}

// spreadOf repeats the comparison on the other releases.
func spreadOf(subjects []subject, notes, own []report.Change, opts rules.Options) *report.Spread {
	current := subjects[0].modules[newer].Release
	return spread.Of(func(r release.Release) report.Cell {
		changes := own
		if r != current {
			changes = slices.Clone(notes)
			for _, s := range subjects {
				under := [2]*resolve.Module{s.modules[older].Under(r), s.modules[newer].Under(r)}
				changes = append(changes, s.trusted(compareModules(under, opts, true).changes)...)
			}
		}
		cell := report.Cell{Tone: toneOf(changes)}
		has := func(test func(report.Change) bool) bool { return slices.ContainsFunc(changes, test) }
		switch {
		case cell.Tone == report.ToneRefuses && has(func(c report.Change) bool { return c.After != nil && c.After.Outcome == report.DoesNotCompile }):
			cell.Label = "stops compiling"
		case cell.Tone == report.ToneRefuses:
			cell.Label = "breaking"
		case cell.Tone == report.ToneConverts:
			cell.Label = "changes values"
		case has(func(c report.Change) bool { return strings.HasPrefix(c.Text, neitherCompiles) }):
			cell.Label = "does not compile"
		case cell.Tone == report.ToneUnknown:
			cell.Label = "unknown"
		case has(func(c report.Change) bool { return c.Tone == report.TonePasses }):
			cell.Label = "takes more"
		default:
			cell.Label = "harmless"
		}
		return cell
	})
}

// describe writes the title and the summary.
func describe(out *report.Comparison, partial bool) {
	on := " on Cython " + out.AfterRelease
	if out.BeforeRelease != out.AfterRelease {
		on = " from Cython " + out.BeforeRelease + " to " + out.AfterRelease
	} else if out.AfterRelease == "" {
		on = ""
	}
	var sentences []string
	for _, kind := range [...]struct {
		tone report.Tone
		lead string
	}{
		{report.ToneRefuses, "Calls that worked now fail in "},
		{report.ToneConverts, "Values come out changed in "},
		{report.ToneUnknown, "The effect cannot be fully seen in "},
		{report.TonePasses, "Calls that failed now work in "},
		{report.ToneChecks, "Calls that failed now fail in another way in "},
		{"", "Behaviour changed under an unchanged stub in "},
	} {
		var names []string
		seen := map[string]bool{}
		for i := range out.Changes {
			if c := &out.Changes[i]; (c.Tone == kind.tone || kind.tone == "" && c.Hidden) && !seen[c.Callable] {
				names, seen[c.Callable] = append(names, c.Callable), true
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, kind.lead+listed(names)+".")
		}
	}

	switch {
	case out.Tone == report.ToneRefuses:
		out.Title = "Breaks callers" + on
	case out.Tone == report.ToneConverts:
		out.Title = "Changes values" + on
	case out.Tone == report.ToneUnknown:
		out.Title = "No break found" + on + ", but not all can be seen"
	case len(out.Changes) > 0:
		out.Title = "Breaks no caller" + on
	case out.BeforeRelease != out.AfterRelease:
		out.Title = "No change at the boundary" + on
		sentences = append(sentences, "Every call that was tried ends alike on both releases, as far as its body could be followed.")
	case len(out.SourceDiff) == 0 && !partial:
		out.Title = "Harmless" + on
		sentences = append(sentences, "The source is the same on both sides, and Cython reads it the same way.")
	default:
		out.Title = "Harmless" + on
		sentences = append(sentences, "No body changed, and each parameter takes the same values as before.")
	}
	if partial && out.Tone == report.TonePasses {
		out.Title += ", in the lines shown"
	}
	if len(out.StubDiff) > 0 && len(out.Changes) == 0 {
		sentences = append(sentences, "The stub changed, so a type checker may judge calls differently.")
	}
	if len(out.Unresolved) > 0 {
		sentences = append(sentences, "This rests on "+count(len(out.Unresolved), "assumption")+" about what was not given.")
	}
	out.Summary = strings.Join(sentences, " ")
}

func listed(names []string) string {
	const shown = 3
	var items []string
	for _, name := range names[:min(len(names), shown)] {
		items = append(items, quoted(name))
	}
	if len(names) > shown {
		items = append(items, count(len(names)-shown, "other"))
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
