package sheet

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"pyxlens/playground/conformance/judge"
)

// Observe has a compiler judge every case, and files the result under the release's name.
func (s *Sheet) Observe(compiler judge.Compiler, release string) error {
	cases := make([]*Case, len(s.Cases))
	for i := range s.Cases {
		cases[i] = &s.Cases[i]
		if cases[i].Observed == nil {
			cases[i].Observed = map[string]Observation{}
		}
	}
	return observer{s, compiler, release}.observe(cases)
}

type observer struct {
	*Sheet
	compiler judge.Compiler
	release  string
}

// observe compiles the cases together. One that the compiler refuses gets its
// first error and is left out of the next try. A failure that names no case is
// found by halving.
func (o observer) observe(cases []*Case) error {
	if len(cases) == 0 {
		return nil
	}
	result, err := o.run(cases)
	if err != nil {
		return err
	}
	if result.Errors == nil && result.ImportError == "" {
		for _, c := range cases {
			c.Observed[o.release] = Observation{Outcomes: result.Outcomes[:len(c.Calls):len(c.Calls)]}
			result.Outcomes = result.Outcomes[len(c.Calls):]
		}
		return nil
	}
	problems := result.Errors
	if problems == nil {
		problems = []judge.Error{{File: o.Main, Line: result.ImportLine, Message: atImport + result.ImportError}}
	}
	if len(cases) == 1 {
		cases[0].Observed[o.release] = failure(problems[0])
		return nil
	}
	if rest := o.dropRefused(cases, problems); len(rest) < len(cases) {
		return o.observe(rest)
	}
	// An error inside a quoted annotation is placed on the first line.
	if first := problems[0]; first.File == o.Main && first.Line > 1 && first.Line <= strings.Count(o.Files[o.Main], "\n") {
		return fmt.Errorf("%s: the prelude fails on %s: %v", o.ID, o.release, first)
	}
	if err := o.observe(cases[:len(cases)/2]); err != nil {
		return err
	}
	return o.observe(cases[len(cases)/2:])
}

func (o observer) run(cases []*Case) (judge.Result, error) {
	dir, err := os.MkdirTemp("", "pyxlens-sheet")
	if err != nil {
		return judge.Result{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return o.compiler.RunIn(dir, o.Program(cases...))
}

const atImport = "At import: "

func failure(first judge.Error) Observation {
	says := func(prefix string) bool { return strings.HasPrefix(first.Message, prefix) }
	if first.Line == 0 || says("Compiler crash") || says("C compiler") || says(atImport) {
		return Observation{Broken: first.Message}
	}
	return Observation{CompileError: first.Message}
}

func (o observer) dropRefused(cases []*Case, problems []judge.Error) (rest []*Case) {
	last := strings.Count(o.Files[o.Main], "\n")
	for _, c := range cases {
		first := last + 1
		last += strings.Count(c.Code, "\n")
		i := slices.IndexFunc(problems, func(e judge.Error) bool { return e.File == o.Main && first <= e.Line && e.Line <= last })
		if i < 0 {
			rest = append(rest, c)
		} else {
			c.Observed[o.release] = failure(problems[i])
		}
	}
	return rest
}
