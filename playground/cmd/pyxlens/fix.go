package main

import (
	"maps"
	"path/filepath"
	"slices"

	"pyxlens/playground/patch"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

type fixCommand struct {
	Paths []string `arg:"" name:"path" help:"Cython files, or directories to search for them."`
	Write bool     `help:"Apply the fixes to the files."`
}

// A mended is a file's bytes before and after the fixes.
type mended struct{ name, before, after string }

func (c *fixCommand) Run(term *terminal, s *settings) error {
	if len(c.Paths) == 1 && isLink(c.Paths[0]) && !c.Write {
		m, err := openLink(c.Paths[0])
		if err != nil {
			return err
		}
		if fix := m.fixAll(term); fix != nil {
			term.document(patch.UnifiedEdits(m.Module.Project, fix.Edits))
		}
		return nil
	}
	t := &tree{}
	files, err := t.modules(c.Paths, false)
	term.fail(err)
	// One module at a time: each must see the fixes made to the files that it shares.
	changes := map[string]mended{}
	for _, file := range files {
		m, err := t.open(file, s)
		if term.fail(err); err != nil {
			continue
		}
		fix := m.fixAll(term)
		if term.fail(m.unreadable); fix == nil || m.unreadable != nil {
			continue
		}
		term.fail(m.mend(fix, changes))
		t = &tree{overlay: map[string][]byte{}}
		for path, change := range changes {
			t.overlay[path] = []byte(change.after)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		if change := changes[path]; !c.Write {
			term.document(patch.Unified(change.name, change.before, change.after))
		} else if err := write(path, change.after); err != nil {
			term.fail(err)
		} else {
			term.line(plain("Fixed " + shown(path)))
		}
	}
	if len(changes) == 0 && term.status == statusFine {
		term.remark("there is no fix to make that keeps behaviour; `pyxlens check` lists any findings")
	}
	return nil
}

// fixAll is nil if there is nothing to fix, or if the source does not parse.
func (m *module) fixAll(term *terminal) *report.Fix {
	if broken := m.firstSyntaxError(); broken != "" {
		term.found()
		term.remark("%s; %s was not fixed", broken, m.shown(m.Module.File.Name))
		return nil
	}
	return m.FixAll()
}

// mend adds a fix's edits to the changes: all of them, or on an error none.
func (m *module) mend(fix *report.Fix, changes map[string]mended) error {
	made := map[string]mended{}
	for _, file := range m.Module.Project.Files() {
		path, onDisk := m.paths[file.Name]
		text := resolve.Apply(file, fix.Edits)
		if !onDisk || text == file.Source {
			continue
		}
		src, err := m.tree.read(path)
		if err != nil {
			return err
		}
		change, earlier := changes[path]
		if !earlier {
			// A patch cannot name a file outside the directory that it is applied in.
			if change.name = shown(path); !filepath.IsLocal(change.name) {
				change.name = file.Name
			}
			if change.before, err = encode(src.text, src.codec); err != nil {
				return about(path, err)
			}
		}
		if change.after, err = encode(text, src.codec); err != nil {
			return about(path, err)
		}
		made[path] = change
	}
	maps.Copy(changes, made)
	return nil
}
