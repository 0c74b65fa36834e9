package resolve

import (
	"pyxlens/playground/syntax"
)

// A stage is a pass of the compiler. It reports errors pass by pass, and the
// first one is what a user sees.
type stage uint8

const (
	parsing stage = iota
	afterParsing
	readingDirectives
	adjusting
	decorating
	declaring
	declaringLocals
	readingCythonNames
	typingExpressions
	closing
	generating
	stageCount
)

type stagedProblem struct {
	Problem
	stage stage
}

// fail records a compile error. One in a cimported .pxd fails the main module too.
func (s *scope) fail(at stage, span syntax.Span, message string) {
	if s.muted || s.dormant {
		return
	}
	m := s.module
	if s.inPxd {
		m = m.build.main
	}
	m.problems = append(m.problems, stagedProblem{Problem{s.loc(span), message}, at})
}

// doubt records a form that the compiler may or may not refuse.
func (s *scope) doubt(span syntax.Span, form string) {
	if m := s.module; !s.muted && !s.dormant && m.Doubt.Message == "" {
		m.Doubt = Problem{s.loc(span), "whether Cython " + m.Release.String() + " compiles " + form + " is not known"}
	}
}

func (m *Module) orderProblems() {
	if len(m.problems) == 0 {
		return
	}
	seen := map[Problem]bool{}
	for at := range stageCount {
		for _, p := range m.problems {
			if p.stage == at && !seen[p.Problem] {
				seen[p.Problem] = true
				m.Errors = append(m.Errors, p.Problem)
			}
		}
	}
}

// SyntaxErrors are those of File, its includes and every .pxd that it reads.
func (m *Module) SyntaxErrors() []Problem {
	files := m.build.read
	if m != m.build.main {
		files = []*syntax.File{m.anyFile()}
	}
	var problems []Problem
	var seen map[*syntax.File]bool
	for _, file := range files {
		if len(file.Errors) == 0 || seen[file] {
			continue
		}
		if seen == nil {
			seen = map[*syntax.File]bool{}
		}
		seen[file] = true
		for _, e := range file.Errors {
			problems = append(problems, Problem{Loc{file, e.Span}, e.Message})
		}
	}
	return problems
}

func quoted(text string) string { return "'" + text + "'" }
