package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pyxlens/playground"
	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// A module is one file under analysis. It finds the files that the analyzer
// asks for, and names each by its path from the root of its package.
type module struct {
	*playground.Session
	tree      *tree
	path      string
	workspace report.Workspace
	roots     []string
	moved     bool              // it is analysed under another file's name
	paths     map[string]string // of each file found, by name
	sought    map[string]bool   // every path looked at, found or not
	// unreadable joins the errors of files that exist and could not be read.
	unreadable error
}

// open starts the analysis of the file at an absolute path.
func (t *tree) open(file string, s *settings) (*module, error) {
	return t.openAs(file, file, s)
}

// openAs analyses a file's text as the module whose home is another path.
func (t *tree) openAs(file, home string, s *settings) (*module, error) {
	src, err := t.read(file)
	if err != nil {
		return nil, err
	}
	root, name := t.locate(home, src.text)
	m := &module{
		tree: t, path: file, workspace: s.workspace(), roots: []string{t.packageRoot(file, src.text)}, moved: file != home,
		paths: map[string]string{name: file}, sought: map[string]bool{file: true},
	}
	// As in Cython: the package's own root, the include directories, the current one.
	for _, dir := range slices.Concat([]string{root}, s.IncludeDir, []string{"."}) {
		if dir, err = filepath.Abs(dir); err != nil {
			return nil, err
		}
		if !slices.Contains(m.roots, dir) {
			m.roots = append(m.roots, dir)
		}
	}
	m.workspace.Main, m.workspace.Files = name, []report.File{{Name: name, Text: src.text}}
	if dir := path.Dir(name); dir != "." {
		m.workspace.Package = strings.ReplaceAll(dir, "/", ".")
	}
	if m.Session, err = playground.Open(m.workspace, m); err != nil {
		return nil, err
	}
	return m, m.unreadable
}

// locate splits a file's path into its package's root and its name from there.
func (t *tree) locate(file, text string) (root, name string) {
	root = t.packageRoot(file, text)
	return root, strings.TrimPrefix(filepath.ToSlash(file[len(root):]), "/")
}

// packageRoot is the directory that holds the file's outermost package.
func (t *tree) packageRoot(file, text string) string {
	root, dotted := filepath.Dir(file), ""
	for t.isPackage(root) && filepath.Dir(root) != root {
		root, dotted = filepath.Dir(root), "."+filepath.Base(root)+dotted
	}
	if dotted == "" {
		return root
	}
	// A namespace package has no __init__. It shows when the module imports from
	// its own package by a name that starts with the directory above.
	outermost, _, _ := strings.Cut(dotted[1:], ".")
	prefix := filepath.Base(root) + "." + outermost
	own, _ := t.read(withExtension(file, ".pxd"))
	for _, lead := range []string{"from ", "import "} {
		if strings.Contains(text, lead+prefix) || strings.Contains(own.text, lead+prefix) {
			return filepath.Dir(root)
		}
	}
	return root
}

func (t *tree) isPackage(dir string) bool {
	return slices.ContainsFunc([]string{"__init__.py", "__init__.pxd", "__init__.pyx"}, func(name string) bool {
		return t.exists(filepath.Join(dir, name))
	})
}

// A candidate is where a file may be, and the name that it would have.
type candidate struct{ path, name string }

// candidates lists the places to look, in Cython's order.
func (m *module) candidates(from, relative string) (all []candidate) {
	if filepath.IsAbs(relative) {
		return []candidate{{relative, path.Base(relative)}}
	}
	for _, root := range m.roots {
		all = append(all, candidate{filepath.Join(root, relative), path.Clean(relative)})
	}
	beside := candidate{filepath.Join(filepath.Dir(m.paths[from]), relative), path.Join(path.Dir(from), relative)}
	extension := path.Ext(relative)
	switch {
	case extension != ".pxi" && relative == withExtension(from, extension):
		// Only a .pxd may lie apart from its module. The older side of a
		// comparison may have another name on disk, and must not get the newer one's.
		beside = candidate{withExtension(m.paths[from], extension), relative}
		if extension != ".pxd" || m.moved {
			all = nil
		}
	case extension == ".pxd" || extension == ".py":
		// Language level 2 lets a module cimport its sibling by a bare name.
		return append(all, beside)
	}
	return slices.Insert(all, 0, beside)
}

// Find implements resolve.Finder.
func (m *module) Find(from, relative string) *syntax.File {
	for _, c := range m.candidates(from, relative) {
		if earlier, found := m.paths[c.name]; found {
			c.path = earlier
		}
		first := !m.sought[c.path]
		m.sought[c.path] = true
		file, err := m.tree.parse(c.path, c.name)
		if err == nil && m.paths[c.name] == "" {
			err = confined(c.path, m.roots...)
		}
		if err == nil {
			m.paths[c.name] = c.path
			return file
		}
		if !errors.Is(err, fs.ErrNotExist) {
			if first {
				m.unreadable = errors.Join(m.unreadable, err)
			}
			return nil
		}
	}
	return nil
}

// shown is the path to print for a file that the analyzer knows by name.
func (m *module) shown(name string) string {
	if file, found := m.paths[name]; found {
		return shown(file)
	}
	return name
}

// whole is the workspace with every file that the analysis has read so far.
func (m *module) whole() report.Workspace {
	w := m.workspace
	w.Files = nil
	for _, file := range m.Module.Project.Files() {
		if _, onDisk := m.paths[file.Name]; onDisk {
			w.Files = append(w.Files, report.File{Name: file.Name, Text: file.Source})
		}
	}
	return w
}

// openOne opens the module that a file belongs to, or that a link holds.
func openOne(argument string, s *settings) (*module, error) {
	if isLink(argument) {
		return openLink(argument)
	}
	return openFile(argument, s)
}

func openFile(argument string, s *settings) (*module, error) {
	file, err := filepath.Abs(argument)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(file); err != nil {
		return nil, about(file, err)
	}
	t := &tree{}
	return t.open(t.implementation(file), s)
}
