package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"pyxlens/playground"
	"pyxlens/playground/permalink"
	"pyxlens/playground/report"
)

type linkCommand struct {
	Files []string `arg:"" name:"file" help:"The module to open, then any other files to add. Those that it cimports and includes are added for it."`
	Base  string   `required:"" env:"PYXLENS_BASE" placeholder:"URL" help:"The playground's address."`
	Call  []string `sep:"none" placeholder:"CALL" help:"A call to show as tried."`
}

func (c *linkCommand) Run(term *terminal, s *settings) error {
	if err := checkBase(c.Base); err != nil {
		return err
	}
	m, err := openFile(c.Files[0], s)
	if err != nil {
		return err
	}
	// Files are found as the analysis needs them, and the page must have them all.
	m.Findings()
	for _, call := range c.Call {
		m.Call(call)
	}
	if m.unreadable != nil {
		return m.unreadable
	}
	w := m.whole()
	for _, argument := range c.Files[1:] {
		if w.Files, err = m.addFile(w.Files, argument); err != nil {
			return err
		}
	}
	link, err := permalink.URL(c.Base, permalink.State{Workspace: w, Calls: c.Call})
	if err != nil {
		return err
	}
	if term.line(plain(link)); len(link) > permalink.ChatLength {
		term.remark("the link has %d characters and %s; some chat tools cut links at %d",
			len(link), count(len(w.Files), "file"), permalink.ChatLength)
	}
	return nil
}

func (m *module) addFile(files []report.File, argument string) ([]report.File, error) {
	path, err := filepath.Abs(argument)
	if err != nil {
		return nil, err
	}
	src, err := m.tree.read(path)
	if err != nil || slices.ContainsFunc(files, func(f report.File) bool { return m.paths[f.Name] == path }) {
		return files, err
	}
	_, name := m.tree.locate(path, src.text)
	if slices.ContainsFunc(files, func(f report.File) bool { return f.Name == name }) {
		return nil, about(path, fmt.Errorf("the link already has a file named %s", name))
	}
	m.paths[name] = path
	return append(files, report.File{Name: name, Text: src.text}), nil
}

// isLink reports whether an argument is a permalink, which can stand in for a file.
func isLink(argument string) bool {
	return strings.HasPrefix(argument, "#v") || strings.HasPrefix(argument, "http://") ||
		strings.HasPrefix(argument, "https://") || strings.Contains(argument, "#v1.")
}

// openLink analyses what a link holds, with the link's settings. It reads nothing from disk.
func openLink(link string) (*module, error) {
	state, err := permalink.Decode(link)
	if err != nil {
		return nil, err
	}
	session, err := playground.Open(state.Workspace, nil)
	return &module{Session: session, workspace: state.Workspace}, err
}

func checkBase(base string) error {
	if u, err := url.Parse(base); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("--base %s: expected an address that starts with http:// or https://", base)
	}
	return nil
}
