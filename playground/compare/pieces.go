package compare

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"pyxlens/playground/syntax"
)

// A piece is a statement outside any function. A class, an old-style property
// or an extern block is a piece for its header, and each statement in it is one too.
type piece struct {
	file  *syntax.File
	stmt  syntax.Stmt
	span  syntax.Span
	owner *piece
	// binds are the names that it defines.
	binds []string
}

func piecesOf(file *syntax.File) []*piece {
	var pieces []*piece
	var add func(body []syntax.Stmt, owner *piece)
	add = func(body []syntax.Stmt, owner *piece) {
		for _, stmt := range body {
			if isInert(stmt) {
				continue
			}
			p := &piece{file: file, stmt: stmt, span: stmt.Range(), owner: owner, binds: boundBy(stmt)}
			pieces = append(pieces, p)
			if members := membersOf(stmt); len(members) > 0 {
				p.span.End = headerEnd(file, stmt, members[0])
				add(members, p)
			}
		}
	}
	add(file.Body, nil)
	return pieces
}

// isInert reports whether a statement does nothing, as a docstring.
func isInert(stmt syntax.Stmt) bool {
	_, pass := stmt.(*syntax.Pass)
	return pass || syntax.Docstring([]syntax.Stmt{stmt}) != nil
}

func membersOf(stmt syntax.Stmt) []syntax.Stmt {
	switch s := stmt.(type) {
	case *syntax.ClassDef:
		return s.Body
	case *syntax.Property:
		return s.Body
	case *syntax.ExternBlock:
		return s.Body
	}
	return nil
}

func headerEnd(file *syntax.File, stmt, first syntax.Stmt) int32 {
	if class, ok := stmt.(*syntax.ClassDef); ok {
		return class.Header.End
	}
	return min(first.Range().Start, file.LineSpan(file.Line(stmt.Range().Start)).End)
}

func boundBy(stmt syntax.Stmt) (names []string) {
	aliases := func(list []syntax.Alias) {
		for _, alias := range list {
			name, _, _ := strings.Cut(alias.Name.Text, ".")
			if alias.As.Text != "" {
				name = alias.As.Text
			}
			names = append(names, name)
		}
	}
	targets := func(list ...syntax.Expr) {
		for _, target := range list {
			names = append(names, mentionsIn(nil, target)...)
		}
	}
	syntax.Inspect(stmt, func(n syntax.Node) bool {
		switch s := n.(type) {
		case *syntax.If, *syntax.Try, *syntax.With, *syntax.For, *syntax.While:
			return true
		case *syntax.FuncDef:
			names = append(names, s.Name.Text)
		case *syntax.ClassDef:
			names = append(names, s.Name.Text)
		case *syntax.Property:
			names = append(names, s.Name.Text)
		case *syntax.TypeDef:
			names = append(names, s.Name.Text)
		case *syntax.FusedDef:
			names = append(names, s.Name.Text)
		case *syntax.StructDef:
			names = append(names, s.Name.Text)
		case *syntax.Define:
			names = append(names, s.Name.Text)
		case *syntax.TypeAlias:
			names = append(names, s.Name.Text)
		case *syntax.EnumDef:
			names = append(names, s.Name.Text)
			for _, member := range s.Members {
				names = append(names, member.Name.Text)
			}
		case *syntax.VarDecl:
			for _, v := range s.Vars {
				names = append(names, v.Name.Text)
			}
		case *syntax.Import:
			aliases(s.Names)
		case *syntax.FromImport:
			aliases(s.Names)
		case *syntax.Assign:
			targets(s.Targets...)
		case *syntax.AnnAssign:
			targets(s.Target)
		case *syntax.AugAssign:
			targets(s.Target)
		}
		return false
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// mentions lists the names that the piece uses, with repeats. A name after a dot
// counts, since it may be any class's member.
func (p *piece) mentions() []string {
	switch s := p.stmt.(type) {
	case *syntax.ClassDef, *syntax.Property, *syntax.ExternBlock, *syntax.FromImport:
		return words(p.file.Text(p.span))
	default:
		return mentionsIn(p.file, s)
	}
}

func mentionsIn(file *syntax.File, root syntax.Node) (names []string) {
	// An annotation may hold names inside quotes.
	annotation := func(e syntax.Expr) {
		if e != nil && file != nil {
			names = append(names, words(file.Text(e.Range()))...)
		}
	}
	syntax.Inspect(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			names = append(names, n.Text)
		case *syntax.Attribute:
			names = append(names, n.Name.Text)
		case *syntax.CType:
			names = append(names, words(n.Name)...)
		case *syntax.Param:
			annotation(n.Annotation)
		case *syntax.AnnAssign:
			annotation(n.Annotation)
		case *syntax.FuncDef:
			annotation(n.Returns)
		}
		return true
	})
	return names
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordPart(r) })
}

func isWordPart(r rune) bool {
	return r == '_' || r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isDunder(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// A stretch is some source, with the statement that it lies in.
type stretch struct {
	file *syntax.File
	root syntax.Node
	span syntax.Span
}

func (s stretch) text() string {
	if s.span.Empty() {
		return ""
	}
	return s.file.Text(s.span)
}

// sameCode reports whether two stretches differ at most in layout, comments and docstrings.
func sameCode(a, b stretch) bool { return a.text() == b.text() || a.essence() == b.essence() }

// essence is the stretch's tokens, with a mark where each statement starts and ends.
func (s stretch) essence() string {
	if s.span.Empty() {
		return ""
	}
	type insert struct {
		syntax.Span
		text string
	}
	var inserts []insert
	syntax.Inspect(s.root, func(n syntax.Node) bool {
		span := n.Range()
		if !s.span.Contains(span) {
			return span.Start < s.span.End && s.span.Start < span.End
		}
		switch n := n.(type) {
		case *syntax.String:
			inserts = append(inserts, insert{span, strings.ReplaceAll(s.file.Text(span), "\r\n", "\n")})
			return false
		case syntax.Stmt:
			if isInert(n) {
				inserts = append(inserts, insert{span, ""})
				return false
			}
			inserts = append(inserts, insert{syntax.Span{Start: span.Start, End: span.Start}, "{"})
			inserts = append(inserts, insert{syntax.Span{Start: span.End, End: span.End}, "}"})
		}
		return true
	})
	comments := s.file.Comments
	for i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= s.span.Start }); i < len(comments) && comments[i].Start < s.span.End; i++ {
		inserts = append(inserts, insert{comments[i], ""})
	}

	var out strings.Builder
	at := s.span.Start
	for _, i := range ordered(len(inserts), func(i, j int) int { return int(inserts[i].Start - inserts[j].Start) }) {
		if in := inserts[i]; in.Start >= at {
			writeTight(&out, s.file.Source[at:in.Start])
			out.WriteString(in.text)
			at = min(in.End, s.span.End)
		}
	}
	writeTight(&out, s.file.Source[at:s.span.End])
	return out.String()
}

// writeTight writes code with white space only where it parts two words.
func writeTight(out *strings.Builder, code string) {
	afterWord, spaced := false, false
	for _, r := range code {
		if r == '\\' || unicode.IsSpace(r) {
			spaced = true
			continue
		}
		if spaced && afterWord && isWordPart(r) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		afterWord, spaced = isWordPart(r), false
	}
}
