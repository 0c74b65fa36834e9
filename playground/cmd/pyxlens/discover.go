package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

var importsCython = regexp.MustCompile(`(?m)^[ \t]*(?:import|from)[ \t]+cython\b`)

// isModule reports whether Cython is likely to compile the file: a .pyx, or a
// .py that has a .pxd or imports cython.
func (t *tree) isModule(file string) bool {
	switch filepath.Ext(file) {
	case ".pyx":
		return t.exists(file)
	case ".py":
		if !t.exists(file) || t.exists(withExtension(file, ".pyx")) {
			return false
		}
		// A package's __init__.pxd declares names for cimport, and says nothing of its __init__.py.
		if filepath.Base(file) != "__init__.py" && t.exists(withExtension(file, ".pxd")) {
			return true
		}
		data, err := t.bytes(file)
		return err == nil && strings.Contains(string(data), " cython") && importsCython.Match(data)
	}
	return false
}

// implementation is the module that a .pxd or .pyi describes, or else the file itself.
func (t *tree) implementation(file string) string {
	if extension := filepath.Ext(file); extension == ".pxd" || extension == ".pyi" {
		for _, source := range []string{withExtension(file, ".pyx"), withExtension(file, ".py")} {
			if t.isModule(source) {
				return source
			}
		}
	}
	return file
}

// modules lists the files to analyse for some arguments, each once. A directory
// gives the modules below it. A .py that is named is taken as a module unless
// onlyCython is set.
func (t *tree) modules(arguments []string, onlyCython bool) (files []string, failures error) {
	for _, argument := range arguments {
		found, err := t.modulesAt(argument, onlyCython)
		files, failures = append(files, found...), errors.Join(failures, err)
	}
	slices.Sort(files)
	return slices.Compact(files), failures
}

func (t *tree) modulesAt(argument string, onlyCython bool) ([]string, error) {
	if isLink(argument) {
		return nil, errors.New("a link must be the only argument, and cannot be written to")
	}
	file, err := filepath.Abs(argument)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, about(file, err)
	}
	if info.IsDir() {
		return t.modulesBelow(file)
	}
	switch file = t.implementation(file); filepath.Ext(file) {
	case ".pxi":
		return t.includers(file)
	case ".pyi", ".py":
		if onlyCython && !t.isModule(file) {
			return nil, nil
		}
		if filepath.Ext(file) == ".pyi" {
			return nil, about(file, errors.New("this stub has no Cython module beside it"))
		}
	case ".pyx", ".pxd":
	default:
		return nil, about(file, errors.New("expected a directory, or a .pyx, .pxd, .pxi or .py file"))
	}
	return []string{file}, nil
}

func (t *tree) modulesBelow(dir string) (files []string, failures error) {
	// The separator makes the walk follow dir itself, if it is a link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failures = errors.Join(failures, about(file, err))
		case !entry.IsDir():
			if !t.isModule(file) {
				break
			}
			if err := confined(file, dir); err != nil {
				failures = errors.Join(failures, err)
			} else {
				files = append(files, file)
			}
		case filepath.Clean(file) != dir && t.isForeign(file):
			return filepath.SkipDir
		}
		return nil
	})
	return files, failures
}

// isForeign reports whether a directory holds tools' files and not the project's.
func (t *tree) isForeign(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name == "__pycache__" || name == "node_modules" || name == "site-packages" ||
		t.exists(filepath.Join(dir, "pyvenv.cfg"))
}

// includers are the modules that include a .pxi, directly or not, and without
// which its names mean little. If there is none, it is analysed alone.
func (t *tree) includers(pxi string) (files []string, err error) {
	top := filepath.Dir(pxi)
	for t.isPackage(filepath.Dir(top)) && filepath.Dir(top) != top {
		top = filepath.Dir(top)
	}
	candidates, err := t.modulesBelow(top)
	for _, candidate := range candidates {
		if m, err := t.open(candidate, &settings{}); err == nil && m.sought[pxi] {
			files = append(files, candidate)
		}
	}
	if files == nil {
		files = []string{pxi}
	}
	return files, err
}

// inParallel does work for each item, and returns the results in the items' order.
func inParallel[T, R any](items []T, work func(T) (R, error)) ([]R, error) {
	results, failures := make([]R, len(items)), make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() error {
			results[i], failures[i] = work(item)
			return nil
		})
	}
	_ = group.Wait()
	return results, errors.Join(failures...)
}
