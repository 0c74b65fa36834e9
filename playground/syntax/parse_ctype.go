package syntax

// typeName = baseType declarator, with no name in it
func (p *parser) typeName() *CType {
	t, _ := p.declarator(p.baseType(false), unnamed)
	return t
}

//go:noinline
func (p *parser) newType(kind CTypeKind, elem *CType, start int32) *CType {
	if elem != nil {
		start = min(start, elem.Start)
	}
	t := take(&p.slabs.types)
	t.Kind, t.Elem, t.Span = kind, elem, p.from(start)
	return t
}

// baseType = ('const' | 'volatile')* (basicType | dotted | '(' typeName (',' typeName)* ')') brackets* ['.' NAME]
//
// If a name must follow, a word that can only be that name is left, and the type is nil.
func (p *parser) baseType(nameFollows bool) *CType {
	if nameFollows && p.tok.kind == tName && !p.atType() {
		return nil
	}
	p.enter()
	start := p.tok.Start
	var isConst, isVolatile bool
	for ; p.isWord("const") || p.isWord("volatile"); p.next() {
		if isConst = isConst || p.isWord("const"); p.isWord("volatile") {
			isVolatile = true
			p.use(VolatileType, p.tok.Span)
		}
	}
	var t *CType
	if p.tok.kind == tLParen {
		t = p.tupleType()
	} else if t = p.newType(Named, nil, start); !p.basicType(t) {
		t.Name = p.dotted().Text
		if t.Name == "complex" {
			t.Name, t.Complex = "double", true
		}
	}
	t.Span, t.Const, t.Volatile = p.from(start), t.Const || isConst, t.Volatile || isVolatile
	t = p.typeBrackets(t)
	for outer := p.nesting; ; p.enter() {
		if !p.accept(tDot) {
			p.nesting = outer - 1
			return t
		}
		name := p.ident().Text
		t = p.newType(Member, t, start)
		t.Name = name
	}
}

// atType reports whether the current word begins a type, where it could also be the declared name.
func (p *parser) atType() bool {
	if word := p.text(); basicWord(word) != notBasic || word == "const" || word == "volatile" {
		return true
	}
	saved := p.cursor
	p.next()
	kind := p.tok.kind
	isType := kind == tName || kind == tDot || kind == tLBracket || kind == tStar || kind == tPower || kind == tAmpersand
	if kind == tLParen {
		p.next()
		// "f(*args)" is a function that C cannot have; "Foo (*f)(int)" is a pointer to one.
		isType = p.atCallingConvention() || p.tok.kind == tAmpersand ||
			(p.tok.kind == tStar || p.tok.kind == tPower) && p.pointerDeclaratorFollows()
	} else if p.src[saved.tok.Start:saved.tok.End] == "operator" {
		isType = false
	}
	p.cursor = saved
	return isType
}

// onlyAType looks ahead for what no expression has: "unsigned int", "a.B[c]*" or "int (*)()".
func (p *parser) onlyAType() bool {
	saved, word := p.cursor, p.text()
	p.skimming = true
	defer func() { p.cursor, p.skimming = saved, false }()
	if p.next(); p.tok.kind == tName {
		return basicWord(word) != notBasic || word == "const" || word == "volatile"
	}
	for depth := 0; depth > 0 || p.tok.kind == tDot || p.tok.kind == tName || p.tok.kind == tLBracket; p.next() {
		switch kind := p.tok.kind; {
		case kind == tNewline || kind == tEOF || kind >= tAssert || depth > MaxNesting:
			return false
		case kind == tLBracket && p.peek().kind == tRBracket:
			return true
		case kind.opens():
			depth++
		case kind.closes():
			depth--
		}
	}
	p.accept(tLParen)
	starred := false
	for ; p.tok.kind == tStar || p.tok.kind == tPower || p.tok.kind == tAmpersand; p.next() {
		starred = true
	}
	return starred && (p.tok.kind == tComma || p.tok.kind.closes())
}

func (p *parser) pointerDeclaratorFollows() bool {
	for p.tok.kind == tStar || p.tok.kind == tPower || p.tok.kind == tName {
		p.next()
	}
	if p.accept(tRParen) {
		return p.tok.kind != tColon
	}
	return p.tok.kind != tComma
}

//go:noinline
func (p *parser) atCallingConvention() bool {
	return p.isWord("__stdcall") || p.isWord("__cdecl") || p.isWord("__fastcall")
}

type basicRole uint8

const (
	notBasic basicRole = iota
	modifierWord
	coreWord
	wholeWord // takes no modifier
)

//go:noinline
func basicWord(word string) basicRole {
	switch word {
	case "signed", "unsigned", "short", "long":
		return modifierWord
	case "void", "char", "int", "float", "double", "bint":
		return coreWord
	case "size_t", "ssize_t", "Py_ssize_t", "ptrdiff_t", "Py_hash_t", "Py_UCS4", "Py_UNICODE", "Py_tss_t":
		return wholeWord
	}
	return notBasic
}

// basicType = (('signed' | 'unsigned' | 'short' | 'long')* [core] | whole) ['complex']
func (p *parser) basicType(t *CType) bool {
	if p.tok.kind != tName || basicWord(p.text()) == notBasic {
		return false
	}
	var sign, length string
	modified := false
	for ; p.tok.kind == tName && basicWord(p.text()) == modifierWord; p.next() {
		switch word := p.text(); {
		case word == "signed" || word == "unsigned":
			sign = word
		case word == "long" && length == "long":
			length = "long long"
		default:
			length = word
		}
		modified = true
	}
	name := "int"
	if p.tok.kind == tName && (!modified || basicWord(p.text()) == coreWord) {
		name = p.ident().Text
	}
	if length != "" && name == "int" {
		name = length
	} else if length != "" {
		name = length + " " + name
	}
	if sign == "unsigned" || sign == "signed" && name == "char" {
		name = sign + " " + name
	}
	t.Name, t.Basic, t.Signed, t.Complex = name, true, sign == "signed", p.acceptWord("complex")
	return true
}

func (p *parser) tupleType() *CType {
	start := p.tok.Start
	p.next()
	t := p.typeName()
	if p.tok.kind == tComma {
		items := []*CType{t}
		for p.accept(tComma) && p.tok.kind != tRParen {
			items = append(items, p.typeName())
		}
		t = p.newType(CTuple, nil, start)
		t.Items = items
	}
	p.expect(tRParen, "')'")
	return t
}

// brackets = '[' (slice (',' slice)* | [expr] | typeArg (',' typeArg)*) ']'
func (p *parser) typeBrackets(t *CType) *CType {
	if p.tok.kind != tLBracket {
		return t
	}
	saved := p.cursor
	p.next()
	sized := p.accept(tNumber) || p.tok.kind == tRBracket
	axes := p.tok.kind == tColon
	p.cursor = saved
	switch {
	case axes:
		return p.memoryview(t)
	case sized || t.Basic || t.Kind != Named || t.Args != nil:
		return p.arrays(t)
	}
	for p.next(); t.Args == nil || p.accept(tComma) && p.tok.kind != tRBracket; {
		t.Args = append(t.Args, p.typeArg())
	}
	p.expect(tRBracket, "']'")
	t.Span = p.from(t.Start)
	return p.typeBrackets(t)
}

func (p *parser) memoryview(elem *CType) *CType {
	var axes []*Slice
	for p.next(); p.tok.kind != tRBracket && !p.failed; {
		index := p.index()
		axis, ok := index.(*Slice)
		if !ok {
			p.failAt(index.Range(), "An axis specification in memoryview declaration does not have a ':'.")
			break
		}
		if axes = append(axes, axis); !p.accept(tComma) {
			break
		}
	}
	p.expect(tRBracket, "']'")
	t := p.newType(Memoryview, elem, elem.Start)
	t.Axes = axes
	return t
}

// typeArg = [NAME '='] (typeName | expr)
func (p *parser) typeArg() TypeArg {
	start := p.tok.Start
	var arg TypeArg
	if p.tok.kind == tName && p.peek().kind == tAssign {
		arg.Name = p.ident()
		p.next()
	}
	constant := p.isWord("True") || p.isWord("False") || p.isWord("None")
	if constant || !p.attempt(func() bool {
		arg.Type = p.typeName()
		return p.tok.kind == tComma || p.tok.kind == tRBracket
	}) {
		arg.Type, arg.Value = nil, p.index()
	}
	arg.Span = p.from(start)
	return arg
}

// arrays = ('[' [expr] ']')*
func (p *parser) arrays(elem *CType) *CType {
	start := p.tok.Start
	if !p.accept(tLBracket) {
		return elem
	}
	p.enter()
	size := p.optionalExpr()
	p.expect(tRBracket, "']'")
	t := p.newType(Array, p.arrays(elem), start)
	t.Size = size
	p.leave()
	return t
}
