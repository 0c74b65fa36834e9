package syntax

// maxLinks is how high left-nested operators, calls and attributes may pile up
// before the rest of the run becomes a [Chain].
const maxLinks = 96

// Binding powers, weakest first.
const (
	precOr = iota + 1
	precAnd
	precNot
	precCompare
	precPipe
	precCaret
	precAmpersand
	precShift
	precSum
	precProduct
)

func (k tokenKind) precedence() int {
	switch k {
	case tOr:
		return precOr
	case tAnd:
		return precAnd
	case tLess, tGreater, tComparison, tIn, tIs, tNot:
		return precCompare
	case tPipe:
		return precPipe
	case tCaret:
		return precCaret
	case tAmpersand:
		return precAmpersand
	case tShift:
		return precShift
	case tPlus, tMinus:
		return precSum
	case tStar, tSlash, tModulo, tAt:
		return precProduct
	}
	return 0
}

// yieldOrList = 'yield' ['from' expr | exprList] | exprList
func (p *parser) yieldOrList() Expr {
	start := p.tok.Start
	if !p.accept(tYield) {
		return p.exprList()
	}
	y := &Yield{From: p.accept(tFrom)}
	if y.From || p.tok.kind.startsExpr() {
		y.X = p.exprList()
	}
	y.Span = p.from(start)
	return y
}

// exprList = starred(expr) (',' starred(expr))* [',']
func (p *parser) exprList() Expr { return p.bareTuple((*parser).expr) }

// targets is an exprList that stops before "in".
func (p *parser) targets() Expr { return p.bareTuple((*parser).operand) }

func (p *parser) operand() Expr { return p.binary(precPipe) }

func (p *parser) bareTuple(item func(*parser) Expr) Expr {
	start := p.tok.Start
	first := p.starred(item)
	if p.tok.kind != tComma {
		return first
	}
	items := p.moreItems(first, item)
	return &Tuple{Items: items, Span: p.from(start)}
}

func (p *parser) moreItems(first Expr, item func(*parser) Expr) []Expr {
	var buffer [8]Expr
	items := append(buffer[:0], first)
	for p.accept(tComma) && p.tok.kind.startsExpr() {
		items = append(items, p.starred(item))
	}
	return keep(&p.slabs.exprs, items)
}

// starred(item) = '*' operand | item
func (p *parser) starred(item func(*parser) Expr) Expr {
	start := p.tok.Start
	if !p.accept(tStar) {
		return item(p)
	}
	p.enter()
	x := p.operand()
	p.leave()
	return &Starred{X: x, Span: p.from(start)}
}

// namedExpr = NAME ':=' expr | expr
func (p *parser) namedExpr() Expr {
	x := p.expr()
	name, ok := x.(*Name)
	if !ok || p.tok.kind != tWalrus {
		return x
	}
	operator := p.tok.Span
	p.next()
	value := p.expr()
	switch {
	case p.brackets == 0 && !p.tok.kind.closes():
		p.use(BareWalrus, operator)
	case p.tok.kind == tRBracket || p.tok.kind == tFor:
		p.use(WalrusInBrackets, operator)
	default:
		p.use(WalrusInParentheses, operator)
	}
	return &Walrus{Target: name, Value: value, Span: p.from(name.Start)}
}

// expr = 'lambda' params ':' expr | binary ['if' binary 'else' expr]
func (p *parser) expr() Expr {
	start := p.tok.Start
	p.enter()
	var x Expr
	if p.accept(tLambda) {
		l := &Lambda{Params: p.params(tColon, lambdaParam)}
		p.expect(tColon, "':'")
		l.Body = p.expr()
		l.Span, x = p.from(start), l
	} else if x = p.binary(precOr); p.inPattern {
		if p.acceptWord("as") {
			name := p.atom()
			x = &Binary{Op: "as", X: x, Y: name, Span: p.from(start)}
		}
	} else if p.accept(tIf) {
		c := &Conditional{Then: x, Cond: p.binary(precOr)}
		p.expect(tElse, "'else'")
		c.Else = p.expr()
		c.Span, x = p.from(start), c
	}
	p.leave()
	return x
}

// binary = ('not' binary | unary) (OPERATOR binary)*, for operators of at least the given power.
func (p *parser) binary(least int) Expr {
	start, outerLinks := p.tok.Start, p.links
	p.links = 0
	var x Expr
	if least <= precNot && p.accept(tNot) {
		operand := p.rightOperand(precNot)
		x = &Unary{Op: "not", X: operand, Span: p.from(start)}
	} else {
		x = p.unary()
	}
	for power := p.tok.kind.precedence(); power >= least; power = p.tok.kind.precedence() {
		if power == precCompare {
			x = p.comparisons(x, start)
			continue
		}
		op := p.text()
		p.next()
		y := p.rightOperand(power + 1)
		if p.links++; p.links > maxLinks {
			x = p.chain(x, start, y)
			continue
		}
		b := take(&p.slabs.binaries)
		b.Span, b.Op, b.X, b.Y = p.from(start), op, x, y
		x = b
	}
	p.links = max(p.links, outerLinks)
	return x
}

func (p *parser) rightOperand(least int) Expr {
	p.enter()
	y := p.binary(least)
	p.leave()
	return y
}

// chain adds operands to the run that x began.
func (p *parser) chain(x Expr, start int32, operands ...Expr) Expr {
	c, ok := x.(*Chain)
	if !ok || c.Start != start {
		c = &Chain{Operands: []Expr{x}}
	}
	c.Span, c.Operands = p.from(start), append(c.Operands, operands...)
	return c
}

// comparisons = (('<' | '==' | ... | ['not'] 'in' | 'is' ['not']) operand)+
func (p *parser) comparisons(x Expr, start int32) *Compare {
	c := &Compare{X: x}
	for p.tok.kind.precedence() == precCompare {
		kind, op := p.tok.kind, p.text()
		p.next()
		switch {
		case kind == tNot:
			p.expect(tIn, "'in'")
			op = "not in"
		case kind == tIs && p.accept(tNot):
			op = "is not"
		case op == "<>":
			op = "!="
		}
		c.Rest = append(c.Rest, Comparison{op, p.rightOperand(precPipe)})
	}
	c.Span = p.from(start)
	return c
}

// unary = ('+' | '-' | '~' | '&' | '<' typeName ['?'] '>') unary | ['await'] postfix ['**' unary]
func (p *parser) unary() Expr {
	start, kind := p.tok.Start, p.tok.kind
	switch {
	case kind == tPlus || kind == tMinus || kind == tTilde || kind == tAmpersand && !p.file.Python:
		op := p.text()
		p.next()
		x := p.nestedUnary()
		return &Unary{Op: op, X: x, Span: p.from(start)}
	case kind == tLess && !p.file.Python:
		p.next()
		c := &Cast{Type: p.typeName(), Checked: p.accept(tQuestion)}
		p.expect(tGreater, "'>'")
		c.X = p.nestedUnary()
		c.Span = p.from(start)
		return c
	}
	awaited := p.isWord("await") && (p.inAsync || p.peek().kind == tName) && p.accept(tName)
	x := p.postfix()
	if awaited {
		x = &Unary{Op: "await", X: x, Span: p.from(start)}
	}
	if p.accept(tPower) {
		y := p.nestedUnary()
		x = &Binary{Op: "**", X: x, Y: y, Span: p.from(start)}
	}
	return x
}

func (p *parser) nestedUnary() Expr {
	p.enter()
	x := p.unary()
	p.leave()
	return x
}
