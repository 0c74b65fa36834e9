package syntax

// An Expr is an expression. Its span leaves out parentheses around the whole of
// it (see [File.Outer]), except that a tuple's or generator's own are included.
type Expr interface {
	Node
	expr()
}

// The field makes nodes incomparable, so no equality function is compiled for each.
type exprNode struct{ _ [0]func() }

func (exprNode) expr() {}

// An Ident is a name that is being declared or selected, not looked up.
// An absent one has an empty Text.
type Ident struct {
	Span
	Text string
}

// Name is a name that is looked up or assigned. NULL is a Name.
type Name struct {
	exprNode
	Span
	Text string
}

// ConstKind says which keyword a [Const] is.
type ConstKind uint8

// The keyword constants.
const (
	None ConstKind = iota
	True
	False
	Ellipsis
)

// Const is None, True, False or "...".
type Const struct {
	exprNode
	Span
	Kind ConstKind
}

// NumberKind says what a [Number] is.
type NumberKind uint8

// The kinds of number.
const (
	Int NumberKind = iota
	Float
	Imaginary
)

// Number is an unsigned numeric literal.
type Number struct {
	exprNode
	Span
	Kind   NumberKind
	Text   string // as written, with "0x", "_" and "j", but without Suffix
	Suffix string // of a C integer, as written: "U", "L", "ULL"
}

// StringKind says what a [String] is.
type StringKind uint8

// The kinds of string literal.
const (
	Str      StringKind = iota // "x", r"x"
	Unicode                    // u"x"
	Bytes                      // b"x"
	Char                       // c'x'
	FString                    // f"x", or a run of literals that has one
	Template                   // t"x"
)

// String is a literal, or a run of adjacent ones. [String.Value] decodes it.
type String struct {
	exprNode
	Span
	Kind  StringKind
	Parts []StringPart
}

// A StringPart is a stretch of text, or, if X is set, a replacement field.
type StringPart struct {
	Span
	// Text is undecoded and has no quotes; [StringPart.Value] decodes it.
	Text string
	Raw  bool

	X          Expr
	Conversion byte // 'r', 's', 'a' or 0
	// Spec follows the colon. In f"{x=}", "x=" is a text part of its own before the field.
	Spec []StringPart

	bytes, formatted bool
}

// Attribute is X.Name.
type Attribute struct {
	exprNode
	Span
	X    Expr
	Name Ident
}

// Subscript is X[Index]. Several indices are a [Tuple].
type Subscript struct {
	exprNode
	Span
	X, Index Expr
}

// Slice is Low:High:Step in a subscript. Each may be nil.
type Slice struct {
	exprNode
	Span
	Low, High, Step Expr
}

// Star is the number of stars before an argument or parameter.
type Star uint8

// The stars.
const (
	NoStar     Star = iota
	SingleStar      // *args
	DoubleStar      // **kwargs
)

// An Arg is one argument of a call, or a base or keyword of a class.
type Arg struct {
	Span
	Star  Star
	Name  Ident // of a keyword argument
	Value Expr
}

// Call is Func(Args).
type Call struct {
	exprNode
	Span
	Func Expr
	Args []Arg
}

// Unary is Op X, with Op one of "-", "+", "~", "not", "&" and "await".
type Unary struct {
	exprNode
	Span
	Op string
	X  Expr
}

// Binary is X Op Y, for the arithmetic and bitwise operators, "and" and "or".
// All but "**" nest to the left.
type Binary struct {
	exprNode
	Span
	Op   string
	X, Y Expr
}

// Compare is X followed by one or more comparisons.
type Compare struct {
	exprNode
	Span
	X    Expr
	Rest []Comparison
}

// A Comparison has an Op such as "<", "==", "in", "not in", "is" or "is not".
type Comparison struct {
	Op string
	Y  Expr
}

// Chain stands for a run of operators, calls, subscripts or attributes that is
// too long to nest within [MaxDepth]. It keeps the operands, so that they can be
// searched, and not what joins them: its value is unknown.
type Chain struct {
	exprNode
	Span
	Operands []Expr
}

// Conditional is "Then if Cond else Else".
type Conditional struct {
	exprNode
	Span
	Then, Cond, Else Expr
}

// Walrus is Target := Value.
type Walrus struct {
	exprNode
	Span
	Target *Name
	Value  Expr
}

// Lambda is "lambda Params: Body".
type Lambda struct {
	exprNode
	Span
	Params []*Param
	Body   Expr
}

// Starred is *X in a display, a target or a subscript.
type Starred struct {
	exprNode
	Span
	X Expr
}

// Yield is "yield X" or "yield from X". X may be nil.
type Yield struct {
	exprNode
	Span
	From bool
	X    Expr
}

// Tuple is a tuple display, with or without parentheses.
type Tuple struct {
	exprNode
	Span
	Items []Expr
}

// List is a list display.
type List struct {
	exprNode
	Span
	Items []Expr
}

// Set is a set display.
type Set struct {
	exprNode
	Span
	Items []Expr
}

// Dict is a dict display.
type Dict struct {
	exprNode
	Span
	Items []DictItem
}

// A DictItem is Key: Value, or **Value if Key is nil.
type DictItem struct{ Key, Value Expr }

// ComprehensionKind says what a [Comprehension] builds.
type ComprehensionKind uint8

// The kinds of comprehension.
const (
	Generator ComprehensionKind = iota
	ListComp
	SetComp
	DictComp
)

// Comprehension is a comprehension or a generator expression.
type Comprehension struct {
	exprNode
	Span
	Kind       ComprehensionKind
	Key, Value Expr // Key only in a DictComp, and not in {**Value for ...}
	Loops      []Loop
}

// A Loop is "for Target in Iter" with the "if" clauses that follow it.
type Loop struct {
	Async        bool
	Target, Iter Expr
	Conds        []Expr
}

// Cast is <Type>X, or <Type?>X if Checked.
type Cast struct {
	exprNode
	Span
	Type    *CType
	Checked bool
	X       Expr
}

// TypeExpr is a C type where an expression stands: the operand of
// sizeof(unsigned int), which is otherwise a [Call], or an index as in f[char*].
type TypeExpr struct {
	exprNode
	Span
	Type *CType
}

// New is C++'s "new Type". It is the Func of a [Call].
type New struct {
	exprNode
	Span
	Type *CType
}

// BadExpr stands for an expression that did not parse.
type BadExpr struct {
	exprNode
	Span
}
