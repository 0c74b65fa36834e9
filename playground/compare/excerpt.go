package compare

import (
	"errors"
	"path"
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

// roomyExcerpt is about as much source as makes a link of under 2,000 characters.
const roomyExcerpt = 2800

// Excerpt cuts the workspace down to what one of its findings needs: the first,
// if none has that ID. If no cut keeps the verdict, the files stay whole.
func Excerpt(w report.Workspace, id string, open Opener) (*report.Excerpt, error) {
	m, err := open(w)
	if err != nil {
		return nil, err
	}
	result := check(m, w)
	if len(result.Findings) == 0 {
		return nil, errors.New("there is no finding to share")
	}
	finding := result.Findings[max(0, slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.ID == id }))]
	excerpt := &report.Excerpt{Files: w.Files, Finding: finding.ID}
	if finding.Example != nil {
		excerpt.Calls = []string{finding.Example.Call}
	}
	want := verdictOn(result, finding.ID)
	// The fullest cut that fits is best, and otherwise the smallest.
	for _, b := range [...]breadth{openings, declarations, callees, closure} {
		files := cut(m, finding, b)
		if size(files) > roomyExcerpt && size(files) >= size(excerpt.Files) {
			break
		}
		smaller := w
		smaller.Files, smaller.Main = files, m.File.Name
		other, err := open(smaller)
		if err == nil && len(other.SyntaxErrors()) <= len(m.SyntaxErrors()) && len(other.Errors) <= len(m.Errors) &&
			verdictOn(check(other, smaller), finding.ID) == want {
			excerpt.Files = files
		}
	}
	return excerpt, nil
}

func check(m *resolve.Module, w report.Workspace) *rules.Result {
	opts := optionsOf(w)
	opts.Existing = m.Project.File(strings.TrimSuffix(m.File.Name, path.Ext(m.File.Name)) + ".pyi")
	return rules.Check(m, opts)
}

func size(files []report.File) (total int) {
	for _, file := range files {
		total += len(file.Text)
	}
	return total
}

// verdictOn is all that a finding says, apart from line numbers, or "" if there is no such finding.
func verdictOn(result *rules.Result, id string) string {
	at := slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.ID == id })
	if at < 0 {
		return ""
	}
	finding := result.Findings[at]
	parts := append([]string{string(finding.Severity), finding.Title, finding.Message}, finding.Assumes...)
	if call := finding.Example; call != nil {
		parts = append(parts, call.Call, string(call.Outcome), call.Exception, call.Message, call.Value)
	}
	if fix, _ := result.FirstFix(id); fix != nil {
		parts = append(parts, fix.Title)
	}
	pieces := strings.Split(strings.Join(parts, "\n"), "line ")
	for i := range pieces {
		pieces[i] = strings.TrimLeft(pieces[i], "0123456789")
	}
	return strings.Join(pieces, "line ")
}
