package resolve

import (
	"path"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// TypeKey starts the key of an assumption about what a type's name means.
const TypeKey = "type:"

// Assumptions lists what has been assumed so far.
func (m *Module) Assumptions() []*Assumption { return m.build.assumptions }

// Assumption finds an assumption by its key, or returns nil.
func (m *Module) Assumption(key string) *Assumption { return m.build.assumed[key] }

// Assume records an assumption, once for each key, with the user's choice applied.
func (m *Module) Assume(a report.Assumption) *Assumption {
	b := m.build
	if known := b.assumed[a.Key]; known != nil {
		return known
	}
	made := &Assumption{Assumption: a, Confirmed: len(a.Choices) == 0}
	for _, choice := range a.Choices {
		if choice.ID == b.settings.Assumptions[a.Key] {
			made.Chosen, made.Confirmed = choice.ID, true
		}
	}
	if b.assumed == nil {
		b.assumed = map[string]*Assumption{}
	}
	b.assumed[a.Key] = made
	b.assumptions = append(b.assumptions, made)
	return made
}

func (m *Module) assumeMissingInclude(name string, at Loc) {
	m.openEnded = &Symbol{Kind: SymUnseen, Loc: at, Name: name}
	m.Assume(report.Assumption{
		Key: "include:" + name, Place: at.Place(), Action: "Add " + path.Base(name), MissingFile: name,
		Text: "`" + name + "` is included but is not here, so what it defines is left out.",
	})
}

var typeChoices = []report.Choice{
	{ID: "class", Label: "a cdef class"},
	{ID: "int", Label: "a C int"},
	{ID: "double", Label: "a C double"},
	{ID: "python", Label: "not a type that Cython checks"},
	{ID: "unknown", Label: "unknown"},
}

// looksLikeClass reports whether a name is spelled as classes are: capitalised,
// and neither a constant nor a C typedef.
func looksLikeClass(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && name[0] >= 'A' && name[0] <= 'Z' && name != strings.ToUpper(name) && !strings.Contains(name, "_")
}

// assumeType is the type that an unseen cimported name is taken for.
func (s *scope) assumeType(symbol *Symbol, at syntax.Span) *Type {
	if symbol.standIn != nil {
		return symbol.standIn
	}
	home, name := SplitPath(symbol.Path)
	if isLibrary(home) {
		return unmodelled(name)
	}
	file := strings.ReplaceAll(strings.TrimLeft(home, "."), ".", "/") + ".pxd"
	a := report.Assumption{
		Key: TypeKey + symbol.Path, Place: s.loc(at).Place(), Action: "Add " + path.Base(file), MissingFile: file,
		Text: "`" + name + "` is cimported from `" + home + "`, whose `.pxd` is not here.",
	}
	if file == ".pxd" {
		a.Action, a.MissingFile = "", ""
	}
	return s.standIn(a, strings.TrimLeft(home, "."), name)
}

// assumeUnbound is the type that a name is taken for when nothing visible binds
// it, or nil if no unseen text could. In C syntax the name must be a type.
func (s *scope) assumeUnbound(name string, at syntax.Span, inCSyntax bool) *Type {
	m := s.module
	if isBuiltinName(name) || m.library {
		return nil
	}
	a := report.Assumption{Key: TypeKey + name}
	home := m.Name
	switch from := m.openEnded; {
	case from != nil && from.Path != "":
		return s.assumeType(&Symbol{Path: JoinPath(from.Path, name)}, at)
	case from != nil && (inCSyntax || !m.bindsAnywhere(name)):
		a.Text = "`" + name + "` may come from `" + from.Name + "`, which is not here."
	case m.Project.Fragment && !m.bindsAnywhere(name) && (inCSyntax || looksLikeClass(name) && !m.starImported):
		a.Text = "`" + name + "` is not defined in this text."
		if looksLikeClass(name) && isIdentifier(name) && s.file == m.build.mainFile && m.build.assumed[a.Key] == nil {
			header := "cdef class " + name + ":"
			if s.file.Python {
				header = "@cython.cclass\nclass " + name + ":"
			}
			a.Action, a.Edits = "Define it", []report.Edit{insertLines(s.file, firstDefinition(s.file), header+"\n    pass\n\n")}
		}
	default:
		return nil
	}
	a.Place = s.loc(at).Place()
	return s.standIn(a, home, name)
}

func (s *scope) standIn(question report.Assumption, home, name string) *Type {
	question.Choices, question.Chosen = typeChoices, "unknown"
	if looksLikeClass(name) {
		question.Chosen = "class"
	}
	a := s.module.Assume(question)
	if a.standIn != nil {
		return a.standIn
	}
	t := &Type{Kind: Unknown, Name: name}
	switch a.Chosen {
	case "class":
		t.Kind = Extension
		t.Class = &Class{Name: name, Loc: Loc{s.file, syntax.Span{Start: a.Place.Start, End: a.Place.End}}, Module: s.module, Home: home, Type: t, Opaque: true}
	case "int", "double":
		t = typedefOf(name, BasicType(a.Chosen), false)
	case "python":
		t.Kind = Object
	}
	t.Assumed, a.standIn = a, t
	return t
}
