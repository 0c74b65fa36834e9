package main

import (
	"fmt"
	"os"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

// settings are the flags that every command takes.
type settings struct {
	Cython     string   `group:"The build" default:"${newest}" enum:"${releases}" placeholder:"RELEASE" help:"One of ${releases}. The default is ${newest}."`
	Directive  []string `group:"The build" short:"X" placeholder:"NAME=VALUE" help:"Set a compiler directive, as cython -X does."`
	IncludeDir []string `group:"The build" short:"I" sep:"none" placeholder:"DIR" help:"Also look here for cimported and included files."`

	Assume       []string `group:"The analysis" sep:"none" placeholder:"KEY=CHOICE" help:"Settle an assumption about something that cannot be seen."`
	Helper       []string `group:"The analysis" placeholder:"NAME" help:"Name an unseen function that builds an options class from a dict."`
	Intent       string   `group:"The analysis" default:"tolerated" enum:"tolerated,public" help:"Whether a fix leaves an accepted dict out of the stub (tolerated) or declares it (public)."`
	Private      bool     `group:"The stub" help:"Include names that start with an underscore."`
	NoDocstrings bool     `group:"The stub" help:"Leave docstrings out."`

	directives, assumptions map[string]string
}

// AfterApply checks what the flag parser cannot.
func (s *settings) AfterApply() (err error) {
	for _, dir := range s.IncludeDir {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("-I %s: not a directory", dir)
		}
	}
	if s.directives, err = pairs("-X", s.Directive); err != nil {
		return err
	}
	r, _ := release.Parse(s.Cython)
	for name, value := range s.directives {
		if _, err := resolve.BuildDirective(name, value, r); err != nil {
			return fmt.Errorf("-X %s=%s: %w", name, value, err)
		}
	}
	s.assumptions, err = pairs("--assume", s.Assume)
	return err
}

func pairs(flag string, items []string) (map[string]string, error) {
	if len(items) == 0 {
		return nil, nil
	}
	values := map[string]string{}
	for _, item := range items {
		// An assumption's key can hold "=", as in an IF's condition.
		at := strings.LastIndexByte(item, '=')
		if at <= 0 {
			return nil, fmt.Errorf("%s %s: expected a name, '=' and a value", flag, item)
		}
		values[strings.TrimSpace(item[:at])] = strings.TrimSpace(item[at+1:])
	}
	return values, nil
}

func (s *settings) rules() rules.Options {
	options := rules.Options{
		Intent: report.Intent(s.Intent),
		Stub:   report.StubOptions{Private: s.Private, NoDocstrings: s.NoDocstrings},
	}
	if len(s.Helper) > 0 {
		options.Helpers = append(append([]string{}, rules.DefaultHelpers...), s.Helper...)
	}
	return options
}

// workspace has every setting, and no files yet.
func (s *settings) workspace() report.Workspace {
	options := s.rules()
	return report.Workspace{
		Release: s.Cython, Directives: s.directives, Assumptions: s.assumptions,
		Intent: options.Intent, Helpers: options.Helpers, Stub: options.Stub,
	}
}
