// Package sheet holds many small cases in one module, so that one run of the
// compiler judges them all, and stores what it did with each.
package sheet

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"pyxlens/playground/conformance/judge"
)

// A Sheet is a prelude, and cases that do not depend on one another.
type Sheet struct {
	ID         string            `json:"id"`
	Main       string            `json:"main"`
	Files      map[string]string `json:"files"`
	Directives map[string]string `json:"directives,omitempty"`
	// Stateless promises that no call affects another.
	Stateless bool   `json:"stateless,omitempty"`
	Cases     []Case `json:"cases"`
}

// A Case is a program: the sheet's files, with Code at the end of the main one.
type Case struct {
	ID    string   `json:"id,omitempty"`
	Code  string   `json:"code,omitempty"`
	Calls []string `json:"calls"`
	// Observed maps a release's name to what it did.
	Observed map[string]Observation `json:"observed,omitempty"`
}

// An Observation is what one release did with a case. One field is set.
type Observation struct {
	Outcomes     []string `json:"outcomes,omitempty"`
	CompileError string   `json:"compile_error,omitempty"`
	// Broken is a crash of Cython, a refusal by the C compiler or an exception
	// at import. The analyzer predicts none of these.
	Broken string `json:"broken,omitempty"`
}

// Program is the module that holds these cases, and all their calls.
func (s *Sheet) Program(cases ...*Case) judge.Program {
	p := judge.Program{Files: maps.Clone(s.Files), Main: s.Main, Directives: s.Directives, Stateless: s.Stateless}
	var code strings.Builder
	for _, c := range cases {
		code.WriteString(c.Code)
		p.Calls = append(p.Calls, c.Calls...)
	}
	p.Files[s.Main] += code.String()
	return p
}

// Read loads a file of one sheet a line, compressed if its name ends in .gz.
func Read(path string) ([]*Sheet, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var in io.Reader = bytes.NewReader(data)
	if filepath.Ext(path) == ".gz" {
		if in, err = gzip.NewReader(in); err != nil {
			return nil, err
		}
	}
	var sheets []*Sheet
	for lines := json.NewDecoder(in); ; {
		s := new(Sheet)
		if err := lines.Decode(s); errors.Is(err, io.EOF) {
			return sheets, nil
		} else if err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
}

// Write is the reverse of Read.
func Write(path string, sheets ...*Sheet) error {
	var text bytes.Buffer
	lines := json.NewEncoder(&text)
	lines.SetEscapeHTML(false)
	for _, s := range sheets {
		if err := lines.Encode(s); err != nil {
			return err
		}
	}
	if filepath.Ext(path) != ".gz" {
		return os.WriteFile(path, text.Bytes(), 0o644)
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if _, err := text.WriteTo(zip); err != nil {
		return err
	}
	return errors.Join(zip.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}
