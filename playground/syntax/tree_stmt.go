package syntax

// A Stmt is a statement. Its span runs from its first token (a decorator's "@",
// if it has one) to its last, without the line's end or a trailing comment.
type Stmt interface {
	Node
	stmt()
}

type stmtNode struct{ _ [0]func() }

func (stmtNode) stmt() {}

// ExprStmt is an expression alone. Docstrings stay in their body as these: see [Docstring].
type ExprStmt struct {
	stmtNode
	Span
	X Expr
}

// Assign is "a = b = Value".
type Assign struct {
	stmtNode
	Span
	Targets []Expr
	Value   Expr
}

// AugAssign is "Target Op= Value". Op has no "=".
type AugAssign struct {
	stmtNode
	Span
	Target Expr
	Op     string
	Value  Expr
}

// AnnAssign is "Target: Annotation = Value". Value may be nil.
type AnnAssign struct {
	stmtNode
	Span
	Target, Annotation, Value Expr
}

// TypeAlias is "type Name[TypeParams] = Value".
type TypeAlias struct {
	stmtNode
	Span
	Name       Ident
	TypeParams []*Param
	Value      Expr
}

// Pass is "pass".
type Pass struct {
	stmtNode
	Span
}

// Branch is "break" or "continue".
type Branch struct {
	stmtNode
	Span
	Continue bool
}

// Return is "return Value". Value may be nil.
type Return struct {
	stmtNode
	Span
	Value Expr
}

// Raise is "raise Exception from Cause". Either may be nil.
type Raise struct {
	stmtNode
	Span
	Exception, Cause Expr
}

// Assert is "assert Cond, Message". Message may be nil.
type Assert struct {
	stmtNode
	Span
	Cond, Message Expr
}

// Del is "del Targets".
type Del struct {
	stmtNode
	Span
	Targets []Expr
}

// Global is "global Names" or "nonlocal Names".
type Global struct {
	stmtNode
	Span
	Nonlocal bool
	Names    []Ident
}

// LegacyStmt is Python 2's print or exec statement, which language level 2 allows.
type LegacyStmt struct {
	stmtNode
	Span
	Keyword string
	Args    []Expr
}

// An Alias is one imported name. Name is dotted in an [Import], and "*" for a star import.
type Alias struct {
	Span
	Name, As Ident
}

// Import is "import a.b as c, d", or the same with cimport.
type Import struct {
	stmtNode
	Span
	Cimport bool
	Names   []Alias
}

// FromImport is "from ..Module import Names", or the same with cimport.
type FromImport struct {
	stmtNode
	Span
	Cimport bool
	Level   int   // the number of leading dots
	Module  Ident // dotted; absent in "from . import x"
	Names   []Alias
}

// If is an if statement, or IF/ELIF/ELSE when CompileTime is set.
type If struct {
	stmtNode
	Span
	CompileTime bool
	Clauses     []Clause // the if, then each elif
	Else        []Stmt
}

// A Clause is one arm of an [If].
type Clause struct {
	Span
	Cond Expr
	Body []Stmt
}

// While is a while loop.
type While struct {
	stmtNode
	Span
	Cond       Expr
	Body, Else []Stmt
}

// For is a for loop. In Cython's "for i from 0 <= i < n by Step", From is set
// and Iter is the [Compare].
type For struct {
	stmtNode
	Span
	Async, From        bool
	Target, Iter, Step Expr
	Body, Else         []Stmt
}

// Try is a try statement.
type Try struct {
	stmtNode
	Span
	Body          []Stmt
	Handlers      []Handler
	Else, Finally []Stmt
}

// A Handler is "except Type as Name:". Type may be nil.
type Handler struct {
	Span
	Group bool // except*
	Type  Expr
	Name  Ident
	Body  []Stmt
}

// With is a with statement. In "with nogil:" and "with gil:" the item is a [Name].
type With struct {
	stmtNode
	Span
	Async bool
	Items []WithItem
	Body  []Stmt
}

// A WithItem is "X as Target". Target may be nil.
type WithItem struct{ X, Target Expr }

// Match is a match statement.
type Match struct {
	stmtNode
	Span
	Subject Expr
	Cases   []Case
}

// A Case is one arm of a [Match]. The pattern is held as the expression that it
// looks like; "p as name" is a [Binary] with Op "as". Guard may be nil.
type Case struct {
	Span
	Pattern, Guard Expr
	Body           []Stmt
}

// BadStmt stands for a line that did not parse, with the block under it if it had one.
type BadStmt struct {
	stmtNode
	Span
	Body []Stmt
}

// Docstring is the string that opens a body, or nil.
func Docstring(body []Stmt) *String {
	if len(body) == 0 {
		return nil
	}
	if first, ok := body[0].(*ExprStmt); ok {
		if s, ok := first.X.(*String); ok && s.Kind <= Bytes {
			return s
		}
	}
	return nil
}
