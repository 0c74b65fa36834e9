package resolve

import (
	"path"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// Limits that keep the resolver's recursion and work bounded. What lies past
// one is treated as unseen.
const (
	maxFileDepth   = 32
	maxTypeDepth   = 32
	maxInheritance = 100
	// maxIncluded bounds the text that includes add, since each may repeat others.
	maxIncluded = 4 * syntax.MaxSource
)

// A build is the modules that one compilation reads, under one Settings.
type build struct {
	project  *Project
	settings Settings
	main     *Module
	mainFile *syntax.File
	releases *[release.Count]*Module
	// modules are keyed by their files' name without its extension.
	modules   map[string]*Module
	libraries map[string]*Module
	// read lists the files that the main module's compilation parses.
	read        []*syntax.File
	assumptions []*Assumption
	assumed     map[string]*Assumption
	depth       int
	included    int
	// damaged says that one of the first checked files of read has a syntax error.
	checked int
	damaged bool
}

func (p *Project) resolve(file *syntax.File, settings Settings, releases *[release.Count]*Module) *Module {
	b := &build{project: p, settings: settings, mainFile: file, releases: releases, modules: map[string]*Module{}}
	name := path.Base(stem(file.Name))
	if settings.Package != "" {
		name = strings.TrimSuffix(settings.Package+"."+name, ".__init__")
	}
	m := b.newModule(name)
	b.main, b.modules[stem(file.Name)], releases[settings.Release] = m, m, m
	m.File, m.completed = file, true
	b.read = append(b.read, file)
	if path.Ext(file.Name) != ".pxd" {
		m.Pxd = p.Beside(file, ".pxd")
	}
	m.declarePxd()
	m.declareImplementation()
	return m
}

func (b *build) newModule(name string) *Module {
	return &Module{
		Name: name, Release: b.settings.Release, Settings: b.settings, Project: b.project,
		build: b, names: map[string]*Symbol{},
	}
}

// moduleOf is the module that a file belongs to, with its .pxd read.
func (b *build) moduleOf(file *syntax.File, name string) *Module {
	key := stem(file.Name)
	if m := b.modules[key]; m != nil {
		return m
	}
	m := b.newModule(name)
	b.modules[key] = m
	if path.Ext(file.Name) == ".pxd" {
		m.Pxd = file
	} else {
		m.File, m.Pxd = file, b.project.Beside(file, ".pxd")
	}
	b.depth++
	m.declarePxd()
	b.depth--
	return m
}

func (m *Module) anyFile() *syntax.File {
	if m.File != nil {
		return m.File
	}
	return m.Pxd
}

// importModule finds a module by a dotted name, which may start with dots, or returns nil.
func (m *Module) importModule(from *syntax.File, dotted string, extensions ...string) *Module {
	b := m.build
	if from == nil || b.depth >= maxFileDepth {
		return nil
	}
	rest := strings.TrimLeft(dotted, ".")
	level := len(dotted) - len(rest)
	relative, name := strings.ReplaceAll(rest, ".", "/"), rest
	if level > 0 {
		relative = "./" + strings.Repeat("../", level-1) + relative
		parts := strings.Split(m.Name, ".")
		if path.Base(stem(from.Name)) == "__init__" {
			level--
		}
		name = strings.Trim(strings.Join(parts[:max(0, len(parts)-level)], ".")+"."+rest, ".")
	}
	for _, extension := range extensions {
		var file *syntax.File
		if rest != "" {
			file = b.project.find(from, relative+extension)
		}
		if file == nil {
			file = b.project.find(from, strings.TrimSuffix(relative, "/")+"/__init__"+extension)
		}
		if file != nil {
			return b.moduleOf(file, name)
		}
	}
	return nil
}

// cimportModule finds a module's declarations among the files or in the libraries.
func (m *Module) cimportModule(from *syntax.File, dotted string) *Module {
	if isLibrary(dotted) {
		return m.build.library(dotted)
	}
	return m.importModule(from, dotted, ".pxd")
}

// Complete reads a cimported module's implementation, if it is among the files,
// which fills in its classes' methods. It reports whether there is one.
func (m *Module) Complete() bool {
	b := m.build
	if m.completed || m.library || b.depth >= maxFileDepth {
		return m.completed && m.File != nil
	}
	m.completed = true
	for _, extension := range [...]string{".pyx", ".py"} {
		if m.File == nil {
			m.File = m.Project.Beside(m.Pxd, extension)
		}
	}
	if m.File == nil {
		return false
	}
	// Another module's implementation is no part of this compilation.
	read := len(b.read)
	b.depth++
	m.declareImplementation()
	b.depth--
	b.read, b.checked = b.read[:read], min(b.checked, read)
	return true
}

// Sibling is the module that Python's `import dotted` finds among the files, or nil.
func (m *Module) Sibling(dotted string) *Module { return m.implementation(m.anyFile(), dotted) }

func (m *Module) implementation(from *syntax.File, dotted string) *Module {
	if other := m.importModule(from, dotted, ".pyx", ".py"); other != nil && other.Complete() {
		return other
	}
	return nil
}

// Follow goes from a Python import to the definition, if its module is among
// the files. Otherwise it returns the symbol as it is.
func (m *Module) Follow(s *Symbol) *Symbol {
	for range maxFileDepth {
		if s == nil || s.Kind != SymImport || s.ofCython || s.assumed {
			break
		}
		if whole := m.implementation(s.Loc.File, s.Path); whole != nil {
			return &Symbol{Kind: SymModule, Name: s.Name, Loc: s.Loc, Path: s.Path, Imported: true, Module: whole}
		}
		home, name := SplitPath(s.Path)
		if home == "" {
			break
		}
		owner := m.implementation(s.Loc.File, home)
		if owner == nil || owner.names[name] == nil {
			break
		}
		m, s = owner, owner.names[name]
	}
	return s
}

// SplitPath parts a dotted path into its module, with any leading dots, and its last name.
func SplitPath(dotted string) (home, name string) {
	dot := strings.LastIndexByte(dotted, '.')
	if dot < 0 {
		return "", dotted
	}
	if home = dotted[:dot+1]; strings.Trim(home, ".") != "" {
		home = dotted[:dot]
	}
	return home, dotted[dot+1:]
}

func JoinPath(home, name string) string {
	if home == "" || strings.HasSuffix(home, ".") {
		return home + name
	}
	return home + "." + name
}
