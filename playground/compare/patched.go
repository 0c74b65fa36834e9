package compare

import (
	"errors"
	"path"
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

// patched is a workspace with a diff laid over it.
type patched struct {
	given report.Workspace
	// texts holds both sides of each file that the diff touches, and partial those that come from hunks alone.
	texts   map[string][2]report.File
	partial map[string]bool
	order   []string

	notes      []report.Change
	unresolved []report.Assumption
}

// Patch compares the two sides of a unified diff. The workspace gives the
// settings, and any whole files that the user has added.
func Patch(diff string, w report.Workspace, open Opener) (*report.Comparison, error) {
	files := parseUnified(diff)
	if len(files) == 0 {
		return nil, errors.New("this is not a unified diff: it has no line that starts with + or -")
	}
	p := &patched{given: w, texts: map[string][2]report.File{}, partial: map[string]bool{}}
	for _, file := range files {
		p.read(file)
	}
	var subjects []subject
	for _, main := range p.modules() {
		s, err := p.subject(main, open)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, s)
	}
	if len(subjects) == 0 && len(p.notes) == 0 {
		return nil, errors.New("the diff changes no Cython file")
	}
	out := summarise(subjects, p.notes, p.unresolved, optionsOf(w))
	for i := range out.Changes {
		p.dropForeignPlaces(&out.Changes[i])
	}
	out.SourceDiff = linesOf(files)
	return out, nil
}

func optionsOf(w report.Workspace) rules.Options {
	return rules.Options{Intent: w.Intent, Helpers: w.Helpers, Stub: w.Stub}
}

func isModule(name string) bool { return path.Ext(name) == ".pyx" || path.Ext(name) == ".py" }

func (p *patched) read(file *filePatch) {
	name := file.name()
	mentionsCython := func(op string) bool {
		return slices.ContainsFunc(file.hunks, func(h hunk) bool {
			return slices.ContainsFunc(h.lines, func(line report.DiffLine) bool {
				text := strings.ToLower(line.Text)
				return strings.Contains(op, line.Op) && (strings.Contains(text, "cython") || strings.Contains(text, "annotation_typing"))
			})
		})
	}
	base := path.Base(name)
	isBuild := base == "setup.py" || strings.HasPrefix(base, "build") && path.Ext(base) == ".py" ||
		base == "meson.build" || base == "CMakeLists.txt" || path.Ext(base) == ".toml" || path.Ext(base) == ".cfg" || strings.HasPrefix(base, "requirements")
	switch ext := path.Ext(name); {
	case isBuild && mentionsCython("+-"):
		p.note(name, "This may change the Cython release or the build's directives. Compare two releases to see what that does.")
	case isBuild:
	case ext == ".pyx" || ext == ".pxd" || ext == ".pxi" || ext == ".py" && (mentionsCython("+- ") || p.givenAs(name) != nil):
		if _, repeated := p.texts[name]; repeated {
			p.note(name, "The diff changes this file more than once. Only the first change was compared.")
		} else if !p.readWhole(file) {
			p.readHunks(file)
		}
	case strings.Contains(base, ".pyx.") || strings.Contains(base, ".pxd.") || strings.Contains(base, ".pxi."):
		p.note(name, "It is a template, and the Cython that it expands to cannot be seen.")
	}
}

// givenAs finds the workspace's file for a path in the diff. Either may lack leading directories.
func (p *patched) givenAs(name string) *report.File {
	for i, file := range p.given.Files {
		if strings.TrimSpace(file.Text) != "" && (strings.HasSuffix("/"+name, "/"+file.Name) || strings.HasSuffix("/"+file.Name, "/"+name)) {
			return &p.given.Files[i]
		}
	}
	return nil
}

// readWhole reports whether both sides of the file can be had in full.
func (p *patched) readWhole(file *filePatch) bool {
	if added, deleted := file.names[older] == "", file.names[newer] == ""; added || deleted {
		var sides [2]report.File
		for v, name := range file.names {
			sides[v].Name = name
			for i := range file.hunks {
				sides[v].Text += strings.TrimPrefix(joined(file.hunks[i].side(version(v))), "\n") + "\n"
			}
		}
		p.put(file.name(), sides)
		return true
	}
	// The user may have pasted the file into a tab with another name.
	candidates := slices.DeleteFunc(slices.Clone(p.given.Files), func(f report.File) bool {
		_, taken := p.texts[f.Name]
		return taken || len(file.hunks) == 0 || !file.unnamed && path.Ext(f.Name) != path.Ext(file.name())
	})
	if named := p.givenAs(file.name()); named != nil {
		candidates = append([]report.File{*named}, candidates...)
	}
	for _, candidate := range candidates {
		if texts, ok := file.fit(candidate.Text); ok && strings.TrimSpace(candidate.Text) != "" {
			p.put(candidate.Name, [2]report.File{{Name: candidate.Name, Text: texts[older]}, {Name: candidate.Name, Text: texts[newer]}})
			p.noteMove(file)
			return true
		}
	}
	return false
}

func (p *patched) noteMove(file *filePatch) {
	if old := file.names[older]; file.renamed && isModule(old) {
		p.note(old, "The module moved to "+quoted(file.name())+". Imports of its old name fail unless something else provides it.")
	}
}

func (p *patched) readHunks(file *filePatch) {
	name := file.name()
	p.noteMove(file)
	if len(file.hunks) == 0 {
		return
	}
	text := "Only some lines of " + quoted(name) + " are shown. The rest is taken to hold no directive, decorator or `.pxd` that bears on them."
	if given := p.givenAs(name); given != nil {
		text += " The " + quoted(given.Name) + " in the editor fits neither side of the diff."
		name = given.Name
	}
	p.needFile(name, text)
	if !isModule(name) {
		p.note(name, "Its declarations changed, and mean nothing apart from the rest of the file.")
		return
	}
	var sides [2]report.File
	for v := range sides {
		s := skeletonOf(file, version(v))
		sides[v] = report.File{Name: name, Text: s.text()}
		for _, place := range s.lost {
			if !slices.ContainsFunc(p.notes, func(c report.Change) bool { return c.Callable == place }) && len(p.notes) < mostNotes {
				p.note(place, "Lines changed here that cannot be read without the code around them.")
			}
		}
	}
	p.put(name, sides)
	p.partial[name] = true
}

// mostNotes bounds the unknowns of one diff: past it, they say nothing new.
const mostNotes = 200

func (p *patched) put(name string, sides [2]report.File) {
	p.texts[name], p.order = sides, append(p.order, name)
}

func (p *patched) note(name, text string) {
	p.notes = append(p.notes, report.Change{Tone: report.ToneUnknown, Callable: name, Text: text})
}

func (p *patched) needFile(name, text string) {
	p.unresolved = append(p.unresolved, report.Assumption{Key: "whole:" + name, Text: text, MissingFile: name, Action: "Add the whole " + quoted(path.Base(name))})
}

// modules names the files to compare: each that the diff touches, and those that a touched .pxd or .pxi may serve.
func (p *patched) modules() (mains []string) {
	add := func(name string) {
		if !slices.Contains(mains, name) {
			mains = append(mains, name)
		}
	}
	for _, name := range p.order {
		if isModule(name) {
			add(name)
			continue
		}
		stem, served := strings.TrimSuffix(name, path.Ext(name)), false
		for _, file := range p.given.Files {
			own := strings.TrimSuffix(file.Name, path.Ext(file.Name)) == stem
			if isModule(file.Name) && strings.TrimSpace(file.Text) != "" && (own || strings.Contains(file.Text, path.Base(stem))) {
				add(file.Name)
				served = true
			}
		}
		if _, touched := p.texts[stem+".pyx"]; !served && !touched {
			p.note(name, "Its declarations changed, and no module that uses them is here.")
			p.needFile(stem+".pyx", "The module that "+quoted(name)+" serves is not shown.")
		}
	}
	return mains
}

func (p *patched) subject(main string, open Opener) (subject, error) {
	s := subject{partial: p.partial[main]}
	var modules [2]*resolve.Module
	for v := range modules {
		w := p.given
		w.Main, w.Files, w.Fragment = main, nil, w.Fragment || s.partial
		// A whole .pxd would clash with the few definitions that the hunks show.
		ownPxd := strings.TrimSuffix(main, path.Ext(main)) + ".pxd"
		keep := func(name string, file report.File) {
			if file.Name != "" && (name == main || !p.partial[name] && (!s.partial || name != ownPxd)) {
				w.Files = append(w.Files, report.File{Name: name, Text: file.Text})
			}
		}
		for _, name := range p.order {
			keep(name, p.texts[name][v])
		}
		for _, file := range p.given.Files {
			if _, touched := p.texts[file.Name]; !touched && strings.TrimSpace(file.Text) != "" {
				keep(file.Name, file)
			}
		}
		if sides, touched := p.texts[main]; touched && sides[v].Name == "" {
			continue
		}
		var err error
		if modules[v], err = open(w); err != nil {
			return s, err
		}
	}
	s.modules = bothSides(modules[older], modules[newer])
	return s, nil
}

// dropForeignPlaces keeps only the places in a text that the editor holds.
func (p *patched) dropForeignPlaces(change *report.Change) {
	drop := func(place *report.Place) {
		sides, touched := p.texts[place.File]
		if given := p.givenAs(place.File); touched && (given == nil || given.Text != sides[newer].Text) {
			*place = report.Place{}
		}
	}
	drop(&change.Place)
	for _, call := range [...]*report.Call{change.Before, change.After} {
		for i := 0; call != nil && i < len(call.Steps); i++ {
			drop(&call.Steps[i].Place)
		}
	}
}

func linesOf(files []*filePatch) (lines []report.DiffLine) {
	for _, file := range files {
		for i, h := range file.hunks {
			gap := report.DiffLine{Op: "@"}
			if i == 0 && !file.unnamed {
				gap.Text = file.name()
			}
			lines = append(append(lines, gap), h.lines...)
		}
	}
	return lines
}
