package permalink

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// The types below are version 1 of the format. They repeat the report's on
// purpose: those may change, and a key here never changes its name or meaning.

type document struct {
	Cython       string            `json:"cython"`
	Files        []file            `json:"files"`
	Main         string            `json:"main,omitempty"`
	Package      string            `json:"package,omitempty"`
	Directives   map[string]string `json:"directives,omitempty"`
	Assume       map[string]string `json:"assume,omitempty"`
	Whole        bool              `json:"whole,omitempty"`
	Intent       string            `json:"intent,omitempty"`
	Helpers      []string          `json:"helpers,omitzero"`
	Private      bool              `json:"private,omitempty"`
	NoDocstrings bool              `json:"noDocstrings,omitempty"`
	Active       string            `json:"active,omitempty"`
	Calls        []string          `json:"calls,omitempty"`
	Finding      string            `json:"finding,omitempty"`
	Compare      *comparison       `json:"compare,omitempty"`
}

type comparison struct {
	Before *earlier `json:"before,omitempty"`
	Patch  string   `json:"patch,omitempty"`
}

// earlier is how the older side differs. What is nil is common to both sides.
type earlier struct {
	Cython     *string           `json:"cython,omitzero"`
	Files      []file            `json:"files,omitzero"`
	Absent     []string          `json:"absent,omitzero"`
	Main       *string           `json:"main,omitzero"`
	Package    *string           `json:"package,omitzero"`
	Directives map[string]string `json:"directives,omitzero"`
}

// A file is a name and a text. On the older side a name alone stands for a copy
// of the newer side's file.
type file []string

func marshal(state State) ([]byte, error) {
	w := state.Workspace
	d := document{
		Cython: releaseOf(w), Files: pairs(w.Files, nil), Main: w.Main, Package: w.Package,
		Directives: w.Directives, Assume: w.Assumptions, Whole: !w.Fragment, Intent: string(w.Intent),
		Helpers: w.Helpers, Private: w.Stub.Private, NoDocstrings: w.Stub.NoDocstrings,
		Calls: state.Calls, Finding: state.Finding,
	}
	if state.ActiveFile != mainFile(w) {
		d.Active = state.ActiveFile
	}
	files := w.Files
	if c := state.Comparison; c != nil {
		d.Compare = &comparison{Patch: c.Patch}
		if c.Before != nil {
			d.Compare.Before = earlierOf(*c.Before, w)
			files = slices.Concat(files, c.Before.Files)
		}
	}
	for _, f := range files {
		if !utf8.ValidString(f.Name) || !utf8.ValidString(f.Text) {
			return nil, fmt.Errorf("%q is not UTF-8, so a link cannot carry it", f.Name)
		}
	}
	if _, err := d.state(); err != nil {
		return nil, errors.New("a link needs files with distinct names, the main one among them")
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(d)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

func earlierOf(before, after report.Workspace) *earlier {
	e := &earlier{
		Cython:  unless(releaseOf(after), releaseOf(before)),
		Main:    unless(mainFile(after), mainFile(before)),
		Package: unless(after.Package, before.Package),
	}
	if !maps.Equal(before.Directives, after.Directives) {
		e.Directives = map[string]string{}
		maps.Copy(e.Directives, before.Directives)
	}
	older, newer := texts(before.Files), texts(after.Files)
	if maps.Equal(older, newer) && (e.Cython != nil || e.Directives != nil) {
		return e // Two builds of one source.
	}
	e.Files = pairs(before.Files, newer)
	for _, f := range after.Files {
		if _, ok := older[f.Name]; !ok {
			e.Absent = append(e.Absent, f.Name)
		}
	}
	return e
}

func unless(common, own string) *string {
	if own == common {
		return nil
	}
	return &own
}

func pairs(files []report.File, newer map[string]string) []file {
	written := make([]file, len(files))
	for i, f := range files {
		written[i] = file{f.Name, f.Text}
		if text, ok := newer[f.Name]; ok && text == f.Text {
			written[i] = file{f.Name}
		}
	}
	return written
}

func unmarshal(data []byte) (State, error) {
	var d document
	if !utf8.Valid(data) || json.Unmarshal(data, &d) != nil {
		return State{}, ErrDamaged
	}
	// Opening a link without a key that it holds would show something else than the sender saw.
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if strict.Decode(new(document)) != nil {
		return State{}, ErrNewer
	}
	return d.state()
}

func (d document) state() (State, error) {
	files, ok := unpair(d.Files, nil)
	w := report.Workspace{
		Files: files, Release: d.Cython, Main: d.Main, Package: d.Package, Directives: d.Directives,
		Assumptions: d.Assume, Fragment: !d.Whole, Intent: report.Intent(d.Intent), Helpers: d.Helpers,
		Stub: report.StubOptions{Private: d.Private, NoDocstrings: d.NoDocstrings},
	}
	newer := texts(files)
	if _, hasMain := newer[mainFile(w)]; !ok || !hasMain || d.Cython == "" {
		return State{}, ErrDamaged
	}
	if d.Intent != "" && d.Intent != "tolerated" && d.Intent != "public" {
		return State{}, ErrNewer
	}
	state := State{Workspace: w, ActiveFile: mainFile(w), Calls: d.Calls, Finding: d.Finding}
	if _, ok := newer[d.Active]; ok {
		state.ActiveFile = d.Active
	}
	if d.Compare == nil {
		return state, nil
	}
	state.Comparison = &Comparison{Patch: d.Compare.Patch}
	if d.Compare.Before != nil {
		if state.Comparison.Before, ok = d.Compare.Before.workspace(w); !ok {
			return State{}, ErrDamaged
		}
	}
	return state, nil
}

func (e *earlier) workspace(after report.Workspace) (*report.Workspace, bool) {
	w := after
	files, ok := unpair(e.Files, texts(after.Files))
	settled := texts(files)
	for _, name := range e.Absent {
		settled[name] = ""
	}
	for _, f := range after.Files {
		if _, own := settled[f.Name]; !own {
			files = append(files, f)
		}
	}
	w.Files = files
	w.Main = *cmp.Or(e.Main, new(mainFile(after)))
	w.Package = *cmp.Or(e.Package, &after.Package)
	w.Release = *cmp.Or(e.Cython, &after.Release)
	if e.Directives != nil {
		w.Directives = e.Directives
	}
	return &w, ok && w.Release != ""
}

func unpair(written []file, newer map[string]string) ([]report.File, bool) {
	files := make([]report.File, len(written))
	for i, f := range written {
		if len(f) == 1 {
			if text, ok := newer[f[0]]; ok {
				f = file{f[0], text}
			}
		}
		if len(f) != 2 || f[0] == "" {
			return nil, false
		}
		files[i] = report.File{Name: f[0], Text: f[1]}
	}
	return files, len(texts(files)) == len(files)
}

func texts(files []report.File) map[string]string {
	byName := make(map[string]string, len(files))
	for _, f := range files {
		byName[f.Name] = f.Text
	}
	return byName
}

func releaseOf(w report.Workspace) string { return cmp.Or(w.Release, release.Newest.String()) }

func mainFile(w report.Workspace) string {
	if w.Main != "" || len(w.Files) == 0 {
		return w.Main
	}
	return w.Files[0].Name
}
