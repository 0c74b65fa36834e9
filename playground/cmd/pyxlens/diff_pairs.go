package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A pair is the two sides of one module. A side that does not exist has no tree.
type pair struct {
	before, after         *tree
	beforePath, afterPath string
	// onlyIfTouched passes over the module if no file that it reads is in before's overlay.
	onlyIfTouched bool
}

func (c *diffCommand) pairs() (pairs []pair, err error) {
	now := &tree{}
	switch {
	case c.Since != "":
		return c.pairsSince(now)
	case len(c.Paths) == 2 && (c.Before == "" || !slices.ContainsFunc(c.Paths, isDirectory)):
		older, err := filepath.Abs(c.Paths[0])
		if err != nil {
			return nil, err
		}
		newer, err := filepath.Abs(c.Paths[1])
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
	dir, err := filepath.Abs(c.Paths[0])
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
	within, _ := filepath.Abs(argument)
	for file := range t.overlay {
		if relative, err := filepath.Rel(within, file); err == nil && filepath.IsLocal(relative) &&
			!now.exists(file) && t.isModule(file) {
			files = append(files, file)
		}
	}
	return files
}
