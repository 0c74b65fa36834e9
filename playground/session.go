package playground

import (
	"errors"
	"strconv"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
	"pyxlens/playground/stub"
	"pyxlens/playground/syntax"
)

// Limits on a workspace, beside the parser's on each file.
const (
	MaxFiles     = 1000
	MaxWorkspace = 4 * syntax.MaxSource
)

// A Session answers questions about one module, and works each thing out once.
// It is not safe for concurrent use.
type Session struct {
	Module *resolve.Module

	workspace report.Workspace
	checked   *rules.Result
}

// Open parses and resolves a workspace. The finder, which may be nil, supplies
// the files that the workspace does not hold.
func Open(w report.Workspace, finder resolve.Finder) (*Session, error) {
	if err := checkFiles(w.Files); err != nil {
		return nil, err
	}
	return openProject(w, resolve.NewProject(w.Files, w.Fragment, finder))
}

func openProject(w report.Workspace, project *resolve.Project) (*Session, error) {
	settings, err := settingsOf(w)
	if err != nil {
		return nil, err
	}
	if w.Main == "" {
		w.Main = w.Files[0].Name
	}
	if project.File(w.Main) == nil {
		return nil, errors.New("there is no file named " + w.Main)
	}
	for _, file := range project.Files() {
		if file.Refused {
			return nil, errors.New(file.Name + ": " + strings.TrimSuffix(file.Errors[0].Message, "."))
		}
	}
	return &Session{Module: project.Module(w.Main, settings), workspace: w}, nil
}

func checkFiles(files []report.File) error {
	total, names := 0, map[string]bool{}
	for _, file := range files {
		if names[file.Name] {
			return errors.New("two files are named " + file.Name)
		}
		total, names[file.Name] = total+len(file.Text), true
	}
	switch {
	case len(files) == 0:
		return errors.New("there is no file to analyse")
	case len(files) > MaxFiles:
		return errors.New("there are more than " + strconv.Itoa(MaxFiles) + " files, which is the limit")
	case total > MaxWorkspace && len(files) > 1:
		return errors.New("the files hold more than " + strconv.Itoa(MaxWorkspace>>20) + " MB in all, which is the limit")
	}
	return nil
}

func settingsOf(w report.Workspace) (resolve.Settings, error) {
	settings := resolve.Settings{Release: release.Newest, Package: w.Package, Directives: w.Directives, Assumptions: w.Assumptions}
	if w.Release != "" {
		var known bool
		if settings.Release, known = release.Parse(w.Release); !known {
			return settings, errors.New("this version of pyxlens does not model Cython " + w.Release + "; it has " + strings.Join(releaseNames(), ", "))
		}
	}
	for name, value := range w.Directives {
		if _, err := resolve.BuildDirective(name, value, settings.Release); err != nil {
			return settings, err
		}
	}
	return settings, nil
}

func releaseNames() []string {
	names := make([]string, 0, release.Count)
	for _, r := range release.All() {
		names = append(names, r.String())
	}
	return names
}

// Options are the workspace's choices, as the rules take them.
func (s *Session) Options() rules.Options {
	w := s.workspace
	return rules.Options{Intent: w.Intent, Helpers: w.Helpers, Stub: w.Stub}
}

func (s *Session) check() *rules.Result {
	if s.checked == nil {
		options := s.Options()
		options.Existing = s.Module.Project.Beside(s.Module.File, ".pyi")
		s.checked = rules.Check(s.Module, options)
	}
	return s.checked
}

// Stub is the module's .pyi.
func (s *Session) Stub() string { return stub.Text(s.Module, s.workspace.Stub) }

// FixAll joins the recommended fixes that keep behaviour, or returns nil.
func (s *Session) FixAll() *report.Fix { return s.check().FixAll() }
