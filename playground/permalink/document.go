package permalink

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// The types below are version 1 of the format. They repeat the report's on
// purpose: those may change, and a key here never changes its name or meaning.

type document struct {
	side
	Active  string      `json:"active,omitempty"`
	Calls   []string    `json:"calls,omitempty"`
	Finding string      `json:"finding,omitempty"`
	Compare *comparison `json:"compare,omitempty"`
}

type comparison struct {
	Before *side  `json:"before,omitempty"`
	Patch  string `json:"patch,omitempty"`
}

type side struct {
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
}

// A file is a name and a text. On the older side a name alone stands for the
// newer side's file.
type file []string

func marshal(state State) ([]byte, error) {
	d := document{side: sideOf(state.Workspace, nil), Calls: state.Calls, Finding: state.Finding}
	if state.ActiveFile != mainFile(state.Workspace) {
		d.Active = state.ActiveFile
	}
	files := state.Workspace.Files
	if c := state.Comparison; c != nil {
		d.Compare = &comparison{Patch: c.Patch}
		if c.Before != nil {
			d.Compare.Before = new(sideOf(*c.Before, texts(files)))
			files = append(files[:len(files):len(files)], c.Before.Files...)
		}
	}
	for _, f := range files {
		if !utf8.ValidString(f.Text) {
			return nil, fmt.Errorf("%q is not UTF-8, so a link cannot carry it", f.Name)
		}
	}
	if _, err := d.state(); err != nil {
		return nil, errors.New("a link needs at least one file, each with a name of its own, and its main file among them")
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(d)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

func sideOf(w report.Workspace, newer map[string]string) side {
	s := side{
		Cython: cmp.Or(w.Release, release.Newest.String()), Main: w.Main, Package: w.Package,
		Directives: w.Directives, Assume: w.Assumptions, Whole: !w.Fragment, Intent: string(w.Intent),
		Helpers: w.Helpers, Private: w.Stub.Private, NoDocstrings: w.Stub.NoDocstrings,
	}
	for _, f := range w.Files {
		if text, ok := newer[f.Name]; ok && text == f.Text {
			s.Files = append(s.Files, file{f.Name})
		} else {
			s.Files = append(s.Files, file{f.Name, f.Text})
		}
	}
	return s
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
	w, err := d.workspace(nil)
	if err != nil {
		return State{}, err
	}
	state := State{Workspace: w, ActiveFile: mainFile(w), Calls: d.Calls, Finding: d.Finding}
	newer := texts(w.Files)
	if _, ok := newer[d.Active]; ok {
		state.ActiveFile = d.Active
	}
	if d.Compare != nil {
		state.Comparison = &Comparison{Patch: d.Compare.Patch}
		if d.Compare.Before != nil {
			before, err := d.Compare.Before.workspace(newer)
			if err != nil {
				return State{}, err
			}
			state.Comparison.Before = &before
		}
	}
	return state, nil
}

func (s side) workspace(newer map[string]string) (report.Workspace, error) {
	w := report.Workspace{
		Release: s.Cython, Main: s.Main, Package: s.Package, Directives: s.Directives,
		Assumptions: s.Assume, Fragment: !s.Whole, Intent: report.Intent(s.Intent), Helpers: s.Helpers,
		Stub: report.StubOptions{Private: s.Private, NoDocstrings: s.NoDocstrings},
	}
	for _, f := range s.Files {
		if len(f) == 1 {
			if text, ok := newer[f[0]]; ok {
				f = file{f[0], text}
			}
		}
		if len(f) != 2 || f[0] == "" {
			return w, ErrDamaged
		}
		w.Files = append(w.Files, report.File{Name: f[0], Text: f[1]})
	}
	own := texts(w.Files)
	if _, ok := own[mainFile(w)]; !ok || len(own) != len(w.Files) || s.Cython == "" {
		return w, ErrDamaged
	}
	if w.Intent != "" && w.Intent != report.IntentTolerated && w.Intent != report.IntentPublic {
		return w, ErrNewer
	}
	return w, nil
}

func texts(files []report.File) map[string]string {
	byName := make(map[string]string, len(files))
	for _, f := range files {
		byName[f.Name] = f.Text
	}
	return byName
}

func mainFile(w report.Workspace) string {
	if w.Main != "" || len(w.Files) == 0 {
		return w.Main
	}
	return w.Files[0].Name
}
