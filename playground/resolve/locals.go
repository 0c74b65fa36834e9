package resolve

import "pyxlens/playground/syntax"

// manyVariables is where a function's variables are worth a map.
const manyVariables = 16

// A pendingBody is a function whose locals wait until every type is declared.
type pendingBody struct {
	scope     *scope
	function  *Func
	decorated []syntax.Arg
}

// localsReader walks a body in order, since a name's first binding decides its type.
type localsReader struct {
	function *Func
	// assigned holds the names bound with no type, once an annotation needs to know.
	assigned []string
	index    map[string]bool
}

func (p pendingBody) declareLocals() {
	s := *p.scope
	s.class, s.function, s.directives = nil, p.function, p.function.BodyDirectives
	r := localsReader{function: p.function}
	for _, arg := range p.decorated {
		if r.function.Local(arg.Name.Text) == nil {
			r.add(s.typedBy(arg.Name, arg.Value, "Not a type"))
		}
	}
	r.read(&s, p.function.Node.Body)
	s.refuseBuffersInClosures(p.function)
}

func (r *localsReader) add(v *Var) {
	f := r.function
	f.locals = append(f.locals, v)
	if f.variables != nil {
		f.variables[v.Name] = v
	} else if len(f.locals)+len(f.Params) > manyVariables {
		f.variables = map[string]*Var{}
		for _, p := range f.Params {
			f.variables[p.Name] = &p.Var
		}
		for _, local := range f.locals {
			f.variables[local.Name] = local
		}
	}
}

func (r *localsReader) assign(name *syntax.Name) { r.assigned = append(r.assigned, name.Text) }

func (r *localsReader) isBound(name string) bool {
	if len(r.assigned) > 0 && r.index == nil {
		r.index = map[string]bool{}
	}
	for _, assigned := range r.assigned {
		r.index[assigned] = true
	}
	r.assigned = r.assigned[:0]
	return r.index[name] || r.function.Local(name) != nil
}

func (r *localsReader) read(s *scope, body []syntax.Stmt) {
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *syntax.VarDecl:
			for _, declared := range stmt.Vars {
				r.add(s.cVar(declared))
			}
		case *syntax.AnnAssign:
			r.readAnnotated(s, stmt)
		case *syntax.Assign:
			for _, target := range stmt.Targets {
				if name, ok := target.(*syntax.Name); ok {
					if v := s.declaredByCall(name, stmt.Value); v != nil {
						r.add(v)
					}
				}
				eachTarget(target, r.assign)
			}
		case *syntax.ExprStmt:
			if function, args, called := callee(stmt.X); called && len(args) > 0 && args[0].Name.Text != "" && s.cythonName(function) == "declare" {
				for _, arg := range args {
					r.add(s.typedBy(arg.Name, arg.Value, "Unknown type"))
				}
			}
		case *syntax.With:
			inner, _ := s.withDirectives(stmt)
			for _, item := range stmt.Items {
				eachTarget(item.Target, r.assign)
			}
			r.read(inner, stmt.Body)
		case *syntax.If:
			r.readIf(s, stmt)
		case *syntax.FuncDef:
			s.declareNested(stmt)
		default:
			if loop, ok := stmt.(*syntax.For); ok {
				eachTarget(loop.Target, r.assign)
			}
			eachBlock(stmt, func(block []syntax.Stmt) { r.read(s, block) })
		}
	}
}

func (r *localsReader) readIf(s *scope, stmt *syntax.If) {
	if !stmt.CompileTime {
		s.liveArms(stmt, func(body []syntax.Stmt, _ bool) { r.read(s, body) })
		return
	}
	s.eachArm(stmt, func(arm *scope, body []syntax.Stmt) {
		if arm.dormant == s.dormant {
			r.read(arm, body)
		}
	})
}

func (r *localsReader) readAnnotated(s *scope, stmt *syntax.AnnAssign) {
	name, ok := stmt.Target.(*syntax.Name)
	if !ok {
		return
	}
	if r.isBound(name.Text) {
		s.refuseRedeclaration(name, stmt)
		return
	}
	v, _ := s.annotatedVar(name, stmt)
	v.CDecl = v.Reason == FromAnnotation
	s.checkDefault(v)
	r.add(v)
}

// declareNested resolves a def inside a function.
func (s *scope) declareNested(node *syntax.FuncDef) {
	if node.BadHeader || node.Kind != syntax.Def {
		return
	}
	f, d := s.newFunc(node), s.decorate(node.Decorators, inFunction)
	inner := *s
	inner.directives, inner.later = d.directives, &pending{}
	f.Directives, f.BodyDirectives = d.directives, d.directives
	// A closure is always one of Cython's own function objects.
	f.Directives.Binding = true
	inner.readRole(f, d.others)
	inner.declareParams(f, d.locals)
	inner.declareReturn(f, nil)
	for _, e := range inner.later.evaluated {
		if e.scope.isAnnotation {
			e.scope.requireNames(e.expr)
		}
	}
	pendingBody{&inner, f, d.locals}.declareLocals()
	if s.function.nested == nil {
		s.function.nested = map[*syntax.FuncDef]*Func{}
	}
	s.function.nested[node] = f
}
