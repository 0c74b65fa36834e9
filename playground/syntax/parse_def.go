package syntax

import "strings"

// decorated is what precedes a statement's first keyword.
type decorated struct {
	start      int32
	decorators []Decorator
	broken     bool // a decorator did not parse
	orphaned   bool // no definition follows
}

// decorators = ('@' namedExpr NEWLINE)*
func (p *parser) decorators(ctx context) decorated {
	lead, width := decorated{start: p.tok.Start}, p.line.width
	if p.tok.kind != tAt {
		return lead
	}
	var last Span
	for p.continues(tAt, width) {
		start := p.tok.Start
		p.next()
		x := p.namedExpr()
		last = p.from(start)
		if p.endLine(); p.failed {
			p.recoverLine()
			lead.broken = true
			continue
		}
		if !isDottedCall(x) {
			p.use(ExpressionDecorator, last)
		}
		lead.decorators = append(lead.decorators, Decorator{last, x})
	}
	kind := p.tok.kind
	defines := kind == tDef || kind == tClass || kind == tCdef || kind == tCpdef || p.isWord("async")
	if kind == tName && p.line.width == width && p.peek().kind == tNewline {
		p.expected("a function or a class after the decorator")
		return lead
	}
	if lead.orphaned = p.line.width != width || !defines && (!ctx.cdef || kind != tName); lead.orphaned && !lead.broken {
		p.report(Error{last, "Decorators can only be followed by functions or classes"})
	}
	return lead
}

// isDottedCall reports whether x has the form that Python before 3.9 wanted of a decorator.
func isDottedCall(x Expr) bool {
	if call, ok := x.(*Call); ok {
		x = call.Func
	}
	for attribute, ok := x.(*Attribute); ok; attribute, ok = x.(*Attribute) {
		x = attribute.X
	}
	_, ok := x.(*Name)
	return ok
}

// def = ['async'] 'def' NAME [typeParams] '(' params ')' ['->' expr] suite
func (p *parser) def(lead decorated) Stmt {
	start := p.tok.Start
	f := &FuncDef{Decorators: lead.decorators, Async: p.acceptWord("async")}
	p.next()
	if f.Name = p.ident(); p.failed {
		return f
	}
	if p.tok.kind == tLBracket {
		p.use(GenericFunction, p.tok.Span)
		f.TypeParams = p.typeParams()
	}
	open := p.tok.Start
	p.expect(tLParen, "'('")
	f.Params = p.params(tRParen, defParam)
	p.expect(tRParen, "')'")
	if !p.failed {
		f.Parens = p.from(open)
	}
	if p.accept(tArrow) {
		f.Returns = p.expr()
	}
	p.functionBody(f, lead, start)
	return f
}

func (p *parser) functionBody(f *FuncDef, lead decorated, start int32) {
	before := p.damage
	h := p.endHeader(p.fragment)
	f.Header, f.BadHeader = Span{start, h.end}, h.broken || lead.broken
	if h.lost {
		f.dropRunOn(h.end)
	}
	outer := p.inAsync
	p.inAsync = f.Async
	f.Body = p.body(h, context{place: inFunction})
	p.inAsync = outer
	f.Span, f.BadBody = p.from(lead.start), p.damage > before
}

// dropRunOn removes what an unclosed header took from the lines after it.
func (f *FuncDef) dropRunOn(end int32) {
	for len(f.Params) > 0 && f.Params[len(f.Params)-1].End > end {
		f.Params = f.Params[:len(f.Params)-1]
	}
	f.Returns, f.TypeParams, f.Exception = nil, nil, ExceptClause{}
}

// class = 'class' dotted ['as' NAME] [typeParams] [args] ['[' options ']'] (suite | NEWLINE)
func (p *parser) class(lead decorated, d declared) Stmt {
	c := &ClassDef{Kind: d.kind, Visibility: d.visibility, API: d.api, Decorators: lead.decorators}
	ctx := context{place: inCdefClass}
	if c.Kind == Def {
		d.start, ctx.place = p.tok.Start, inOther
	}
	p.next()
	if c.Kind == Def {
		c.Name = p.ident()
	} else {
		p.qualifiedClassName(c)
	}
	if p.failed {
		return c
	}
	if p.tok.kind == tLBracket && (c.Kind == Def || c.Visibility == Private && !c.API) {
		if c.Kind == Def {
			p.use(GenericClass, p.tok.Span)
		} else {
			p.use(GenericCdefClass, p.tok.Span)
		}
		c.TypeParams = p.typeParams()
	}
	if p.tok.kind == tLParen {
		c.setBases(p.args(false))
	}
	if c.Kind != Def && p.accept(tLBracket) {
		// The C names of the object and the type, and check_size.
		for p.tok.kind == tName || p.tok.kind == tComma {
			p.next()
		}
		p.expect(tRBracket, "']'")
	}
	before := p.damage
	h := p.endHeader(p.fragment || c.Kind != Def && p.tok.kind == tNewline)
	c.Header, c.BadHeader, c.BadBody = Span{d.start, h.end}, h.broken || lead.broken, p.damage > before
	if h.lost {
		c.Bases, c.Keywords, c.TypeParams = nil, nil, nil
	}
	c.Body = p.body(h, ctx)
	for _, s := range c.Body {
		c.BadBody = c.BadBody || isBad(s)
	}
	c.Span, c.BadBody = p.from(lead.start), c.BadBody || p.stopped
	return c
}

func (p *parser) qualifiedClassName(c *ClassDef) {
	c.Name = p.dotted()
	if dot := strings.LastIndexByte(c.Name.Text, '.'); dot >= 0 {
		c.Module, c.Name.Text = c.Name.Text[:dot], c.Name.Text[dot+1:]
		c.Name.Start = c.Name.End - int32(len(c.Name.Text))
		if p.acceptWord("as") {
			c.As = p.ident()
		}
	}
}

func (c *ClassDef) setBases(args []Arg) {
	for _, arg := range args {
		switch {
		case arg.Name.Text != "" || arg.Star == DoubleStar:
			c.Keywords = append(c.Keywords, arg)
		case arg.Star == SingleStar:
			c.Bases = append(c.Bases, &Starred{Span: arg.Span, X: arg.Value})
		default:
			c.Bases = append(c.Bases, arg.Value)
		}
	}
}

// typeParams = ['[' param (',' param)* [','] ']']
func (p *parser) typeParams() (params []*Param) {
	if !p.accept(tLBracket) {
		return nil
	}
	for params == nil || p.accept(tComma) && p.tok.kind != tRBracket {
		params = append(params, p.param(typeParam))
	}
	p.expect(tRBracket, "']'")
	return params
}

// A paramStyle is the kind of list that a parameter is in.
type paramStyle uint8

const (
	defParam paramStyle = iota
	lambdaParam
	cParam
	typeParam
)

// params = [(param | '/' | '*') (',' (param | '/' | '*'))* [',']]
func (p *parser) params(closer tokenKind, style paramStyle) (params []*Param) {
	kind, slashed, closed := Ordinary, false, false
	for p.tok.kind != closer && !p.failed {
		switch at := p.tok.Span; {
		case closed, p.tok.kind == tSlash && (slashed || kind == KeywordOnly), p.tok.kind == tStar && kind == KeywordOnly:
			return params
		case p.accept(tSlash):
			if slashed = true; params == nil {
				p.failAt(at, "Got zero positional-only arguments despite presence of positional-only specifier '/'")
			}
			p.use(PositionalOnlyMarker, at)
			for _, earlier := range params {
				earlier.Kind = PositionalOnly
			}
		case p.tok.kind == tStar && p.peek().kind != tName:
			p.next()
			kind = KeywordOnly
		default:
			param := p.param(style)
			if p.failed {
				return params
			}
			switch param.Star {
			case NoStar:
				param.Kind = kind
			case SingleStar:
				kind = KeywordOnly
			case DoubleStar:
				closed = true
			}
			params = appendParam(params, param)
		}
		if !p.accept(tComma) {
			break
		}
	}
	return params
}

func appendParam(params []*Param, param *Param) []*Param {
	if params == nil {
		params = make([]*Param, 0, 4)
	}
	return append(params, param)
}

// param = (('*' | '**') NAME | [baseType] declarator [('not' | 'or') 'None']) [':' expr] ['=' (expr | '*' | '?')]
func (p *parser) param(style paramStyle) *Param {
	param, start := take(&p.slabs.params), p.tok.Start
	param.Star = p.stars()
	if param.Star != NoStar || p.file.Python || style == typeParam {
		param.Name = p.ident()
	} else {
		p.typedName(param, style)
	}
	param.Declarator = p.from(start)
	if kind, at := p.tok.kind, p.tok.Start; (kind == tNot || kind == tOr) && !p.file.Python && param.Star == NoStar {
		if p.next(); !p.acceptWord("None") {
			p.expected("'None'")
		}
		if param.None, param.NoneSpan = NotNone, p.from(at); kind == tOr {
			param.None = OrNone
		}
	}
	if at := p.tok.Start; style != lambdaParam && p.accept(tColon) {
		if p.tok.kind == tStar && param.Star == SingleStar {
			param.Annotation = p.starred((*parser).expr)
		} else {
			param.Annotation = p.expr()
		}
		param.AnnotationSpan = p.from(at)
	}
	if at := p.tok.Start; (param.Star == NoStar || style == typeParam) && p.accept(tAssign) {
		if param.Optional = !p.file.Python && (p.accept(tStar) || p.accept(tQuestion)); !param.Optional {
			param.Default = p.expr()
		}
		param.DefaultSpan = p.from(at)
	}
	param.Span = p.from(start)
	return param
}

func (p *parser) typedName(param *Param, style paramStyle) {
	base := p.baseType(style != cParam)
	param.Type, param.Name = p.declarator(base, mayBeNamed)
	switch {
	case param.Name.Text != "" || p.failed:
	case style != cParam && base != nil && base.Basic:
		p.failAt(base.Span, "Empty declarator: '"+p.file.Text(base.Span)+"' is a C type, so it cannot name a parameter")
	case style != cParam:
		p.expected("an identifier")
	case param.Type == base && base.isLoneWord():
		param.Type, param.Name, param.MaybeType = nil, Ident{base.Span, base.Name}, true
	}
}

func (t *CType) isLoneWord() bool {
	return t.Kind == Named && !t.Basic && !t.Const && !t.Volatile && t.Args == nil && !strings.Contains(t.Name, ".")
}
