package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pyxlens/playground/stub"
)

type stubCommand struct {
	Paths []string `arg:"" name:"path" help:"One module, or with --write any files and directories."`
	Write bool     `help:"Write each module's .pyi beside it."`
	Force bool     `help:"With --write, also replace a .pyi that was written by hand."`
}

// A generated is one module's stub, or why it has none.
type generated struct {
	path, text string
	broken     string
}

func (c *stubCommand) Run(term *terminal, s *settings) error {
	if !c.Write {
		return c.print(term, s)
	}
	t := &tree{}
	files, err := t.modules(c.Paths, false)
	term.fail(err)
	// A lone .pxd or .pxi is no module, so there is nothing to import and to describe.
	files = slices.DeleteFunc(files, func(file string) bool { return strings.HasPrefix(filepath.Ext(file), ".px") })
	stubs, err := inParallel(files, func(file string) (generated, error) {
		m, err := t.open(file, s)
		if err != nil {
			return generated{}, err
		}
		return m.stub()
	})
	term.fail(err)
	var written, current int
	for _, g := range stubs {
		if g.broken != "" {
			term.found()
			term.remark("%s; %s was not written", g.broken, shown(g.path))
		} else if g.path != "" {
			changed, err := c.save(t, g)
			if term.fail(err); changed {
				written++
				term.line(plain("Wrote " + shown(g.path)))
			} else if err == nil {
				current++
			}
		}
	}
	term.line(bold(fmt.Sprintf("%s written, %d up to date.", count(written, "stub"), current)))
	return nil
}

func (c *stubCommand) print(term *terminal, s *settings) error {
	if len(c.Paths) > 1 || c.Force || isDirectory(c.Paths[0]) {
		return errors.New("without --write, stub takes one file and no --force")
	}
	m, err := openOne(c.Paths[0], s)
	if err != nil {
		return err
	}
	g, err := m.stub()
	if err != nil {
		return err
	}
	if term.document(g.text); g.broken != "" {
		term.found()
		term.remark("%s; the stub may be incomplete", g.broken)
	}
	return nil
}

func (m *module) stub() (generated, error) {
	text := m.Stub()
	if m.unreadable != nil {
		return generated{}, m.unreadable
	}
	return generated{withExtension(m.path, ".pyi"), text, m.firstSyntaxError()}, nil
}

// firstSyntaxError is "file:line:column: message", or "" if all the module's files parse.
func (m *module) firstSyntaxError() string {
	problems := m.Module.SyntaxErrors()
	if len(problems) == 0 {
		return ""
	}
	return m.excerpt(problems[0].Loc.Place()).location() + ": " + problems[0].Message
}

func (c *stubCommand) save(t *tree, g generated) (changed bool, err error) {
	data, err := t.bytes(g.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, about(g.path, err)
	}
	old := string(data)
	if first, _, _ := strings.Cut(old, "\n"); strings.HasSuffix(first, "\r") {
		g.text = strings.ReplaceAll(g.text, "\n", "\r\n")
	}
	if old == g.text {
		return false, nil
	}
	if old != "" && !c.Force && !stub.Generated(old) {
		return false, about(g.path, errors.New("this stub seems to be written by hand, so it was kept; --force replaces it"))
	}
	err = write(g.path, g.text)
	return err == nil, err
}
