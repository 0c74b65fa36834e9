package syntax

// simpleStatements = simple (';' simple)* [';'] NEWLINE
func (p *parser) simpleStatements(body []Stmt) []Stmt {
	for {
		body = append(body, p.simple())
		if !p.accept(tSemicolon) || p.tok.kind == tNewline {
			p.endLine()
			return body
		}
	}
}

func (p *parser) simple() Stmt {
	start, kind := p.tok.Start, p.tok.kind
	switch kind {
	case tPass:
		p.next()
		return &Pass{Span: p.from(start)}
	case tBreak, tContinue:
		p.next()
		return &Branch{Continue: kind == tContinue, Span: p.from(start)}
	case tReturn:
		s := &Return{}
		if p.next(); p.tok.kind.startsExpr() {
			s.Value = p.exprList()
		}
		s.Span = p.from(start)
		return s
	case tRaise:
		return p.raise()
	case tAssert:
		p.next()
		s := &Assert{Cond: p.expr()}
		if p.accept(tComma) {
			s.Message = p.expr()
		}
		s.Span = p.from(start)
		return s
	case tDel:
		p.next()
		targets := p.moreItems(p.operand(), (*parser).operand)
		return &Del{Targets: targets, Span: p.from(start)}
	case tGlobal, tNonlocal:
		s := &Global{Nonlocal: kind == tNonlocal}
		for p.next(); s.Names == nil || p.accept(tComma); {
			s.Names = append(s.Names, p.ident())
		}
		s.Span = p.from(start)
		return s
	case tImport, tCimport:
		s := &Import{Cimport: kind == tCimport}
		for p.next(); s.Names == nil || p.accept(tComma); {
			s.Names = append(s.Names, p.alias(p.dotted()))
		}
		s.Span = p.from(start)
		return s
	case tFrom:
		return p.fromImport()
	case tDEF:
		p.next()
		s := &Define{Name: p.ident()}
		p.expect(tAssign, "'='")
		s.Value = p.exprList()
		s.Span = p.from(start)
		return s
	case tInclude:
		p.next()
		path := p.plainString()
		return &Include{Path: path, Span: p.from(start)}
	case tName:
		if s := p.softKeywordStatement(); s != nil {
			return s
		}
	}
	return p.assignment()
}

func (p *parser) plainString() string {
	if p.tok.kind != tString {
		p.expected("a string")
		return ""
	}
	return p.strings().Value()
}

// raise = 'raise' [exprList ['from' expr]]
func (p *parser) raise() Stmt {
	start, s := p.tok.Start, &Raise{}
	if p.next(); p.tok.kind.startsExpr() {
		// Cython still takes Python 2's "raise E, value", which is held as a Tuple.
		if s.Exception = p.exprList(); p.accept(tFrom) {
			s.Cause = p.expr()
		}
	}
	s.Span = p.from(start)
	return s
}

// alias = name ['as' NAME]
func (p *parser) alias(name Ident) Alias {
	a := Alias{Name: name}
	if p.acceptWord("as") {
		a.As = p.ident()
	}
	a.Span = p.from(name.Start)
	return a
}

// fromImport = 'from' '.'* [dotted] ('import' | 'cimport') ('*' | aliases | '(' aliases [','] ')')
func (p *parser) fromImport() Stmt {
	start, s := p.tok.Start, &FromImport{}
	for p.next(); p.tok.kind == tDot || p.tok.kind == tEllipsis; p.next() {
		s.Level += len(p.text())
	}
	if s.Level == 0 || p.tok.kind == tName {
		s.Module = p.dotted()
	}
	if s.Cimport = p.accept(tCimport); !s.Cimport {
		p.expect(tImport, "'import' or 'cimport'")
	}
	if star := p.tok.Span; p.accept(tStar) {
		s.Names = []Alias{{Span: star, Name: Ident{star, "*"}}}
	} else {
		enclosed := p.accept(tLParen)
		for s.Names == nil || p.accept(tComma) && (!enclosed || p.tok.kind != tRParen) {
			s.Names = append(s.Names, p.alias(p.ident()))
		}
		if enclosed {
			p.expect(tRParen, "')'")
		}
	}
	s.Span = p.from(start)
	return s
}

// softKeywordStatement parses a statement that starts with "type", "print" or
// "exec", or returns nil where the word is an ordinary name.
func (p *parser) softKeywordStatement() Stmt {
	keyword, word := p.tok.Span, p.text()
	if word != "type" && word != "print" && word != "exec" {
		return nil
	}
	switch after := p.peek().kind; {
	case word == "type" && after == tName:
		p.use(TypeStatement, keyword)
		p.next()
		s := &TypeAlias{Name: p.ident(), TypeParams: p.typeParams()}
		p.expect(tAssign, "'='")
		s.Value = p.expr()
		s.Span = p.from(keyword.Start)
		return s
	case word != "type" && after.startsExpr() && after != tLParen && after != tBad:
		if word == "print" {
			p.use(PrintStatement, keyword)
		}
		p.next()
		args := p.moreItems(p.expr(), (*parser).expr)
		return &LegacyStmt{Keyword: word, Args: args, Span: p.from(keyword.Start)}
	}
	return nil
}

// assignment = list (':' expr ['=' list] | AUGASSIGN list | ('=' list)*), where list is yieldOrList
func (p *parser) assignment() Stmt {
	start := p.tok.Start
	x := p.yieldOrList()
	switch op := p.text(); p.tok.kind {
	case tColon:
		p.checkTarget(x)
		p.next()
		s := &AnnAssign{Target: x, Annotation: p.expr()}
		if p.accept(tAssign) {
			s.Value = p.yieldOrList()
		}
		s.Span = p.from(start)
		return s
	case tAugAssign:
		p.checkTarget(x)
		p.next()
		value := p.yieldOrList()
		return &AugAssign{Target: x, Op: op[:len(op)-1], Value: value, Span: p.from(start)}
	case tAssign:
		var buffer [2]Expr
		targets := buffer[:0]
		for p.accept(tAssign) {
			p.checkTarget(x)
			targets, x = append(targets, x), p.yieldOrList()
		}
		s := take(&p.slabs.assigns)
		s.Span, s.Targets, s.Value = p.from(start), keep(&p.slabs.exprs, targets), x
		return s
	}
	return &ExprStmt{X: x, Span: p.from(start)}
}

// checkTarget refuses what can never be assigned. A call can: C++ returns references.
func (p *parser) checkTarget(x Expr) {
	switch x.(type) {
	case *Const, *Number, *String, *Binary, *Compare, *Dict, *Set, *Lambda, *Comprehension:
		p.failAt(x.Range(), "Cannot assign to or delete this")
	}
}
