package syntax

// declared is the keywords that open a C declaration.
type declared struct {
	start      int32
	kind       DefKind
	visibility Visibility
	api        bool
	inBlock    bool
}

// cStatement = ['cdef' | 'cpdef' | 'ctypedef'] ['public' | 'readonly' | 'extern'] ['api']
//
//	(externBlock | ['nogil'] suite | class | struct | enum | fused | declaration)
func (p *parser) cStatement(body []Stmt, lead decorated, ctx context) []Stmt {
	d := declared{start: p.tok.Start, kind: Cdef, visibility: ctx.visibility}
	nested := ctx.place == inFunction || ctx.place == inCdefClass || ctx.place == inOther
	p.misplaced(MisplacedCtypedef, nested && p.tok.kind == tCtypedef)
	p.misplaced(MisplacedCdef, ctx.place == inOther)
	switch {
	case p.accept(tCpdef):
		d.kind = Cpdef
	case p.accept(tCtypedef):
		d.kind = Ctypedef
	default:
		d.inBlock = !p.accept(tCdef)
	}
	if ctx.place != inStruct {
		switch {
		case p.acceptWord("public"):
			d.visibility = Public
		case p.acceptWord("readonly"):
			d.visibility = Readonly
		case p.acceptWord("extern"):
			d.visibility = Extern
		}
		d.api = p.acceptWord("api") || ctx.api
	}
	word := ""
	if p.tok.kind == tName && ctx.place != inStruct {
		word = p.text()
	}
	switch {
	case p.tok.kind == tFrom && d.visibility == Extern:
		return append(body, p.externBlock(d, ctx))
	case p.tok.kind == tColon || word == "nogil":
		ctx.cdef, ctx.visibility, ctx.api = true, d.visibility, d.api
		ctx.nogil = p.acceptWord("nogil") || ctx.nogil
		damage := p.damage
		inner := p.suite(ctx)
		if inner == nil && p.damage > damage {
			return append(body, &BadStmt{Span: p.from(d.start)})
		}
		return append(body, inner...)
	case p.tok.kind == tClass:
		p.misplaced(MisplacedCdefClass, nested)
		return append(body, p.class(lead, d))
	case word == "struct" || word == "union" || word == "packed" || word == "cppclass":
		p.misplaced(MisplacedStruct, nested && word != "cppclass")
		return append(body, p.structDef(d, ctx))
	case word == "enum":
		p.misplaced(MisplacedStruct, nested)
		return append(body, p.enum(d))
	case word == "fused":
		return append(body, p.fused(d))
	case d.kind == Ctypedef:
		s := &TypeDef{Visibility: d.visibility}
		s.Type, s.Name = p.declarator(p.baseType(true), mustBeNamed)
		if s.Span = p.from(d.start); s.Type == nil {
			p.expected("an identifier")
		}
		p.endLine()
		return append(body, s)
	}
	return append(body, p.declaration(lead, d, ctx))
}

// externBlock = 'from' (STRING | '*') ['namespace' STRING] ['nogil'] suite
func (p *parser) externBlock(d declared, ctx context) Stmt {
	s := &ExternBlock{}
	if p.next(); !p.accept(tStar) {
		s.Header = p.plainString()
	}
	if p.acceptWord("namespace") {
		s.Namespace = p.plainString()
	}
	s.Nogil = p.acceptWord("nogil")
	s.Body = p.suite(context{place: ctx.place, cdef: true, visibility: Extern, nogil: s.Nogil})
	s.Span = p.from(d.start)
	return s
}

// structDef = (['packed'] 'struct' | 'union' | 'cppclass') NAME [STRING] [typeParams] ['(' baseTypes ')']
//
//	['nogil'] (suite | NEWLINE)
func (p *parser) structDef(d declared, ctx context) Stmt {
	s := &StructDef{Kind: d.kind, Visibility: d.visibility, Packed: p.acceptWord("packed")}
	inner := context{place: inStruct, cdef: true}
	switch {
	case p.acceptWord("union"):
		s.Form = Union
	case p.acceptWord("cppclass"):
		s.Form, inner.place, inner.nogil = CppClass, inCppClass, ctx.nogil
	case !p.acceptWord("struct"):
		p.expected("'struct'")
	}
	if d.visibility == Extern {
		inner.visibility = Extern
	}
	if s.Name = p.ident(); p.failed {
		return s
	}
	p.accept(tString)
	s.TypeParams = p.typeParams()
	if s.Form == CppClass && p.accept(tLParen) {
		for s.Bases == nil || p.accept(tComma) {
			s.Bases = append(s.Bases, p.baseType(false))
		}
		p.expect(tRParen, "')'")
	}
	inner.nogil = p.acceptWord("nogil") || inner.nogil
	h := p.endHeader(p.tok.kind == tNewline)
	if h.lost {
		s.Bases, s.TypeParams = nil, nil
	}
	s.Body = p.body(h, inner)
	s.Span = p.from(d.start)
	return s
}

// enum   = 'enum' ['class' | 'struct'] [NAME [STRING]] ['(' baseType ')'] ':' lines of members
// member = NAME [STRING] ['=' expr]
func (p *parser) enum(d declared) Stmt {
	p.next()
	s := &EnumDef{Kind: d.kind, Visibility: d.visibility}
	if at := p.tok.Span; p.accept(tClass) || p.acceptWord("struct") {
		s.Scoped = true
		p.use(ScopedEnum, at)
	}
	if p.tok.kind == tName {
		s.Name = p.ident()
		p.accept(tString)
	}
	if p.accept(tLParen) {
		base := p.baseType(false)
		if p.expect(tRParen, "')'"); !p.failed {
			s.Base = base
		}
	}
	p.lines(func() {
		if p.tok.kind == tString && s.Doc == nil && s.Members == nil {
			s.Doc = p.strings()
			p.use(EnumDocstring, s.Doc.Span)
			return
		}
		for first := true; first || p.accept(tComma) && p.tok.kind != tNewline; first = false {
			member := EnumMember{Name: p.ident()}
			if p.accept(tString); p.accept(tAssign) {
				member.Value = p.expr()
			}
			if member.Span = p.from(member.Name.Start); !p.failed {
				s.Members = append(s.Members, member)
			}
		}
	})
	s.Span = p.from(d.start)
	return s
}

// fused = 'fused' NAME ':' lines of typeName
func (p *parser) fused(d declared) Stmt {
	p.next()
	s := &FusedDef{Name: p.ident()}
	if p.failed {
		return s
	}
	damage := p.damage
	p.lines(func() { s.Types = append(s.Types, p.typeName()) })
	if s.Span = p.from(d.start); p.damage > damage {
		// With a member missing, the type would give wrong verdicts.
		return &BadStmt{Span: s.Span}
	}
	return s
}

// declaration = modifiers [baseType] declarator (['->' expr] suite | ['=' expr] (',' declarator ['=' expr])* NEWLINE)
func (p *parser) declaration(lead decorated, d declared, ctx context) Stmt {
	var inline, static bool
	for ; p.isWord("inline") || p.isWord("static") && ctx.place == inCppClass; p.next() {
		inline, static = inline || p.isWord("inline"), static || p.isWord("static")
	}
	base := p.baseType(true)
	start := p.tok.Start
	t, name := p.declarator(base, mustBeNamed)
	if t != nil && t.Kind == Function && name.Text != "" && p.tok.kind != tComma {
		f := &FuncDef{
			Kind: d.kind, Visibility: d.visibility, Decorators: lead.decorators, ReturnType: t.Elem, Name: name,
			TypeParams: t.Func.TypeParams, Parens: t.Func.Parens, Params: t.Func.Params, Exception: t.Func.Exception,
			Inline: inline, API: d.api, Static: static, Const: t.Func.Const,
			Nogil: t.Func.Nogil || ctx.nogil, WithGil: t.Func.WithGil, Variadic: t.Func.Variadic,
		}
		p.misplaced(MisplacedCFunction, ctx.place == inFunction && p.tok.kind == tColon)
		p.cFunctionRest(f, lead, d.start)
		return f
	}
	s := &VarDecl{Kind: d.kind, Visibility: d.visibility, InBlock: d.inBlock, Decorators: lead.decorators}
	for {
		v := Var{Name: name, Type: t}
		if p.accept(tAssign) {
			v.Value = p.expr()
		}
		v.Span = p.from(start)
		if s.Vars = append(s.Vars, v); !p.accept(tComma) || p.tok.kind == tNewline {
			break
		}
		start = p.tok.Start
		t, name = p.declarator(base, mustBeNamed)
	}
	s.Span = p.from(lead.start)
	p.endLine()
	return s
}

func (p *parser) cFunctionRest(f *FuncDef, lead decorated, start int32) {
	if arrow := p.tok.Span; p.accept(tArrow) {
		p.use(CdefReturnAnnotation, arrow)
		f.Returns = p.expr()
	}
	p.accept(tSemicolon)
	if p.tok.kind == tNewline {
		saved := p.cursor
		if p.next(); p.line.width <= saved.line.width {
			f.Header, f.Span, f.BadHeader = p.from(start), p.from(lead.start), lead.broken
			return
		}
		p.cursor = saved
	}
	p.functionBody(f, lead, start)
}
