package syntax

// parenthesised = '(' [yield | namedExpr loops | items] ')'
func (p *parser) parenthesised() Expr {
	start := p.tok.Start
	p.next()
	if p.accept(tRParen) {
		return &Tuple{Span: p.from(start)}
	}
	var x Expr
	if p.tok.kind == tYield {
		x = p.yieldOrList()
	} else if x = p.starred((*parser).namedExpr); p.atLoop() {
		return p.closeComprehension(p.comprehension(Generator, nil, x, start), tRParen, "')'")
	} else if p.tok.kind == tComma {
		items := p.moreItems(x, (*parser).namedExpr)
		p.expect(tRParen, "')'")
		return &Tuple{Items: items, Span: p.from(start)}
	}
	if p.expect(tRParen, "')'"); !p.failed {
		p.file.parens = append(p.file.parens, parenthesised{x, p.from(start)})
	}
	return x
}

// list = '[' [namedExpr loops | items] ']'
func (p *parser) list() Expr {
	start := p.tok.Start
	var items []Expr
	if p.next(); p.tok.kind != tRBracket {
		first := p.starred((*parser).namedExpr)
		if p.atLoop() {
			return p.closeComprehension(p.comprehension(ListComp, nil, first, start), tRBracket, "']'")
		}
		items = p.moreItems(first, (*parser).namedExpr)
	}
	p.expect(tRBracket, "']'")
	return &List{Items: items, Span: p.from(start)}
}

// dictOrSet = '{' [dictItem (loops | (',' dictItem)* [',']) | namedExpr loops | items] '}'
// dictItem  = expr ':' expr | '**' operand
func (p *parser) dictOrSet() Expr {
	start := p.tok.Start
	var items []DictItem
	for p.next(); p.tok.kind != tRBrace && !p.failed; {
		var item DictItem
		if p.accept(tPower) {
			if item.Value = p.rightOperand(precPipe); items == nil && p.atLoop() {
				p.use(UnpackingComprehension, item.Value.Range())
			}
		} else {
			item.Key = p.starred((*parser).namedExpr)
			if items == nil && p.tok.kind != tColon {
				return p.set(item.Key, start)
			}
			p.expect(tColon, "':'")
			item.Value = p.expr()
		}
		if items == nil && p.atLoop() {
			return p.closeComprehension(p.comprehension(DictComp, item.Key, item.Value, start), tRBrace, "'}'")
		}
		if items = append(items, item); !p.accept(tComma) {
			break
		}
	}
	p.expect(tRBrace, "'}'")
	return &Dict{Items: items, Span: p.from(start)}
}

func (p *parser) set(first Expr, start int32) Expr {
	if p.atLoop() {
		return p.closeComprehension(p.comprehension(SetComp, nil, first, start), tRBrace, "'}'")
	}
	items := p.moreItems(first, (*parser).namedExpr)
	p.expect(tRBrace, "'}'")
	return &Set{Items: items, Span: p.from(start)}
}

func (p *parser) atLoop() bool {
	return p.tok.kind == tFor || p.isWord("async") && p.peek().kind == tFor
}

// loops = (['async'] 'for' loopHeader ('if' binary)*)+
func (p *parser) comprehension(kind ComprehensionKind, key, value Expr, start int32) *Comprehension {
	c := &Comprehension{Kind: kind, Key: key, Value: value}
	p.enter()
	for p.atLoop() {
		loop := Loop{Async: p.acceptWord("async")}
		p.next()
		loop.Target = p.targets()
		if !p.accept(tFrom) {
			p.expect(tIn, "'in'")
		}
		loop.Iter = p.binary(precOr)
		for p.accept(tIf) {
			loop.Conds = append(loop.Conds, p.binary(precOr))
		}
		c.Loops = append(c.Loops, loop)
	}
	p.leave()
	c.Span = p.from(start)
	return c
}

func (p *parser) closeComprehension(c *Comprehension, closer tokenKind, what string) Expr {
	p.expect(closer, what)
	c.Span = p.from(c.Start)
	return c
}
