package main

import (
	"pyxlens/playground"
	"pyxlens/playground/examples"
	"pyxlens/playground/permalink"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/web/pages"
)

// annotationGroups asks the analyzer about every form, value and release.
func annotationGroups() (groups []pages.AnnotationGroup, err error) {
	for _, family := range examples.Families() {
		group := pages.AnnotationGroup{Title: family.Title, Preamble: family.Preamble}
		for _, form := range family.Forms {
			table, err := annotationTable(family, form)
			if err != nil {
				return nil, err
			}
			group.Tables = append(group.Tables, table)
		}
		groups = append(groups, group)
	}
	return groups, nil
}

func annotationTable(family examples.Family, form string) (table pages.AnnotationTable, err error) {
	table = pages.AnnotationTable{Form: form, Rows: make([]pages.AnnotationRow, len(family.Values))}
	request := family.Example(form).Request()
	request.Ask = report.AskCalls
	for _, r := range release.All() {
		request.Workspace.Release = r.String()
		for i, call := range playground.Analyze(request).Calls {
			table.Rows[i].Add(cellFor(family.Values[i], call))
		}
	}
	for i, value := range family.Values {
		table.Rows[i].Value = value
		state := permalink.State{Workspace: request.Workspace, Calls: request.Calls[i : i+1]}
		if table.Rows[i].Fragment, err = permalink.Encode(state); err != nil {
			return table, err
		}
	}
	return table, nil
}

// cellFor words the outcome of a function that returns the value as it arrived.
func cellFor(value string, call report.Call) (report.Tone, string) {
	switch {
	case call.Outcome == report.Raises:
		return report.ToneRefuses, call.Exception
	case call.Outcome != report.Returns:
		return report.ToneUnknown, string(call.Outcome)
	case call.Value != "" && call.Value != value:
		return report.ToneConverts, "becomes " + call.Value
	}
	return report.TonePasses, "passes"
}
