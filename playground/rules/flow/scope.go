package flow

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Scope knows the names of one function, and the classes that the compiler sees in them.
type Scope struct {
	Func *resolve.Func
	// Lazy is set for a generator or a coroutine, whose body runs after the call returns.
	Lazy bool

	// retype gives a variable's type, if it is not to be the declared one.
	retype func(*resolve.Var) *resolve.Type
	// cast holds the expressions that are taken to be wrapped in a cast.
	cast  map[syntax.Expr]*resolve.Type
	bound map[string]*binding
	// inferred caches the classes of the locals that have no declared type.
	inferred map[*binding]*resolve.Class
	nesting  int
	// members caches the classes of the objects that self holds.
	members map[string]*resolve.Class
}

// binding is a parameter or a local.
type binding struct {
	// values are what is assigned to it; a nil one cannot be told.
	values []syntax.Expr
	// first is the offset of its first mention in the body, or 0.
	first int32
	// declaration annotates it at the top level of the body.
	declaration *syntax.AnnAssign
	// shared is set if a nested function may assign to it.
	shared bool
}

// Scope is the scope of a function that has a Node.
func (a *Analysis) Scope(f *resolve.Func) *Scope {
	s := a.scopes[f]
	if s == nil {
		if a.scopes == nil {
			a.scopes = map[*resolve.Func]*Scope{}
		}
		s = NewScope(f)
		a.scopes[f] = s
	}
	return s
}

// NewScope reads a function that has a Node.
func NewScope(f *resolve.Func) *Scope {
	s := &Scope{Func: f, Lazy: f.Node.Async, bound: make(map[string]*binding, len(f.Params))}
	for _, p := range f.Params {
		s.bound[p.Name] = &binding{}
	}
	for _, stmt := range f.Node.Body {
		if decl, ok := stmt.(*syntax.AnnAssign); ok {
			if name, ok := decl.Target.(*syntax.Name); ok && s.bound[name.Text] == nil {
				s.bind(name.Text).declaration = decl
			}
		}
	}
	var globals []syntax.Ident
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		if g, ok := n.(*syntax.Global); ok {
			globals = append(globals, g.Names...)
		}
		return s.read(n)
	})
	for _, name := range globals {
		delete(s.bound, name.Text)
	}
	return s
}

func (s *Scope) read(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Name:
		if b := s.bound[n.Text]; b != nil && b.first == 0 {
			b.first = n.Start
		}
	case *syntax.Assign:
		for _, target := range n.Targets {
			s.bindTarget(target, n.Value)
		}
	case *syntax.AnnAssign:
		if name, ok := n.Target.(*syntax.Name); ok {
			if b := s.bind(name.Text); n.Value != nil {
				b.values = append(b.values, n.Value)
			}
		}
	case *syntax.VarDecl:
		for _, v := range n.Vars {
			s.bind(v.Name.Text)
		}
	case *syntax.Walrus:
		s.bindTarget(n.Target, n.Value)
	case *syntax.AugAssign:
		s.bindTarget(n.Target, nil)
	case *syntax.For:
		s.bindLoop(n.Target, n.Iter)
	case *syntax.With:
		for _, item := range n.Items {
			s.bindTarget(item.Target, nil)
		}
	case *syntax.Yield:
		s.Lazy = true
	case *syntax.FuncDef:
		s.bind(n.Name.Text)
		s.readNested(n)
		return false
	case *syntax.ClassDef:
		s.bind(n.Name.Text)
		s.readNested(n)
		return false
	}
	return true
}

func (s *Scope) readNested(n syntax.Node) {
	syntax.Inspect(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			s.read(n)
		case *syntax.Global:
			for _, name := range n.Names {
				if b := s.bound[name.Text]; b != nil && n.Nonlocal {
					b.shared = true
				}
			}
		}
		return true
	})
}

func (s *Scope) bind(name string) *binding {
	b := s.bound[name]
	if b == nil {
		b = &binding{}
		s.bound[name] = b
	}
	return b
}

func (s *Scope) bindTarget(target, value syntax.Expr) {
	if name, ok := target.(*syntax.Name); ok {
		b := s.bind(name.Text)
		b.values = append(b.values, value)
		return
	}
	targets, values := items(target), items(value)
	for i, item := range targets {
		if len(values) == len(targets) {
			s.bindTarget(item, values[i])
		} else {
			s.bindTarget(item, nil)
		}
	}
}

func (s *Scope) bindLoop(target, iterable syntax.Expr) {
	for _, item := range items(iterable) {
		s.bindTarget(target, item)
	}
	if items(iterable) == nil {
		s.bindTarget(target, nil)
	}
}

func items(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.Tuple:
		return e.Items
	case *syntax.List:
		return e.Items
	}
	return nil
}

// follows reports whether the body mentions the parameter, and alone assigns to it.
func (s *Scope) follows(name string) bool {
	return s.Mentions(name) && !s.bound[name].shared
}

// Mentions reports whether the body names the parameter.
func (s *Scope) Mentions(name string) bool { return s.bound[name] != nil && s.bound[name].first != 0 }

// Declaration is the statement that annotates a local at the top level of the
// body, if that is its first mention.
func (s *Scope) Declaration(name string) *syntax.AnnAssign {
	if b := s.bound[name]; b != nil && b.declaration != nil && b.first == b.declaration.Start {
		return b.declaration
	}
	return nil
}

// Binds reports whether the name is a parameter or a local.
func (s *Scope) Binds(name string) bool { return s.bound[name] != nil }

// Assigned lists what the body assigns to a name. A nil value cannot be told.
func (s *Scope) Assigned(name string) []syntax.Expr {
	if b := s.bound[name]; b != nil {
		return b.values
	}
	return nil
}

// With is the same scope if the variables had the types that retype gives
// them, and the expressions in cast were cast.
func (s *Scope) With(retype func(*resolve.Var) *resolve.Type, cast map[syntax.Expr]*resolve.Type) *Scope {
	return &Scope{Func: s.Func, Lazy: s.Lazy, bound: s.bound, retype: retype, cast: cast}
}

func (s *Scope) typeOf(v *resolve.Var) *resolve.Type {
	if s.retype != nil {
		return s.retype(v)
	}
	return v.Type
}

// Root is the name that a run of attributes starts from, or nil.
func Root(e syntax.Expr) *syntax.Name {
	for {
		attribute, ok := e.(*syntax.Attribute)
		if !ok {
			name, _ := e.(*syntax.Name)
			return name
		}
		e = attribute.X
	}
}

func (s *Scope) global(e syntax.Expr) bool {
	root := Root(e)
	return root != nil && s.bound[root.Text] == nil
}

// path is the dotted origin of an imported or builtin name that no local hides.
func (s *Scope) path(e syntax.Expr) string {
	if !s.global(e) {
		return ""
	}
	return s.Func.Module.PathOf(e)
}

func (s *Scope) symbol(e syntax.Expr) *resolve.Symbol {
	if !s.global(e) {
		return nil
	}
	m := s.Func.Module
	symbol := m.Resolve(e)
	if symbol == nil || symbol.Unsure {
		return nil
	}
	return m.Follow(symbol)
}

// variable is the declared local or module variable of that name, or nil.
func (s *Scope) variable(name string) *resolve.Var {
	if s.bound[name] != nil {
		return s.Func.Local(name)
	}
	if symbol := s.Func.Module.Lookup(name); symbol != nil && symbol.Kind == resolve.SymVariable {
		return symbol.Var
	}
	return nil
}

func (s *Scope) isSelf(e syntax.Expr) bool { return isSelfOf(s.Func, e) }

func isSelfOf(f *resolve.Func, e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	params := f.Params
	return ok && len(params) > 0 && params[0].Self && params[0].Name == name.Text
}

// classNamed is the class that an expression stands for, or nil.
func (s *Scope) classNamed(e syntax.Expr) *resolve.Class {
	if s.Func.Role == resolve.ClassMethod && s.isSelf(e) {
		return s.Func.Class
	}
	if call, ok := e.(*syntax.Call); ok && len(call.Args) == 1 && s.isSelf(call.Args[0].Value) && s.path(call.Func) == "builtins.type" {
		return s.Func.Class
	}
	switch symbol := s.symbol(e); {
	case symbol == nil:
	case symbol.Kind == resolve.SymClass:
		return symbol.Class
	case symbol.Type != nil && symbol.Kind != resolve.SymEnumMember:
		return extension(symbol.Type)
	}
	return s.assumedClass(e)
}

// assumedClass is the class that an unseen name was taken for in the function's signature.
func (s *Scope) assumedClass(e syntax.Expr) *resolve.Class {
	if name, ok := e.(*syntax.Name); ok && s.global(e) {
		for _, p := range s.Func.Params {
			if class := extension(p.Type); class != nil && p.Type.Assumed != nil && class.Name == name.Text {
				return class
			}
		}
	}
	return nil
}

func extension(t *resolve.Type) *resolve.Class {
	if t == nil || t.Kind != resolve.Extension {
		return nil
	}
	return t.Class
}
