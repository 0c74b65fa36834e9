package compare

import (
	"errors"
	"path"
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
	"pyxlens/playground/syntax"
)

// roomyExcerpt is about as much source as makes a link of under 2,000 characters.
const roomyExcerpt = 2800

// A breadth says how much of what a finding's code mentions is kept.
type breadth uint8

const (
	// openings is declarations, with each function cut off after the last statement that the finding involves.
	openings breadth = iota
	// declarations keeps types, imports and constants, and only the functions that the finding involves.
	declarations
	// callees also keeps the functions that those call by name, and the constructors of their classes.
	callees
	// closure keeps all that anything kept mentions.
	closure
)

// Excerpt cuts the workspace down to what one of its findings needs: the first,
// if none has that ID. If no cut keeps the verdict, the files stay whole.
func Excerpt(w report.Workspace, id string, open Opener) (*report.Excerpt, error) {
	m, err := open(w)
	if err != nil {
		return nil, err
	}
	result := check(m, w)
	if len(result.Findings) == 0 {
		return nil, errors.New("there is no finding to share")
	}
	finding := result.Findings[max(0, slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.ID == id }))]
	excerpt := &report.Excerpt{Files: w.Files, Finding: finding.ID}
	if finding.Example != nil {
		excerpt.Calls = []string{finding.Example.Call}
	}
	want := verdictOn(result, finding.ID)
	cuts := [][]report.File{cut(m, finding, closure), cut(m, finding, callees), cut(m, finding, declarations), cut(m, finding, openings)}
	// The fullest cut that fits comes first, then those that do not, the smallest first.
	slices.SortStableFunc(cuts, func(a, b []report.File) int { return max(size(a), roomyExcerpt) - max(size(b), roomyExcerpt) })
	for _, files := range cuts {
		smaller := w
		smaller.Files, smaller.Main = files, m.File.Name
		other, err := open(smaller)
		if err == nil && len(other.SyntaxErrors()) <= len(m.SyntaxErrors()) && len(other.Errors) <= len(m.Errors) &&
			verdictOn(check(other, smaller), finding.ID) == want {
			excerpt.Files = files
			break
		}
	}
	return excerpt, nil
}

func check(m *resolve.Module, w report.Workspace) *rules.Result {
	opts := optionsOf(w)
	opts.Existing = m.Project.File(strings.TrimSuffix(m.File.Name, path.Ext(m.File.Name)) + ".pyi")
	return rules.Check(m, opts)
}

func size(files []report.File) (total int) {
	for _, file := range files {
		total += len(file.Text)
	}
	return total
}

// verdictOn is all that a finding says, apart from line numbers, or "" if there is no such finding.
func verdictOn(result *rules.Result, id string) string {
	at := slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.ID == id })
	if at < 0 {
		return ""
	}
	finding := result.Findings[at]
	parts := append([]string{string(finding.Severity), finding.Title, finding.Message}, finding.Assumes...)
	if call := finding.Example; call != nil {
		parts = append(parts, call.Call, string(call.Outcome), call.Exception, call.Message, call.Value)
	}
	if fixes := result.Fixes(id); len(fixes) > 0 {
		parts = append(parts, fixes[0].Title)
	}
	pieces := strings.Split(strings.Join(parts, "\n"), "line ")
	for i := range pieces {
		pieces[i] = strings.TrimLeft(pieces[i], "0123456789")
	}
	return strings.Join(pieces, "line ")
}

// A cutter gathers the pieces to keep.
type cutter struct {
	breadth breadth
	binders map[string][]*piece
	members map[*piece][]*piece
	kept    map[*piece]bool
	// wanted holds each name that kept code mentions.
	wanted map[string]bool
	queue  []*piece
	// near holds the pieces that the finding itself involves.
	near map[*piece]bool
}

func cut(m *resolve.Module, finding report.Finding, b breadth) []report.File {
	c := &cutter{
		breadth: b, binders: map[string][]*piece{}, members: map[*piece][]*piece{},
		kept: map[*piece]bool{}, wanted: map[string]bool{}, near: map[*piece]bool{},
	}
	places := []report.Place{finding.Place}
	for _, note := range finding.Related {
		places = append(places, note.Place)
	}
	var mentioned []string
	if finding.Example != nil {
		mentioned = words(finding.Example.Call)
		for _, step := range finding.Example.Steps {
			places = append(places, step.Place)
		}
	}
	files := m.Project.Files()
	pieces := make([][]*piece, len(files))
	for i, file := range files {
		pieces[i] = piecesOf(file)
		for _, p := range pieces[i] {
			c.index(p, places)
		}
	}
	for _, name := range mentioned {
		c.want(name, true)
	}
	c.run()

	var out []report.File
	for i, file := range files {
		if text := c.render(file, pieces[i]); text != "" || file == m.File {
			out = append(out, report.File{Name: file.Name, Text: text})
		}
	}
	// An include with nothing left in it goes, and so does its statement.
	for i := range out {
		out[i].Text = withoutIncludes(out[i].Text, out)
	}
	return out
}

func (c *cutter) index(p *piece, places []report.Place) {
	c.members[p.owner] = append(c.members[p.owner], p)
	for _, name := range p.binds {
		c.binders[name] = append(c.binders[name], p)
	}
	_, include := p.stmt.(*syntax.Include)
	from, ok := p.stmt.(*syntax.FromImport)
	if include || ok && (from.Module.Text == "__future__" || slices.Contains(p.binds, "*")) {
		c.queue = append(c.queue, p)
	}
	last := int32(-1)
	for _, at := range places {
		if at.File == p.file.Name && p.span.Start <= at.Start && at.Start < p.span.End {
			last = max(last, at.Start)
		}
	}
	if last < 0 {
		return
	}
	c.near[p] = true
	c.queue = append(c.queue, p)
	if f, ok := p.stmt.(*syntax.FuncDef); ok && c.breadth == openings {
		if end := slices.IndexFunc(f.Body, func(s syntax.Stmt) bool { return s.Range().End > last && !isInert(s) }); end >= 0 {
			short := *f
			short.Body, short.End = f.Body[:end+1], f.Body[end].Range().End
			p.stmt, p.span = &short, short.Span
		}
	}
}

// want keeps what defines a name. Functions are kept only if the name may call them.
func (c *cutter) want(name string, calls bool) {
	if already, known := c.wanted[name]; known && (already || !calls) {
		return
	}
	c.wanted[name] = calls
	for _, p := range c.binders[name] {
		if c.fits(p) {
			c.queue = append(c.queue, p)
		}
	}
}

// fits reports whether a piece is wanted, and its class is kept.
func (c *cutter) fits(p *piece) bool {
	class, inClass := p.owner.class()
	if inClass && !c.kept[p.owner] {
		return false
	}
	_, isFunc := p.stmt.(*syntax.FuncDef)
	_, isField := p.stmt.(*syntax.AnnAssign)
	if inClass && isField {
		return true
	}
	return slices.ContainsFunc(p.binds, func(name string) bool {
		if inClass && (name == "__init__" || name == "__cinit__" || name == "__post_init__") {
			return c.wanted[class.Name.Text]
		}
		calls, known := c.wanted[name]
		return known && (calls || !isFunc) && !isDunder(name)
	})
}

func (c *cutter) run() {
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		p := c.queue[0]
		if c.kept[p] {
			continue
		}
		c.kept[p] = true
		if p.owner != nil {
			c.queue = append(c.queue, p.owner)
		}
		_, isProperty := p.stmt.(*syntax.Property)
		for _, member := range c.members[p] {
			if isProperty || c.fits(member) {
				c.queue = append(c.queue, member)
			}
		}
		if _, isImport := p.stmt.(*syntax.FromImport); isImport {
			continue // Only its wanted names are kept, and they are known.
		}
		// A .pxd and its .pyx must agree on what they define.
		for _, name := range p.binds {
			for _, twin := range c.binders[name] {
				if twin.file != p.file && twin.name() == p.name() || twin.owner == p.owner && twin.owner != nil {
					c.queue = append(c.queue, twin)
				}
			}
		}
		for _, name := range p.mentions() {
			if _, isClass := p.class(); !isClass || !slices.Contains(p.binds, name) {
				c.want(name, c.breadth == closure || c.breadth == callees && c.near[p])
			}
		}
	}
}

// render writes a file's kept pieces. Short of the closure, comment lines and docstrings go too.
func (c *cutter) render(file *syntax.File, pieces []*piece) string {
	var lines []string
	last := 0
	write := func(first, end int) {
		for n := max(first, last+1); n <= end; n++ {
			if text := file.Text(file.LineSpan(n)); c.breadth == closure || !isBlank(text) || strings.Contains(text, "cython:") {
				lines = append(lines, text)
			}
			last = n
		}
	}
	if !slices.ContainsFunc(pieces, func(p *piece) bool { return c.kept[p] }) {
		return ""
	}
	for _, comment := range file.Comments {
		if comment.Start < file.Body[0].Range().Start && strings.Contains(file.Text(comment), "cython:") {
			write(file.Line(comment.Start), file.Line(comment.Start))
		}
	}
	for _, p := range pieces {
		if !c.kept[p] {
			continue
		}
		first, end := file.Line(p.span.Start), file.Line(p.span.End)
		f, isFunc := p.stmt.(*syntax.FuncDef)
		members := membersOf(p.stmt)
		if len(lines) > 0 && (isFunc && f.Body != nil || len(members) > 0) && !strings.HasSuffix(lines[len(lines)-1], ":") {
			lines = append(lines, "")
		}
		if opener := blockOpener(p, first); opener > 0 {
			write(opener, opener)
		}
		if from, ok := p.stmt.(*syntax.FromImport); ok && len(from.Names) > 1 && from.Module.Text != "__future__" {
			lines, last = append(lines, c.trimmedImport(p, from)), end
			continue
		}
		if isFunc && len(f.Body) > 1 && syntax.Docstring(f.Body) != nil && !c.documents(p) {
			if doc := f.Body[0].Range(); file.Line(f.Header.End) < file.Line(doc.Start) && file.Line(doc.End) < file.Line(f.Body[1].Range().Start) {
				write(first, file.Line(doc.Start)-1)
				first = file.Line(f.Body[1].Range().Start)
			}
		}
		write(first, end)
		if len(members) > 0 && file.Line(members[0].Range().Start) > end && !slices.ContainsFunc(c.members[p], func(member *piece) bool { return c.kept[member] }) {
			lines = append(lines, leadOf(file, file.Line(members[0].Range().Start))+"pass")
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// documents reports whether the finding may be about the function's docstring.
func (c *cutter) documents(p *piece) bool { return c.near[p] && c.breadth == closure }

// blockOpener is the line of the "cdef:" that a declaration stands under, or 0.
func blockOpener(p *piece, line int) int {
	if decl, ok := p.stmt.(*syntax.VarDecl); !ok || !decl.InBlock {
		return 0
	}
	own := len(leadOf(p.file, line))
	for line--; line > 0; line-- {
		if !isBlank(p.file.Text(p.file.LineSpan(line))) && len(leadOf(p.file, line)) < own {
			return line
		}
	}
	return 0
}

func leadOf(file *syntax.File, line int) string {
	text := file.Text(file.LineSpan(line))
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

func (c *cutter) trimmedImport(p *piece, from *syntax.FromImport) string {
	var names []string
	for i, alias := range from.Names {
		if _, wanted := c.wanted[p.binds[i]]; wanted || c.near[p] {
			names = append(names, p.file.Text(alias.Span))
		}
	}
	start := strings.TrimRight(p.file.Source[from.Start:from.Names[0].Start], "(\\ \t\r\n")
	start, _, _ = strings.Cut(start, "(")
	return leadOf(p.file, p.file.Line(from.Start)) + strings.TrimSpace(start) + " " + strings.Join(names, ", ")
}

func withoutIncludes(text string, files []report.File) string {
	return strings.Join(slices.DeleteFunc(strings.SplitAfter(text, "\n"), func(line string) bool {
		if !strings.HasPrefix(line, "include ") {
			return false
		}
		include, ok := parseOne(line).(*syntax.Include)
		return ok && !slices.ContainsFunc(files, func(f report.File) bool { return path.Base(f.Name) == path.Base(include.Path) })
	}), "")
}
