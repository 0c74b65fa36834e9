package syntax

import "strings"

// postfix = atom ('.' NAME | '(' args ')' | '[' indices ']')*
func (p *parser) postfix() Expr {
	start := p.tok.Start
	x := p.atom()
	for {
		switch p.tok.kind {
		case tDot:
			p.next()
			name := p.ident()
			if p.links++; p.links > maxLinks {
				x = p.chain(x, start)
				continue
			}
			a := take(&p.slabs.attributes)
			a.Span, a.X, a.Name = p.from(start), x, name
			x = a
		case tLParen:
			callee, _ := x.(*Name)
			args := p.args(callee != nil && callee.Text == "sizeof")
			if p.links++; p.links > maxLinks {
				x = p.chain(x, start)
				for _, arg := range args {
					x = p.chain(x, start, arg.Value)
				}
				continue
			}
			c := take(&p.slabs.calls)
			c.Span, c.Func, c.Args = p.from(start), x, args
			x = c
		case tLBracket:
			p.next()
			index := p.indices()
			p.expect(tRBracket, "']'")
			if p.links++; p.links > maxLinks {
				x = p.chain(x, start, index)
				continue
			}
			s := take(&p.slabs.subscripts)
			s.Span, s.X, s.Index = p.from(start), x, index
			x = s
		default:
			return x
		}
	}
}

// args = '(' [arg (',' arg)* [',']] ')'
// arg  = ('*' | '**' | NAME '=') expr | namedExpr [loops]
func (p *parser) args(ofSizeof bool) []Arg {
	var buffer [6]Arg
	args := buffer[:0]
	named := false
	for p.next(); p.tok.kind != tRParen && !p.failed; {
		start := p.tok.Start
		arg := Arg{Star: p.stars()}
		if ofSizeof {
			arg.Value = p.typeOrExpr()
		} else {
			arg.Value = p.namedExpr()
		}
		if name, ok := arg.Value.(*Name); ok && name.Start == start && p.accept(tAssign) {
			arg.Name, arg.Value = Ident{name.Span, name.Text}, p.expr()
		} else if p.atLoop() {
			arg.Value = p.comprehension(Generator, nil, arg.Value, start)
		}
		arg.Span = p.from(start)
		if arg.Name.Text != "" || arg.Star == DoubleStar {
			named = true
		} else if named && arg.Star == NoStar {
			p.failAt(arg.Span, "Non-keyword arg following keyword arg")
		}
		if args = append(args, arg); !p.accept(tComma) {
			break
		}
	}
	p.expect(tRParen, "')'")
	return keep(&p.slabs.args, args)
}

func (p *parser) stars() Star {
	if p.accept(tStar) {
		return SingleStar
	}
	if p.accept(tPower) {
		return DoubleStar
	}
	return NoStar
}

// indices = index (',' index)* [',']
func (p *parser) indices() Expr {
	start := p.tok.Start
	first := p.index()
	if p.tok.kind != tComma {
		return first
	}
	var buffer [4]Expr
	items := append(buffer[:0], first)
	for p.accept(tComma) && p.tok.kind != tRBracket {
		items = append(items, p.index())
	}
	return &Tuple{Items: keep(&p.slabs.exprs, items), Span: p.from(start)}
}

// index = starred(namedExpr) | [expr] ':' [expr] [':' [expr]] | typeName
func (p *parser) index() Expr {
	start := p.tok.Start
	var low Expr
	if p.tok.kind != tColon {
		if low = p.starred((*parser).typeOrExpr); p.tok.kind != tColon {
			return low
		}
	}
	p.next()
	s := &Slice{Low: low, High: p.optionalExpr()}
	if p.accept(tColon) {
		s.Step = p.optionalExpr()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) optionalExpr() Expr {
	if !p.tok.kind.startsExpr() {
		return nil
	}
	return p.expr()
}

// typeOrExpr reads a C type only where the text is no expression.
func (p *parser) typeOrExpr() Expr {
	if p.file.Python || p.tok.kind != tName || p.inPattern || !p.onlyAType() {
		return p.namedExpr()
	}
	t := p.typeName()
	return &TypeExpr{Span: t.Span, Type: t}
}

// atom = NAME | NUMBER | strings | '...' | display | 'new' baseType
func (p *parser) atom() Expr {
	span, text := p.tok.Span, p.text()
	switch p.tok.kind {
	case tName:
		p.next()
		switch text {
		case "None":
			return &Const{Span: span, Kind: None}
		case "True":
			return &Const{Span: span, Kind: True}
		case "False":
			return &Const{Span: span, Kind: False}
		case "new":
			if p.tok.kind == tName && !p.file.Python && !p.isWord("as") {
				t := p.baseType(false)
				return &New{Type: t, Span: p.from(span.Start)}
			}
		}
		name := take(&p.slabs.names)
		name.Span, name.Text = span, text
		return name
	case tNumber:
		p.next()
		n := take(&p.slabs.numbers)
		n.Span, n.Text = span, strings.TrimRight(text, "uUlL")
		n.Suffix, n.Kind = text[len(n.Text):], numberKind(n.Text)
		return n
	case tString, tFormatStart:
		return p.strings()
	case tEllipsis:
		p.next()
		return &Const{Span: span, Kind: Ellipsis}
	case tLParen:
		return p.parenthesised()
	case tLBracket:
		return p.list()
	case tLBrace:
		return p.dictOrSet()
	}
	p.expected("an expression")
	return &BadExpr{Span: p.from(p.prevEnd)}
}

func numberKind(text string) NumberKind {
	switch {
	case len(text) == 1 || text[1]|0x20 == 'x':
		return Int
	case text[len(text)-1]|0x20 == 'j':
		return Imaginary
	case strings.ContainsAny(text, ".eE"):
		return Float
	}
	return Int
}
