package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"pyxlens/playground/compare"
	"pyxlens/playground/permalink"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// localPlayground is where `go run ./build serve` listens.
const localPlayground = "http://127.0.0.1:8080/"

type diffCommand struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"OLD and NEW, or with --since the files and directories to look at."`
	Since  string   `placeholder:"REV" help:"Compare the working tree with the commit where its branch left REV."`
	Before string   `name:"before-cython" placeholder:"RELEASE" enum:",${releases}" default:"" help:"Read the older side with this release. Given paths alone, it shows what an upgrade changes."`
	Format string   `default:"text" enum:"text,markdown,json,github" help:"text, markdown for a review comment, json, or github for annotations."`
	Base   string   `env:"PYXLENS_BASE" placeholder:"URL" help:"The playground that links open."`
}

// A pair is the two sides of one module. A side that does not exist has no tree.
type pair struct {
	before, after         *tree
	beforePath, afterPath string
	// onlyIfTouched passes over the module if no file that it reads is in before's overlay.
	onlyIfTouched bool
}

// A difference is the comparison of one module.
type difference struct {
	File string `json:"file"`
	*report.Comparison
	Link string `json:"link,omitempty"`

	excerpts []excerpt // one for each change
	unlinked error     // why there is no link
}

func (c *diffCommand) Run(term *terminal, s *settings) error {
	if err := checkBase(c.Base); c.Base != "" && err != nil {
		return err
	}
	pairs, err := c.pairs()
	if term.fail(err); len(pairs) == 0 && err != nil {
		return nil
	}
	base := c.Base
	if c.Format == "markdown" {
		base = cmp.Or(base, localPlayground)
	}
	differences, err := inParallel(pairs, func(p pair) (*difference, error) { return c.compare(p, s, base) })
	differences = slices.DeleteFunc(differences, func(d *difference) bool { return d == nil })
	if term.fail(err); len(differences) == 0 && err != nil {
		return nil
	}
	for _, d := range differences {
		if d.Breaking {
			term.found()
		}
		if d.unlinked != nil {
			term.remark("%s has no link: %s", d.File, d.unlinked)
		}
	}
	if base != c.Base && len(differences) > 0 {
		term.remark("links open a playground at %s; --base names a deployed one", base)
	}
	return term.differences(differences, c.Format)
}

func (c *diffCommand) pairs() (pairs []pair, err error) {
	now := &tree{}
	switch {
	case c.Since != "":
		return c.pairsSince(now)
	case len(c.Paths) == 2 && (c.Before == "" || !slices.ContainsFunc(c.Paths, isDirectory)):
		older, err := absolute(c.Paths[0])
		if err != nil {
			return nil, err
		}
		newer, err := absolute(c.Paths[1])
		return []pair{{before: now, after: now, beforePath: now.implementation(older), afterPath: now.implementation(newer)}}, err
	case c.Before != "" && len(c.Paths) > 0:
		files, err := now.modules(c.Paths, false)
		for _, file := range files {
			pairs = append(pairs, pair{before: now, after: now, beforePath: file, afterPath: file})
		}
		return pairs, err
	}
	return nil, errors.New("diff takes two files, OLD and NEW, or --since REV (see pyxlens diff --help)")
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *diffCommand) pairsSince(now *tree) (pairs []pair, failures error) {
	if len(c.Paths) == 0 {
		c.Paths = []string{"."}
	}
	dir, err := absolute(c.Paths[0])
	if err != nil {
		return nil, err
	}
	for !isDirectory(dir) {
		dir = filepath.Dir(dir)
	}
	then, err := treeAt(dir, c.Since)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, argument := range c.Paths {
		found, err := now.modulesAt(argument, false)
		gone := then.formerModules(argument, now)
		if len(gone) == 0 || !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, err)
		}
		files = slices.Concat(files, found, gone)
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		p := pair{before: then, after: now, beforePath: file, afterPath: file, onlyIfTouched: c.Before == ""}
		if !now.exists(file) {
			if p.after = nil; now.isModule(otherGrammar(file)) {
				continue
			}
		} else if !then.exists(file) && then.exists(otherGrammar(file)) && !now.exists(otherGrammar(file)) {
			p.beforePath = otherGrammar(file)
		}
		pairs = append(pairs, p)
	}
	return pairs, failures
}

// otherGrammar is the .py for a .pyx and the reverse: a module can move between them.
func otherGrammar(file string) string {
	if filepath.Ext(file) == ".py" {
		return withExtension(file, ".pyx")
	}
	return withExtension(file, ".py")
}

// formerModules are those at or below a path that have since been deleted.
func (t *tree) formerModules(argument string, now *tree) (files []string) {
	within, _ := absolute(argument)
	for file := range t.overlay {
		if relative, err := filepath.Rel(within, file); err == nil && filepath.IsLocal(relative) &&
			!now.exists(file) && t.isModule(file) {
			files = append(files, file)
		}
	}
	return files
}

// compare returns nil for a module that no change can have reached.
func (c *diffCommand) compare(p pair, s *settings, base string) (_ *difference, err error) {
	var before, after *module
	if p.after != nil {
		if after, err = p.after.open(p.afterPath, s); err != nil {
			return nil, err
		}
		if p.onlyIfTouched && !after.readsAny(p.before.overlay) {
			return nil, nil
		}
	}
	if c.Since == "" || p.before.exists(p.beforePath) {
		older := *s
		older.Cython = cmp.Or(c.Before, s.Cython)
		// Both sides are one module, whatever the older file is called: error messages hold the name.
		home := p.afterPath
		if isSource(p.beforePath) {
			home = withExtension(home, filepath.Ext(p.beforePath))
		}
		if before, err = p.before.openAs(p.beforePath, home, &older); err != nil {
			return nil, err
		}
	}
	d := &difference{File: shown(p.afterPath), Comparison: compare.Modules(before.resolved(), after.resolved(), s.rules())}
	_, edited := p.before.overlay[p.afterPath]
	if c.Since != "" && !edited && len(d.Changes) == 0 && len(d.StubDiff) == 0 {
		return nil, nil
	}
	for _, change := range d.Changes {
		e := excerpt{file: d.File}
		if after != nil && change.Place.Line > 0 {
			e = after.excerpt(change.Place)
		}
		d.excerpts = append(d.excerpts, e)
	}
	if base != "" {
		state := permalink.State{
			Workspace:  side(after, before),
			Comparison: &permalink.Comparison{Before: new(side(before, after))},
		}
		d.Link, d.unlinked = permalink.URL(base, state)
	}
	for _, m := range []*module{before, after} {
		if m != nil {
			err = errors.Join(err, m.unreadable)
		}
	}
	return d, err
}

func (m *module) resolved() *resolve.Module {
	if m == nil {
		return nil
	}
	return m.Module
}

// readsAny reports whether one of the paths is a file that the module looked
// for, or the implementation of a .pxd that it looked for.
func (m *module) readsAny(paths map[string][]byte) bool {
	for path := range paths {
		if m.sought[path] || m.sought[withExtension(path, ".pxd")] {
			return true
		}
	}
	return false
}

// side is a module's workspace for a link. A missing side is the other's main file, empty.
func side(m, other *module) report.Workspace {
	if m != nil {
		return m.whole()
	}
	w := other.workspace
	w.Files = []report.File{{Name: w.Main}}
	return w
}
