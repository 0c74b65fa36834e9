package syntax

// statement appends what one logical line and its blocks declare or do.
func (p *parser) statement(body []Stmt, ctx context) []Stmt {
	lead := p.decorators(ctx)
	kind := p.tok.kind
	switch {
	case lead.orphaned:
		return append(body, &BadStmt{Span: p.from(lead.start)})
	case kind == tCdef || kind == tCpdef || kind == tCtypedef:
		return p.cStatement(body, lead, ctx)
	case kind == tDef, p.isWord("async") && p.peek().kind == tDef:
		return append(body, p.def(lead))
	case ctx.cdef && kind != tPass && kind != tString && kind != tIF && kind != tDEF && kind != tInclude:
		return p.cStatement(body, lead, ctx)
	case kind == tClass:
		p.misplaced(MisplacedClass, ctx.place == inCdefClass)
		return append(body, p.class(lead, declared{}))
	}
	if s := p.compound(ctx); s != nil {
		return append(body, s)
	}
	return p.simpleStatements(body)
}

// compound parses a control structure, or returns nil if none starts here.
func (p *parser) compound(ctx context) Stmt {
	start := p.tok.Start
	async := p.isWord("async") && (p.peek().kind == tFor || p.peek().kind == tWith) && p.accept(tName)
	switch p.tok.kind {
	case tIf:
		return p.ifStatement(tElif, tElse, context{})
	case tIF:
		return p.ifStatement(tELIF, tELSE, ctx)
	case tWhile:
		width := p.line.width
		p.next()
		s := &While{Cond: p.namedExpr(), Body: p.suite(context{}), Else: p.clause(tElse, width, context{})}
		s.Span = p.from(start)
		return s
	case tFor:
		return p.forStatement(start, async)
	case tTry:
		return p.try()
	case tWith:
		return p.with(start, async)
	case tName:
		if p.isWord("match") {
			return p.match()
		}
		if p.isWord("property") && !p.file.Python && p.peek().kind == tName {
			p.misplaced(MisplacedProperty, ctx.place != inCdefClass && !p.fragment)
			p.next()
			s := &Property{Name: p.ident(), Body: p.suite(context{})}
			s.Span = p.from(start)
			return s
		}
	}
	return nil
}

// continues reports whether a keyword that continues a statement is next, at the statement's own indentation.
//
//go:noinline
func (p *parser) continues(keyword tokenKind, width int32) bool {
	return p.tok.kind == keyword && p.line.width == width
}

// clause = [keyword suite]
func (p *parser) clause(keyword tokenKind, width int32, ctx context) []Stmt {
	if !p.continues(keyword, width) {
		return nil
	}
	p.next()
	return p.suite(ctx)
}

// if = 'if' namedExpr suite ('elif' namedExpr suite)* ['else' suite]
func (p *parser) ifStatement(elif, otherwise tokenKind, ctx context) Stmt {
	s := &If{CompileTime: elif == tELIF}
	start, width := p.tok.Start, p.line.width
	for first := true; first || p.continues(elif, width); first = false {
		clauseStart := p.tok.Start
		p.next()
		clause := Clause{Cond: p.namedExpr(), Body: p.suite(ctx)}
		clause.Span = p.from(clauseStart)
		s.Clauses = append(s.Clauses, clause)
	}
	s.Else = p.clause(otherwise, width, ctx)
	s.Span = p.from(start)
	return s
}

// for = 'for' (targets 'in' exprList | [NAME 'from'] bounds ['by' operand]) suite ['else' suite]
func (p *parser) forStatement(start int32, async bool) Stmt {
	width := p.line.width
	p.next()
	first := p.tok.Start
	s := &For{Async: async, Target: p.targets()}
	switch cython := !p.file.Python; {
	case cython && p.accept(tFrom):
		s.From, s.Iter = true, p.binary(precCompare)
	case cython && tLess <= p.tok.kind && p.tok.kind <= tComparison:
		bounds := p.comparisons(s.Target, first)
		s.From, s.Iter, s.Target = true, bounds, bounds.Rest[0].Y
	default:
		p.expect(tIn, "'in'")
		s.Iter = p.exprList()
	}
	if s.From && p.acceptWord("by") {
		s.Step = p.operand()
	}
	s.Body = p.suite(context{})
	s.Else = p.clause(tElse, width, context{})
	s.Span = p.from(start)
	return s
}

// try = 'try' suite ('except' ['*'] [expr [('as' | ',') NAME]] suite)* ['else' suite] ['finally' suite]
func (p *parser) try() Stmt {
	keyword, width, damage := p.tok.Span, p.line.width, p.damage
	p.next()
	s := &Try{Body: p.suite(context{})}
	if !p.continues(tExcept, width) && !p.continues(tFinally, width) && p.damage == damage {
		p.report(Error{keyword, "Expected 'except' or 'finally' after this block"})
	}
	for p.continues(tExcept, width) {
		start := p.tok.Start
		p.next()
		h := Handler{Group: p.accept(tStar)}
		if h.Group {
			p.use(ExceptGroup, p.from(start))
		}
		if h.Type = p.optionalExpr(); h.Type != nil && (p.acceptWord("as") || p.accept(tComma)) {
			// Python 2 allowed any target here.
			if name, ok := p.operand().(*Name); ok {
				h.Name = Ident{name.Span, name.Text}
			}
		}
		h.Body = p.suite(context{})
		h.Span = p.from(start)
		s.Handlers = append(s.Handlers, h)
	}
	s.Else = p.clause(tElse, width, context{})
	s.Finally = p.clause(tFinally, width, context{})
	s.Span = p.from(keyword.Start)
	return s
}

// with = 'with' (withItems | '(' withItems [','] ')') suite
func (p *parser) with(start int32, async bool) Stmt {
	s := &With{Async: async}
	p.next()
	open := p.tok.Span
	enclosed := p.tok.kind == tLParen && p.attempt(func() bool {
		p.next()
		s.Items = p.withItems()
		return len(s.Items) > 0 && p.accept(tRParen) && p.tok.kind == tColon
	})
	if !enclosed {
		s.Items = p.withItems()
	}
	for _, item := range s.Items {
		if enclosed && item.Target != nil {
			p.use(EnclosedWithItems, open)
		}
	}
	s.Body = p.suite(context{})
	s.Span = p.from(start)
	return s
}

// withItems = expr ['as' operand] (',' expr ['as' operand])*
func (p *parser) withItems() (items []WithItem) {
	for {
		item := WithItem{X: p.namedExpr()}
		if p.acceptWord("as") {
			item.Target = p.starred((*parser).operand)
		}
		if items = append(items, item); !p.accept(tComma) || p.tok.kind == tRParen {
			return items
		}
	}
}

// match = 'match' exprList ':' NEWLINE INDENT ('case' pattern ['if' namedExpr] suite)+ DEDENT
//
// It returns nil where "match" is an ordinary name.
func (p *parser) match() Stmt {
	keyword := p.tok.Span
	var subject Expr
	if !p.attempt(func() bool {
		p.next()
		subject = p.bareTuple((*parser).namedExpr)
		return p.tok.kind == tColon && p.peek().kind == tNewline
	}) {
		return nil
	}
	p.use(MatchStatement, keyword)
	s := &Match{Subject: subject}
	h := p.endHeader(false)
	p.enter()
	for p.line.width > h.width && p.tok.kind != tEOF {
		start := p.tok.Start
		if !p.acceptWord("case") {
			p.expected("'case'")
		}
		p.inPattern = true
		c := Case{Pattern: p.exprList()}
		p.inPattern = false
		if p.accept(tIf) {
			c.Guard = p.namedExpr()
		}
		c.Body = p.suite(context{})
		c.Span = p.from(start)
		s.Cases = append(s.Cases, c)
	}
	p.leave()
	s.Span = p.from(keyword.Start)
	return s
}
