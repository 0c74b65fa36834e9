package syntax

// Inspect calls visit for n and, if that returns true, for its children in
// source order: each Stmt, Expr, *Param and *CType. n may be a *File, or nil.
// The base type of "cdef int a, b" is visited once for each name.
func Inspect(n Node, visit func(Node) bool) {
	w := walker{visit: visit}
	w.node(n)
}

// InspectBody inspects each statement.
func InspectBody(body []Stmt, visit func(Node) bool) {
	w := walker{visit: visit}
	w.body(body)
}

// nodeBelow finds a node that is more than limit levels down from root.
func nodeBelow(root Node, limit int) (found Node) {
	var w walker
	w.visit = func(n Node) bool {
		if found == nil && w.depth >= limit {
			found = n
		}
		return found == nil
	}
	w.node(root)
	return found
}

type walker struct {
	visit func(Node) bool
	depth int
}

func (w *walker) node(n Node) {
	switch n := n.(type) {
	case Expr:
		w.expr(n)
	case Stmt:
		w.stmt(n)
	case *Param:
		w.params([]*Param{n})
	case *CType:
		w.ctype(n)
	case *File:
		if w.visit(n) {
			w.body(n.Body)
		}
	}
}

//go:noinline
func (w *walker) exprs(list ...Expr) {
	for _, x := range list {
		w.expr(x)
	}
}

//go:noinline
func (w *walker) body(body []Stmt) {
	for _, s := range body {
		w.stmt(s)
	}
}

//go:noinline
func (w *walker) args(args []Arg) {
	for i := range args {
		w.expr(args[i].Value)
	}
}

//go:noinline
func (w *walker) decorators(list []Decorator) {
	for _, d := range list {
		w.expr(d.X)
	}
}

func (w *walker) parts(parts []StringPart) {
	for i := range parts {
		w.expr(parts[i].X)
		w.parts(parts[i].Spec)
	}
}

func (w *walker) params(params []*Param) {
	for _, p := range params {
		if w.visit(p) {
			w.depth++
			w.ctype(p.Type)
			w.exprs(p.Annotation, p.Default)
			w.depth--
		}
	}
}

//go:noinline
func (w *walker) ctypes(list []*CType) {
	for _, t := range list {
		w.ctype(t)
	}
}

func (w *walker) ctype(t *CType) {
	if t == nil || !w.visit(t) {
		return
	}
	w.depth++
	w.ctype(t.Elem)
	w.expr(t.Size)
	w.ctypes(t.Items)
	for _, axis := range t.Axes {
		w.expr(axis)
	}
	for _, arg := range t.Args {
		w.ctype(arg.Type)
		w.expr(arg.Value)
	}
	if t.Func != nil {
		w.params(t.Func.Params)
		w.expr(t.Func.Exception.Value)
	}
	w.depth--
}

func (w *walker) expr(x Expr) {
	if x == nil || !w.visit(x) {
		return
	}
	w.depth++
	switch x := x.(type) {
	case *String:
		w.parts(x.Parts)
	case *Attribute:
		w.expr(x.X)
	case *Subscript:
		w.exprs(x.X, x.Index)
	case *Slice:
		w.exprs(x.Low, x.High, x.Step)
	case *Call:
		w.expr(x.Func)
		w.args(x.Args)
	case *Unary:
		w.expr(x.X)
	case *Binary:
		w.exprs(x.X, x.Y)
	case *Compare:
		w.expr(x.X)
		for _, c := range x.Rest {
			w.expr(c.Y)
		}
	case *Chain:
		w.exprs(x.Operands...)
	case *Conditional:
		w.exprs(x.Then, x.Cond, x.Else)
	case *Walrus:
		w.exprs(x.Target, x.Value)
	case *Lambda:
		w.params(x.Params)
		w.expr(x.Body)
	case *Starred:
		w.expr(x.X)
	case *Yield:
		w.expr(x.X)
	case *Tuple:
		w.exprs(x.Items...)
	case *List:
		w.exprs(x.Items...)
	case *Set:
		w.exprs(x.Items...)
	case *Dict:
		for _, item := range x.Items {
			w.exprs(item.Key, item.Value)
		}
	case *Comprehension:
		w.exprs(x.Key, x.Value)
		for _, loop := range x.Loops {
			w.exprs(loop.Target, loop.Iter)
			w.exprs(loop.Conds...)
		}
	case *Cast:
		w.ctype(x.Type)
		w.expr(x.X)
	case *TypeExpr:
		w.ctype(x.Type)
	case *New:
		w.ctype(x.Type)
	}
	w.depth--
}

func (w *walker) stmt(s Stmt) {
	if !w.visit(s) {
		return
	}
	w.depth++
	switch s := s.(type) {
	case *ExprStmt:
		w.expr(s.X)
	case *Assign:
		w.exprs(s.Targets...)
		w.expr(s.Value)
	case *AugAssign:
		w.exprs(s.Target, s.Value)
	case *AnnAssign:
		w.exprs(s.Target, s.Annotation, s.Value)
	case *Return:
		w.expr(s.Value)
	case *Raise:
		w.exprs(s.Exception, s.Cause)
	case *Assert:
		w.exprs(s.Cond, s.Message)
	case *Del:
		w.exprs(s.Targets...)
	case *LegacyStmt:
		w.exprs(s.Args...)
	case *If:
		for _, c := range s.Clauses {
			w.expr(c.Cond)
			w.body(c.Body)
		}
		w.body(s.Else)
	case *While:
		w.expr(s.Cond)
		w.body(s.Body)
		w.body(s.Else)
	case *For:
		w.exprs(s.Target, s.Iter, s.Step)
		w.body(s.Body)
		w.body(s.Else)
	case *Try:
		w.body(s.Body)
		for _, h := range s.Handlers {
			w.expr(h.Type)
			w.body(h.Body)
		}
		w.body(s.Else)
		w.body(s.Finally)
	case *With:
		for _, item := range s.Items {
			w.exprs(item.X, item.Target)
		}
		w.body(s.Body)
	case *Match:
		w.expr(s.Subject)
		for _, c := range s.Cases {
			w.exprs(c.Pattern, c.Guard)
			w.body(c.Body)
		}
	case *BadStmt:
		w.body(s.Body)
	default:
		w.declaration(s)
	}
	w.depth--
}

func (w *walker) declaration(s Stmt) {
	switch s := s.(type) {
	case *FuncDef:
		w.decorators(s.Decorators)
		w.ctype(s.ReturnType)
		w.params(s.TypeParams)
		w.params(s.Params)
		w.exprs(s.Exception.Value, s.Returns)
		w.body(s.Body)
	case *ClassDef:
		w.decorators(s.Decorators)
		w.params(s.TypeParams)
		w.exprs(s.Bases...)
		w.args(s.Keywords)
		w.body(s.Body)
	case *Property:
		w.body(s.Body)
	case *VarDecl:
		w.decorators(s.Decorators)
		for _, v := range s.Vars {
			w.ctype(v.Type)
			w.expr(v.Value)
		}
	case *TypeAlias:
		w.params(s.TypeParams)
		w.expr(s.Value)
	case *TypeDef:
		w.ctype(s.Type)
	case *FusedDef:
		w.ctypes(s.Types)
	case *StructDef:
		w.params(s.TypeParams)
		w.ctypes(s.Bases)
		w.body(s.Body)
	case *EnumDef:
		w.ctype(s.Base)
		for _, m := range s.Members {
			w.expr(m.Value)
		}
	case *ExternBlock:
		w.body(s.Body)
	case *Define:
		w.expr(s.Value)
	}
}
