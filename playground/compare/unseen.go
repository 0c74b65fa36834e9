package compare

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// This file reports the edits whose effect no call has shown. Calls are samples:
// they can prove that something broke, never that an edited body is harmless.

func (c *comparer) noteUnseen(t *target) {
	if c.settled[t.name] {
		return
	}
	is := t.funcs[newer]
	what := editTo(t.funcs)
	if what == "" && is.Node != nil && is.Node.Body == nil && is.BodyDirectives.AnnotationTyping != t.funcs[older].BodyDirectives.AnnotationTyping {
		what = "`annotation_typing` changed for a body that is not shown, and with it the types of its locals."
	}
	if what == "" && t.stopped != nil && !c.everything {
		what = retypedParam(t.funcs)
	}
	if what == "" && (!c.everything || t.stopped != nil) {
		if name := retyped(t.funcs); name != "" {
			what = "Cython types " + name + " differently now."
		}
	}
	if what == "" && !c.everything && !sameSemantics(t.funcs[older].BodyDirectives, is.BodyDirectives) &&
		sameSemantics(c.modules[older].Directives, c.modules[newer].Directives) {
		what = "It is compiled under other directives."
	}
	switch {
	case what == "":
		return
	case is.Dormant || t.funcs[older].Dormant:
		what += " It is in an arm that is not compiled here: " + quoted(is.Condition) + "."
	case !callable(is):
		what += " Python code cannot call it directly, so it was tried only through its callers."
	case t.stopped != nil && t.stopped.results[newer].Message != "":
		stop := t.stopped.results[newer]
		what += " Following stops" + lineSuffix(stop.Loc) + ". " + stop.Message
	case t.tried == 0:
		what += " No call to it could be written."
	default:
		what += " No call that was tried broke, but other values may take another path."
	}
	c.report(t, is.Loc, what, nil, nil)
}

// editTo says what was edited in a function, beyond what its trials cover in full, or returns "".
func editTo(pair [2]*resolve.Func) string {
	was, is := pair[older], pair[newer]
	for _, p := range arguments(is) {
		old := was.Param(p.Name)
		if old != nil && old.Default != nil && p.Default != nil && !sameCode(stretchOf(old.Loc.File, old.Default), stretchOf(p.Loc.File, p.Default)) {
			return "The default of " + quoted(p.Name) + " changed."
		}
	}
	switch {
	case was.Node == nil && is.Node == nil:
		return ""
	case was.Node == nil || is.Node == nil || !sameCode(bodyOf(was), bodyOf(is)):
		return "The body changed."
	case was.Node.Async != is.Node.Async || !slices.Equal(decoratorsOf(was.Loc.File, was.Node.Decorators), decoratorsOf(is.Loc.File, is.Node.Decorators)):
		return "Its decorators changed."
	case !callable(is) && (!sameCode(headerOf(was), headerOf(is)) || !sameMeaning(pair) && was.Module.Release == is.Module.Release):
		return "Its signature changed."
	case !sameCode(stretch{was.Loc.File, was.Node, was.Node.Exception.Span}, stretch{is.Loc.File, is.Node, is.Node.Exception.Span}):
		return "Its exception clause changed."
	}
	return ""
}

// retypedParam names a parameter that the body now computes with in C rather than Python, or the reverse.
func retypedParam(pair [2]*resolve.Func) string {
	for _, p := range arguments(pair[newer]) {
		if old := pair[older].Param(p.Name); old != nil && old.Type.IsPython() != p.Type.IsPython() {
			return quoted(p.Name) + " changed between a C type and a Python object, so the body computes with it differently."
		}
	}
	return ""
}

func stretchOf(file *syntax.File, n syntax.Node) stretch { return stretch{file, n, n.Range()} }

func headerOf(f *resolve.Func) stretch { return stretch{f.Loc.File, f.Node, f.Node.Header} }

func bodyOf(f *resolve.Func) stretch {
	return stretch{f.Loc.File, f.Node, syntax.Span{Start: f.Node.Header.End, End: f.Node.End}}
}

// decoratorsOf leaves out those whose whole effect shows in the resolved types.
func decoratorsOf(file *syntax.File, decorators []syntax.Decorator) (list []string) {
	for _, d := range decorators {
		text := stretchOf(file, d.X).essence()
		name, _, _ := strings.Cut(text, "(")
		switch name[strings.LastIndexByte(name, '.')+1:] {
		case "annotation_typing", "allow_none_for_extension_args", "always_allow_keywords", "locals", "staticmethod", "classmethod":
		default:
			list = append(list, text)
		}
	}
	return list
}

// noteFindings reports each new error that no trial has shown.
func (c *comparer) noteFindings(errors []report.Finding) {
	for _, finding := range errors {
		if c.settled[finding.Callable] {
			continue
		}
		change := report.Change{Tone: report.ToneUnknown, Callable: finding.Callable, Place: finding.Place, Text: finding.Message}
		if finding.Example != nil {
			call := finding.Example.Call
			f := c.modules[newer].Func(finding.Callable)
			tried := c.try([2]string{call, call}, f)
			if tried.verdict == broke {
				c.add(change, tried)
			}
			if tried.verdict == broke || fails(tried.results[older]) {
				continue
			}
		}
		change.Text = "It has a new error, which no call could show on both sides. " + change.Text
		c.add(change, nil)
	}
}

// noteOtherEdits covers what is not one of the module's own functions.
func (c *comparer) noteOtherEdits() {
	m := c.modules[newer]
	note := func(name string, at resolve.Loc, text string) {
		if !c.settled[name] {
			c.settled[name] = true
			c.add(report.Change{Tone: report.ToneUnknown, Callable: name, Place: placeOf(at), Text: text}, nil)
		}
	}
	if !maps.Equal(otherDirectives(c.modules[older]), otherDirectives(m)) {
		note(m.File.Name, resolve.Loc{}, "The module is compiled under other directives, which can change any body.")
	}
	for _, was := range c.modules[older].Symbols {
		if is := m.Lookup(was.Name); is != nil && was.Path != is.Path && was.Kind != resolve.SymVariable && c.usedInBodies(was.Name) {
			note(was.Name, is.Loc, "It comes from another place now, so the code that uses it may behave differently.")
		}
	}
	for _, edit := range c.reach.edits {
		p, at := edit[older], resolve.Loc{}
		if edit[newer] != nil {
			p, at = edit[newer], resolve.Loc{File: edit[newer].file, Span: edit[newer].span}
		}
		if text := c.unseenEdit(edit, p); text != "" {
			note(p.name(), at, text)
		}
	}
}

// usedInBodies reports whether a function's body mentions the name. One that
// only annotations mention has its whole effect in the resolved types.
func (c *comparer) usedInBodies(name string) bool {
	return slices.ContainsFunc(c.reach.users[name], func(p *piece) bool {
		f, ok := p.stmt.(*syntax.FuncDef)
		return ok && slices.ContainsFunc(f.Body, func(s syntax.Stmt) bool { return slices.Contains(mentionsIn(nil, s), name) })
	})
}

func (c *comparer) unseenEdit(edit [2]*piece, p *piece) string {
	own := path.Ext(p.file.Name) == ".pxi" || slices.ContainsFunc(c.modules[:], func(m *resolve.Module) bool { return p.file == m.File || p.file == m.Pxd })
	modified := edit[older] != nil && edit[newer] != nil
	used := slices.ContainsFunc(p.binds, c.usedInBodies)
	if onlyImports(p.stmt) {
		return ""
	}
	if !own {
		if modified && used {
			return "It changed in " + quoted(p.file.Name) + ", and was tried only through this module's calls."
		}
		return ""
	}
	switch s := p.stmt.(type) {
	case *syntax.FuncDef:
		if modified && s.Body == nil && s.Kind != syntax.Def && (used || s.Visibility != syntax.Extern && s.Kind == syntax.Cdef) {
			return "Its C declaration changed, which matters to the Cython code that calls it."
		}
		return ""
	case *syntax.ClassDef:
		if was, ok := edit[older].class(); ok && modified && (!slices.Equal(decoratorsOf(edit[older].file, was.Decorators), decoratorsOf(p.file, s.Decorators)) ||
			!sameCode(stretch{edit[older].file, was, was.Header}, stretch{p.file, s, s.Header})) {
			return "Its bases or decorators changed, so it may behave differently in ways that no call here shows."
		}
		return ""
	case *syntax.Property, *syntax.ExternBlock, *syntax.Include:
		return ""
	case *syntax.AnnAssign, *syntax.VarDecl:
		if class, ok := p.owner.class(); ok && c.settled[class.Name.Text+".__init__"] {
			return ""
		}
	}
	switch {
	case len(p.binds) == 0:
		return "Code that runs when the module is imported changed."
	case modified && (used || !isDeclaration(p.stmt)):
		return "Its definition changed, and no call that was tried shows the effect."
	}
	return ""
}

// isDeclaration reports whether a statement does nothing unless some body uses it.
func isDeclaration(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.VarDecl, *syntax.TypeDef, *syntax.FusedDef, *syntax.StructDef, *syntax.TypeAlias, *syntax.Define:
		return true
	case *syntax.AnnAssign:
		return s.Value == nil
	}
	return false
}

func onlyImports(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.Import, *syntax.FromImport:
		return true
	case *syntax.If:
		return len(s.Clauses) == 1 && s.Else == nil && !slices.ContainsFunc(s.Clauses[0].Body, func(inner syntax.Stmt) bool { return !onlyImports(inner) })
	}
	return false
}

func (p *piece) class() (*syntax.ClassDef, bool) {
	if p == nil {
		return nil, false
	}
	class, ok := p.stmt.(*syntax.ClassDef)
	return class, ok
}

func (p *piece) name() string {
	if len(p.binds) == 0 {
		return p.file.Name
	}
	if class, ok := p.owner.class(); ok {
		return class.Name.Text + "." + p.binds[0]
	}
	return p.binds[0]
}

// otherDirectives are those of the build and of the file's header, modelled or
// not, less the ones whose whole effect shows in the resolved types.
func otherDirectives(m *resolve.Module) map[string]string {
	directives := map[string]string{}
	maps.Copy(directives, m.Settings.Directives)
	for _, comment := range m.File.Comments {
		if len(m.File.Body) > 0 && comment.Start > m.File.Body[0].Range().Start {
			break
		}
		if list, ok := strings.CutPrefix(strings.Join(strings.Fields(m.File.Text(comment)), ""), "#cython:"); ok {
			for setting := range strings.SplitSeq(list, ",") {
				name, value, _ := strings.Cut(setting, "=")
				directives[name] = value
			}
		}
	}
	for _, name := range [...]string{"annotation_typing", "allow_none_for_extension_args", "always_allow_keywords", "embedsignature", ""} {
		delete(directives, name)
	}
	return directives
}

func lineSuffix(loc resolve.Loc) string {
	if loc.File == nil {
		return ""
	}
	return " at line " + strconv.Itoa(loc.File.Line(loc.Span.Start))
}
