package resolve

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// cutCimports removes the prefix by which Python syntax cimports.
func (s *scope) cutCimports(dotted string) (string, bool) {
	if !s.module.Release.Has(release.PureCimports) {
		return dotted, false
	}
	return strings.CutPrefix(dotted, "cython.cimports.")
}

func boundName(alias syntax.Alias) syntax.Ident {
	if alias.As.Text != "" {
		return alias.As
	}
	name := alias.Name
	name.Text, _, _ = strings.Cut(name.Text, ".")
	return name
}

func isCython(dotted string) bool {
	return dotted == "cython" || strings.HasPrefix(dotted, "cython.") && !strings.HasPrefix(dotted, "cython.cimports")
}

// noteCythonImport records how the file names cython, ahead of its declarations,
// so that a class under @cython.cclass can be declared ahead too.
func (s *scope) noteCythonImport(stmt syntax.Stmt) {
	note := func(name, origin string) {
		if s.later.cythonNames == nil {
			s.later.cythonNames = map[string]string{}
		}
		s.later.cythonNames[name] = origin
	}
	switch stmt := stmt.(type) {
	case *syntax.Import:
		for _, alias := range stmt.Names {
			if isCython(alias.Name.Text) {
				note(boundName(alias).Text, importedPath(alias))
			}
		}
	case *syntax.FromImport:
		if isCython(stmt.Module.Text) {
			for _, alias := range stmt.Names {
				note(boundName(alias).Text, stmt.Module.Text+"."+alias.Name.Text)
			}
		}
	}
}

// importedPath is the module that `import a.b` or `import a.b as c` binds.
func importedPath(alias syntax.Alias) string {
	if alias.As.Text != "" {
		return alias.Name.Text
	}
	return boundName(alias).Text
}

func (s *scope) declareImport(stmt *syntax.Import) {
	for _, alias := range stmt.Names {
		name := boundName(alias)
		symbol := &Symbol{Kind: SymImport, Name: name.Text, Loc: s.loc(name.Span), Path: importedPath(alias)}
		inner, viaCython := s.cutCimports(symbol.Path)
		switch {
		case isCython(symbol.Path):
			symbol.ofCython, symbol.CImported, symbol.Imported = true, stmt.Cimport, !stmt.Cimport
			s.bind(symbol)
		case stmt.Cimport || viaCython:
			symbol.Kind, symbol.Path = SymModule, inner
			symbol.Module = s.module.cimportModule(s.file, inner)
			s.bindCImport(symbol)
		default:
			s.bindImport(symbol)
			// Unlike `from m import x`, repeating `import m` keeps it known.
			s.table()[name.Text].ambiguous = false
		}
	}
}

func (s *scope) declareFromImport(stmt *syntax.FromImport) {
	home := strings.Repeat(".", stmt.Level) + stmt.Module.Text
	inner, viaCython := s.cutCimports(home + ".")
	if viaCython {
		home = strings.TrimSuffix(inner, ".")
	}
	var owner *Symbol
	if (stmt.Cimport || viaCython) && !isCython(home) {
		owner = &Symbol{Kind: SymModule, Loc: s.loc(stmt.Span), Path: home}
		if home != "" {
			owner.Module = s.module.cimportModule(s.file, home)
		}
	}
	for _, alias := range stmt.Names {
		name := boundName(alias)
		symbol := &Symbol{Kind: SymImport, Name: name.Text, Loc: s.loc(name.Span), Path: JoinPath(home, alias.Name.Text)}
		if symbol.Path == "__future__.annotations" && !s.module.Release.Has(release.TypingModule) {
			s.fail(parsing, alias.Span, "future feature annotations is not defined")
		}
		switch {
		case name.Text == "*" && owner != nil:
			s.cimportAll(owner)
		case name.Text == "*":
			s.module.starImported = true
		case owner != nil:
			s.cimportName(owner, alias.Name, symbol)
		case isCython(home) && (stmt.Cimport || fusedOfCython(alias.Name.Text) == nil):
			symbol.ofCython, symbol.CImported, symbol.Imported = true, stmt.Cimport, !stmt.Cimport
			s.bind(symbol)
		default:
			s.bindImport(symbol)
		}
	}
}

func (s *scope) cimportName(owner *Symbol, original syntax.Ident, symbol *Symbol) {
	symbol.Kind = SymUnseen
	if found := s.moduleMember(owner, original.Text); found != nil {
		name, loc, path := symbol.Name, symbol.Loc, symbol.Path
		if found.Kind == SymUnseen || found.Kind == SymModule || found.Kind == SymImport {
			path = found.Path
		}
		*symbol = *found
		symbol.Name, symbol.Loc, symbol.Path, symbol.Imported = name, loc, path, false
	} else if owner.Module.library && !isFullyModelled(owner.Module.Name, original.Text) {
		symbol.standIn = unmodelled(original.Text)
	} else if owner.Module.library || !owner.Module.reading && len(owner.Module.anyFile().Errors) == 0 {
		s.fail(declaring, original.Span, quoted(strings.ReplaceAll(owner.Module.Name+"."+original.Text, ".", "/")+".pxd")+" not found")
	}
	s.bindCImport(symbol)
}

func (s *scope) cimportAll(owner *Symbol) {
	m := owner.Module
	if m == nil {
		s.module.openEnded = owner
		return
	}
	if m.library {
		s.module.starLibraries = append(s.module.starLibraries, m)
		return
	}
	if m.openEnded != nil {
		s.module.openEnded = m.openEnded
	}
	s.module.starLibraries = append(s.module.starLibraries, m.starLibraries[:min(len(m.starLibraries), maxFileDepth)]...)
	for _, found := range m.Symbols {
		if found.Kind != SymConstant && found.Loc.File != m.File {
			symbol := *found
			if symbol.Path == "" {
				symbol.Path = JoinPath(owner.Path, found.Name)
			}
			s.bindCImport(&symbol)
		}
	}
}

// bindCImport and bindImport let the C meaning win, in whichever order the two come.
func (s *scope) bindCImport(symbol *Symbol) {
	symbol.CImported = true
	old := s.table()[symbol.Name]
	if old != nil && !old.CImported && old.Kind != SymImport && symbol.Kind == SymUnseen {
		return
	}
	symbol.Imported = old != nil && old.Imported
	s.bind(symbol)
}

func (s *scope) bindImport(symbol *Symbol) {
	old := s.table()[symbol.Name]
	if old != nil && old.declaresC() {
		old.Imported = true
		return
	}
	symbol.Imported = true
	if old != nil {
		symbol.ambiguous, symbol.Unsure = true, old.Path != symbol.Path
	}
	s.bind(symbol)
}

// declaresC reports whether the name has a meaning at compile time, which no assignment changes.
func (s *Symbol) declaresC() bool {
	return s.CImported || s.Type != nil || s.Kind == SymVariable && s.Var.CDecl
}
