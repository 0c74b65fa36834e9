package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

type callCommand struct {
	File  string `arg:"" help:"The module whose names the calls see."`
	JSON  bool   `help:"Print one JSON object a call."`
	Brief bool   `help:"Print the outcome alone, without the steps that lead to it."`
}

func (c *callCommand) Run(term *terminal, s *settings) error {
	m, err := openOne(c.File, s)
	if err != nil {
		return err
	}
	if isTerminal(term.in) {
		term.remark("type a call on each line, and Ctrl-D to end")
	}
	lines := bufio.NewScanner(term.in)
	lines.Buffer(nil, syntax.MaxSource)
	for lines.Scan() {
		text := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if text == "" || text[0] == '#' {
			continue
		}
		if answer := m.located(m.Call(text)); !c.JSON {
			if !c.Brief {
				m.Explain(&answer)
			}
			term.call(answer, c.Brief)
			term.assumptions(m.assumed(answer.Assumes))
		} else if err := term.json(answer); err != nil {
			return err
		}
		// The caller may be waiting for this answer before it asks again.
		if err := term.out.Flush(); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a call is longer than the limit of %d MB", syntax.MaxSource>>20)
	}
	return errors.Join(lines.Err(), m.unreadable)
}

// located names the files in a call's steps by their paths.
func (m *module) located(call report.Call) report.Call {
	call.Steps = slices.Clone(call.Steps)
	for i := range call.Steps {
		call.Steps[i].Place.File = m.shown(call.Steps[i].Place.File)
	}
	return call
}

func outcomeTone(outcome report.Outcome) report.Tone {
	switch outcome {
	case report.Returns, report.Enters:
		return report.TonePasses
	case report.Raises, report.Crashes, report.DoesNotCompile:
		return report.ToneRefuses
	case report.Unknown:
	}
	return report.ToneUnknown
}

func (t *terminal) call(answer report.Call, brief bool) {
	t.line(faint(">>> "), bold(answer.Call))
	if !brief {
		for _, step := range answer.Steps {
			where := ""
			if step.Place.Line > 0 {
				where = fmt.Sprintf(" (%s:%d)", step.Place.File, step.Place.Line)
			}
			t.line(plain(strings.Repeat("  ", step.Depth+1)+step.Text), faint(where))
		}
	}
	t.line(toned(outcomeTone(answer.Outcome), answer.Summary))
	if answer.Spread != nil {
		t.line(faint("  by release: "), plain(answer.Spread.Summary))
	}
	if answer.Checker != nil {
		t.line(plain("  " + answer.Checker.Text))
	}
}
