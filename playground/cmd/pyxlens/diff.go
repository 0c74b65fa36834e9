package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"pyxlens/playground"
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
	base := c.Base
	if c.Format == "markdown" {
		base = cmp.Or(base, localPlayground)
	}
	differences, err := c.differences(s, base)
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
	if base != c.Base && len(differences) > 0 && !c.ofLink() {
		term.remark("links open a playground at %s; --base names a deployed one", base)
	}
	return term.differences(differences, c.Format)
}

func (c *diffCommand) ofLink() bool { return len(c.Paths) == 1 && isLink(c.Paths[0]) && c.Since == "" }

func (c *diffCommand) differences(s *settings, base string) ([]*difference, error) {
	if c.ofLink() {
		return linkedDifference(c.Paths[0])
	}
	pairs, unfound := c.pairs()
	all, err := inParallel(pairs, func(p pair) (*difference, error) { return c.compare(p, s, base) })
	return slices.DeleteFunc(all, func(d *difference) bool { return d == nil }), errors.Join(unfound, err)
}

// linkedDifference is the comparison that a link opens on.
func linkedDifference(link string) ([]*difference, error) {
	state, err := permalink.Decode(link)
	if err != nil {
		return nil, err
	}
	if state.Comparison == nil {
		return nil, errors.New("this link holds one version and no comparison; `pyxlens check` reads it")
	}
	w := state.Workspace
	answer := playground.Analyze(report.Request{
		Ask: report.AskCompare, Workspace: w, Before: state.Comparison.Before, Patch: state.Comparison.Patch,
	})
	if answer.Comparison == nil {
		return nil, errors.New(answer.Refusal)
	}
	d := &difference{File: cmp.Or(w.Main, "the diff"), Comparison: answer.Comparison, Link: link}
	if w.Main == "" && state.Comparison.Patch == "" && len(w.Files) > 0 {
		d.File = w.Files[0].Name
	}
	for _, change := range d.Changes {
		d.excerpts = append(d.excerpts, excerpt{file: cmp.Or(change.Place.File, d.File), place: change.Place})
	}
	return []*difference{d}, nil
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
