package playground

import (
	"slices"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/spread"
	"pyxlens/playground/trace"
)

// values is the table for a Parameter's ID.
func (s *Session) values(id string) []report.ValueRow {
	m := s.Module
	owner, name, _ := strings.Cut(id, ":")
	if f := m.Func(owner); f != nil && f.Param(name) != nil {
		p, twins := f.Param(name), twinsOf(f)
		index := slices.Index(f.Params, p)
		return s.withSpreads(trace.Values(p), func(r release.Release, value string) (report.ValueRow, bool) {
			if twins[r] == nil {
				return report.ValueRow{}, false
			}
			return trace.Try(twins[r].Params[index], value), true
		})
	}
	for _, attr := range writableAttrs(m) {
		if attrID(attr) == id {
			return s.withSpreads(trace.AttrValues(m, attr), func(r release.Release, value string) (report.ValueRow, bool) {
				twin := attrTwin(m.Under(r), attr)
				if twin == nil {
					return report.ValueRow{}, false
				}
				return trace.TryAttr(m.Under(r), twin, value), true
			})
		}
	}
	return nil
}

// withSpreads gives a strip to each value on which the releases that compile the file disagree.
func (s *Session) withSpreads(rows []report.ValueRow, try func(release.Release, string) (report.ValueRow, bool)) []report.ValueRow {
	for i := range rows {
		row, differs := &rows[i], false
		strip := spread.Of(func(r release.Release) report.Cell {
			other, ok := try(r, row.Value)
			if !ok {
				return absentCell(s.Module.Under(r))
			}
			differs = differs || other.Result != row.Result
			return report.Cell{Tone: other.Tone, Label: valueLabel(other), Detail: other.Result}
		})
		if differs {
			row.Spread = strip
		}
	}
	return rows
}

func valueLabel(row report.ValueRow) string {
	const longest = len("becomes 1000000.0")
	switch label, _, _ := strings.Cut(row.Result, ":"); {
	case row.Tone == report.ToneUnknown:
		return "unknown"
	case row.Tone == report.ToneConverts && len(row.Result) > longest:
		return "converted"
	default:
		return label
	}
}
