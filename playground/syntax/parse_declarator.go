package syntax

// naming says whether a declarator holds a name.
type naming uint8

const (
	unnamed naming = iota
	mayBeNamed
	mustBeNamed
)

// declarator = ('*' ['const'] | '&')* ('(' declarator ')' | [NAME [STRING]]) (signature | arrays)
//
// It returns the declared name and its whole type.
func (p *parser) declarator(base *CType, names naming) (t *CType, name Ident) {
	p.enter()
	defer p.leave()
	if p.atCallingConvention() {
		p.next()
	}
	start := p.tok.Start
	switch kind := p.tok.kind; {
	case kind == tStar || kind == tPower:
		p.next()
		if t = p.newType(Pointer, base, start); kind == tPower {
			t = p.newType(Pointer, t, start)
		}
		for ; p.isWord("const") || p.isWord("restrict"); p.next() {
			t.Const = t.Const || p.isWord("const")
		}
		return p.declarator(t, names)
	case kind == tAmpersand:
		p.next()
		p.accept(tAmpersand)
		return p.declarator(p.newType(Reference, base, start), names)
	case kind == tLParen && base != nil && p.atInnerDeclarator():
		// What follows the parentheses applies first, so the inner part is built on a blank.
		blank := p.newType(Named, nil, base.Start)
		p.next()
		t, name = p.declarator(blank, names)
		p.expect(tRParen, "')'")
		*blank = *p.declaratorSuffix(base)
		for outer := t; outer != blank; outer = outer.Elem {
			outer.Span = p.from(base.Start)
		}
		return t, name
	case kind == tName && names != unnamed:
		if name = p.ident(); name.Text == "operator" && names == mustBeNamed {
			p.operatorName(&name)
		}
		if p.accept(tString); p.atTemplateParams() {
			params := p.typeParams()
			if t = p.declaratorSuffix(base); !p.failed {
				t.Func.TypeParams = params
			}
			return t, name
		}
	case names == mustBeNamed:
		p.expected("an identifier")
	}
	return p.declaratorSuffix(base), name
}

func (p *parser) atInnerDeclarator() bool {
	saved := p.cursor
	p.next()
	inner := p.tok.kind == tStar || p.tok.kind == tPower || p.tok.kind == tAmpersand || p.atCallingConvention()
	p.cursor = saved
	return inner
}

// atTemplateParams tells "f[T](...)" from the array "f[N]".
func (p *parser) atTemplateParams() bool {
	if p.tok.kind != tLBracket {
		return false
	}
	saved := p.cursor
	for p.next(); p.tok.kind == tName || p.tok.kind == tComma; {
		p.next()
	}
	template := p.accept(tRBracket) && p.tok.kind == tLParen
	p.cursor = saved
	return template
}

// operatorName extends the name "operator" by the C++ operator after it.
func (p *parser) operatorName(name *Ident) {
	saved := p.cursor
	switch kind := p.tok.kind; {
	case kind == tLParen || kind == tLBracket:
		p.next()
		if p.tok.kind.closes() {
			p.next()
		}
	case kind == tName || kind == tComma || tAssign <= kind && kind <= tPower:
		p.next()
		if p.tok.kind == kind {
			p.next()
		}
	}
	if p.tok.kind != tLParen && !p.atTemplateParams() || p.tok == saved.tok {
		p.cursor = saved
		return
	}
	if saved.tok.kind == tName {
		name.Text += " "
	}
	name.Text, name.End = name.Text+p.src[saved.tok.Start:p.prevEnd], p.prevEnd
}

// signature = '(' [param (',' param)*] ['...'] ')' ('nogil' | exceptClause | 'with' 'gil' | 'const')*
func (p *parser) declaratorSuffix(base *CType) *CType {
	start := p.tok.Start
	if !p.accept(tLParen) {
		return p.arrays(base)
	}
	f := &FuncType{}
	for (p.tok.kind == tName || p.tok.kind == tLParen) && !p.failed {
		if param := p.param(cParam); !p.failed {
			f.Params = appendParam(f.Params, param)
		}
		if !p.accept(tComma) {
			break
		}
	}
	f.Variadic = p.accept(tEllipsis)
	if p.expect(tRParen, "')'"); !p.failed {
		f.Parens = p.from(start)
	}
	f.Const = p.acceptWord("const")
	f.Nogil = p.acceptWord("nogil")
	f.Exception = p.exceptClause()
	f.Nogil = p.acceptWord("nogil") || f.Nogil
	if f.WithGil = p.accept(tWith); f.WithGil && !p.acceptWord("gil") {
		p.expected("'gil'")
	}
	f.Const = p.acceptWord("const") || f.Const
	t := p.newType(Function, base, start)
	t.Func = f
	return t
}

// exceptClause = ['noexcept' | 'except' ('*' | '+' ['*' | NAME] | ['?'] expr)]
func (p *parser) exceptClause() (c ExceptClause) {
	start := p.tok.Start
	switch {
	case p.acceptWord("noexcept"):
		c.Kind = Noexcept
	case !p.accept(tExcept):
		return c
	case p.accept(tStar):
		c.Kind = ExceptAny
	case p.accept(tPlus):
		if c.Kind = ExceptCpp; !p.accept(tStar) && p.tok.kind == tName && !p.isWord("nogil") {
			c.Value = p.atom()
		}
	case p.accept(tQuestion):
		c.Kind, c.Value = ExceptMaybe, p.expr()
	default:
		c.Kind, c.Value = ExceptValue, p.expr()
	}
	c.Span = p.from(start)
	return c
}
