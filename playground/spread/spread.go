// Package spread puts one question to every release and sums up how they differ.
package spread

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// Of asks each release, and returns nil if all give the same cell, or none an answer.
func Of(ask func(release.Release) report.Cell) *report.Spread {
	var cells [release.Count]report.Cell
	same, known := true, false
	for i, r := range release.All() {
		cells[i] = ask(r)
		same = same && cells[i] == cells[0]
		known = known || cells[i].Tone != report.ToneUnknown
	}
	if same || !known {
		return nil
	}
	spread := &report.Spread{Cells: append([]report.Cell(nil), cells[:]...)}
	for i, r := range release.All() {
		spread.Cells[i].Release = r.String()
	}
	spread.Summary = summary(spread.Cells)
	return spread
}

// OfCall is Of for the outcome of a call.
func OfCall(try func(release.Release) report.Call) *report.Spread {
	return Of(func(r release.Release) report.Cell { return CallCell(try(r)) })
}

// CallCell shows the outcome of a call.
func CallCell(call report.Call) report.Cell {
	cell := report.Cell{Tone: report.ToneRefuses, Detail: call.Summary}
	switch call.Outcome {
	case report.Returns:
		cell.Tone, cell.Label = report.TonePasses, "passes"
		if call.Value != "" && len(call.Value) <= longestShownValue {
			cell.Label = "returns " + call.Value
		}
	case report.Enters:
		cell.Tone, cell.Label = report.TonePasses, "passes"
	case report.Raises:
		cell.Label = call.Exception
	case report.Crashes:
		cell.Label = "crashes"
	case report.DoesNotCompile:
		return NotCompiled(call.Message)
	default:
		cell.Tone, cell.Label = report.ToneUnknown, "unknown"
	}
	return cell
}

// NotCompiled is the cell of a release that refuses the file.
func NotCompiled(message string) report.Cell {
	return report.Cell{Tone: report.ToneUnknown, Label: "does not compile", Detail: message}
}

const longestShownValue = 12

// summary names each run of releases that share a label.
func summary(cells []report.Cell) string {
	var runs []string
	for first := 0; first < len(cells); {
		last := first
		for last+1 < len(cells) && cells[last+1].Label == cells[first].Label {
			last++
		}
		label, from, to := cells[first].Label, cells[first].Release, cells[last].Release
		switch {
		case first == 0 && last == len(cells)-1:
			return label + " on every release, with differences in detail"
		case last == len(cells)-1:
			runs = append(runs, label+" from "+from)
		case first == last:
			runs = append(runs, label+" on "+from)
		case first == 0:
			runs = append(runs, label+" up to "+to)
		case last == first+1:
			runs = append(runs, label+" on "+from+" and "+to)
		default:
			runs = append(runs, label+" from "+from+" to "+to)
		}
		first = last + 1
	}
	return strings.Join(runs, ", ")
}
