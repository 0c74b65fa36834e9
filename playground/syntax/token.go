package syntax

type tokenKind uint8

const (
	tEOF tokenKind = iota
	tNewline
	tBad // a character or an unclosed string that starts no token
	tName
	tNumber
	tString
	tFormatStart // the prefix and opening quote of an f-string or t-string

	tLParen
	tLBracket
	tLBrace
	tRParen
	tRBracket
	tRBrace
	tComma
	tColon
	tSemicolon
	tDot
	tEllipsis
	tArrow
	tAssign
	tAugAssign
	tWalrus
	tQuestion
	tBang
	tTilde

	tLess
	tGreater
	tComparison // the others: == != <= >= <>
	tPipe
	tCaret
	tAmpersand
	tShift
	tPlus
	tMinus
	tStar
	tSlash
	tModulo // % and //
	tAt
	tPower

	tAnd
	tOr
	tNot
	tIn
	tIs
	tLambda
	tYield
	tIf
	tElse
	tFor
	tFrom
	tWith
	tExcept

	// The keywords from here on never stand inside brackets.
	tAssert
	tBreak
	tClass
	tContinue
	tDef
	tDel
	tElif
	tFinally
	tGlobal
	tImport
	tNonlocal
	tPass
	tRaise
	tReturn
	tTry
	tWhile

	// The keywords from here on are plain names in Python.
	tCdef
	tCpdef
	tCtypedef
	tCimport
	tInclude
	tDEF
	tIF
	tELIF
	tELSE
)

type token struct {
	Span
	kind tokenKind
}

func (k tokenKind) opens() bool  { return tLParen <= k && k <= tLBrace }
func (k tokenKind) closes() bool { return tRParen <= k && k <= tRBrace }

// startsExpr reports whether an expression can begin with the token.
func (k tokenKind) startsExpr() bool {
	switch k {
	case tName, tNumber, tString, tFormatStart, tLParen, tLBracket, tLBrace, tEllipsis,
		tTilde, tLess, tAmpersand, tPlus, tMinus, tStar, tNot, tLambda, tBad:
		return true
	}
	return false
}

func keyword(word string) tokenKind {
	switch word {
	case "and":
		return tAnd
	case "or":
		return tOr
	case "not":
		return tNot
	case "in":
		return tIn
	case "is":
		return tIs
	case "lambda":
		return tLambda
	case "yield":
		return tYield
	case "if":
		return tIf
	case "else":
		return tElse
	case "for":
		return tFor
	case "from":
		return tFrom
	case "with":
		return tWith
	case "except":
		return tExcept
	case "assert":
		return tAssert
	case "break":
		return tBreak
	case "class":
		return tClass
	case "continue":
		return tContinue
	case "def":
		return tDef
	case "del":
		return tDel
	case "elif":
		return tElif
	case "finally":
		return tFinally
	case "global":
		return tGlobal
	case "import":
		return tImport
	case "nonlocal":
		return tNonlocal
	case "pass":
		return tPass
	case "raise":
		return tRaise
	case "return":
		return tReturn
	case "try":
		return tTry
	case "while":
		return tWhile
	case "cdef":
		return tCdef
	case "cpdef":
		return tCpdef
	case "ctypedef":
		return tCtypedef
	case "cimport":
		return tCimport
	case "include":
		return tInclude
	case "DEF":
		return tDEF
	case "IF":
		return tIF
	case "ELIF":
		return tELIF
	case "ELSE":
		return tELSE
	}
	return tName
}
