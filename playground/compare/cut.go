package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A breadth says how much of what a finding's code mentions is kept.
type breadth uint8

const (
	// openings is declarations, with each function cut off after the last statement that the finding involves.
	openings breadth = iota
	// declarations keeps types, imports, constants and C signatures, and only the bodies that the finding involves.
	declarations
	// callees also keeps the functions that those call by name, and the constructors of their classes.
	callees
	// closure keeps all that anything kept mentions.
	closure
)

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
	// lastPlace is the offset of the last thing that it involves in each.
	lastPlace map[*piece]int32
	// shortened holds the indentation of each function body that is cut off.
	shortened map[*piece]string
}

func cut(m *resolve.Module, finding report.Finding, b breadth) []report.File {
	c := &cutter{
		breadth: b, binders: map[string][]*piece{}, members: map[*piece][]*piece{},
		kept: map[*piece]bool{}, wanted: map[string]bool{}, near: map[*piece]bool{},
		lastPlace: map[*piece]int32{}, shortened: map[*piece]string{},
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
	for _, list := range pieces {
		for _, p := range list {
			c.shorten(p)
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
	if last >= 0 {
		c.near[p], c.lastPlace[p] = true, last
		c.queue = append(c.queue, p)
	}
}

// shorten cuts off what the breadth does not keep of a function's body.
func (c *cutter) shorten(p *piece) {
	f, ok := p.stmt.(*syntax.FuncDef)
	if !ok || len(f.Body) == 0 || p.file.Line(f.Header.End) == p.file.Line(f.Body[0].Range().Start) {
		return
	}
	short := *f
	switch {
	case c.near[p] && c.breadth == openings:
		end := len(f.Body) - 1
		for end > 0 && f.Body[end].Range().Start > c.lastPlace[p] && !c.leadsOn(p, f.Body[end]) {
			end--
		}
		if end == len(f.Body)-1 {
			return
		}
		short.Body, short.End = f.Body[:end+1], f.Body[end].Range().End
	case !c.near[p] && c.breadth <= declarations && f.Kind != syntax.Def:
		short.Body, short.End = f.Body[:0], f.Header.End
	default:
		return
	}
	p.stmt, p.span = &short, short.Span
	line := p.file.Line(f.Body[0].Range().Start)
	c.shortened[p] = leadOf(p.file, cmp.Or(blockOpener(p.file, f.Body[0]), line))
}

// leadsOn reports whether a statement mentions another function that the finding involves.
func (c *cutter) leadsOn(p *piece, stmt syntax.Stmt) bool {
	for _, name := range mentionsIn(nil, stmt) {
		for _, other := range c.binders[name] {
			if _, isFunc := other.stmt.(*syntax.FuncDef); isFunc && other != p && c.near[other] {
				return true
			}
		}
	}
	return false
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
	f, isFunc := p.stmt.(*syntax.FuncDef)
	// What a C function's name means depends on its signature, called or not.
	isFunc = isFunc && (f.Kind == syntax.Def || c.breadth > declarations)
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
		if opener := blockOpener(file, p.stmt); opener > 0 {
			write(opener, opener)
		}
		if from, ok := p.stmt.(*syntax.FromImport); ok && len(from.Names) > 1 && from.Module.Text != "__future__" {
			lines, last = append(lines, c.trimmedImport(p, from)), end
			continue
		}
		if isFunc && len(f.Body) > 1 && syntax.Docstring(f.Body) != nil && !c.documents(p) {
			if doc := f.Body[0].Range(); file.Line(f.Header.End) < file.Line(doc.Start) && file.Line(doc.End) < file.Line(f.Body[1].Range().Start) {
				write(first, file.Line(doc.Start)-1)
				first = file.Line(doc.End) + 1
			}
		}
		write(first, end)
		if indent, short := c.shortened[p]; short {
			lines = append(lines, indent+"raise NotImplementedError  # The rest is left out.")
		}
		if len(members) > 0 && file.Line(members[0].Range().Start) > end && !slices.ContainsFunc(c.members[p], func(member *piece) bool { return c.kept[member] }) {
			lines = append(lines, leadOf(file, file.Line(members[0].Range().Start))+"pass")
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// documents reports whether the finding may be about the function's docstring.
func (c *cutter) documents(p *piece) bool { return c.near[p] && c.breadth == closure }

// blockOpener is the line of the "cdef:" that a declaration stands under, or 0.
func blockOpener(file *syntax.File, stmt syntax.Stmt) int {
	if decl, ok := stmt.(*syntax.VarDecl); !ok || !decl.InBlock {
		return 0
	}
	line := file.Line(stmt.Range().Start)
	own := len(leadOf(file, line))
	for line--; line > 0; line-- {
		if !isBlank(file.Text(file.LineSpan(line))) && len(leadOf(file, line)) < own {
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
