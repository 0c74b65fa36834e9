package trace

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A world is what importing a module leaves behind. Runs share it, and each
// undoes its own changes.
type world struct {
	main    *resolve.Module
	globals map[*resolve.Module]table
	classes map[*resolve.Class]*class
	enums   map[*resolve.EnumDef]object
	records map[*boundary.LibType]record
	scopes  map[syntax.Node]*scope
	// defaults holds each default's value, which is made once.
	defaults map[syntax.Expr]object
	// definitions finds the *resolve.Func or *resolve.Class of a statement.
	definitions map[syntax.Node]any
	// reached holds the definitions whose effects have been forgotten: see forget.
	reached map[syntax.Node]bool
	// unstable names the globals and attributes that code which was not followed may have set.
	unstable map[string]bool
	// open is set if a module may have names that are not known.
	open          bool
	importFailure string
}

func newWorld(m *resolve.Module) *world {
	return &world{
		main:        m,
		globals:     map[*resolve.Module]table{},
		classes:     map[*resolve.Class]*class{},
		enums:       map[*resolve.EnumDef]object{},
		records:     map[*boundary.LibType]record{},
		scopes:      map[syntax.Node]*scope{},
		defaults:    map[syntax.Expr]object{},
		definitions: map[syntax.Node]any{},
		reached:     map[syntax.Node]bool{},
		unstable:    map[string]bool{},
	}
}

// globalsOf imports the module, the first time it is asked.
func (t *tracer) globalsOf(m *resolve.Module) table {
	vars, imported := t.globals[m]
	if imported {
		return vars
	}
	vars = table{}
	t.globals[m] = vars
	if m != t.main && !m.Complete() {
		return vars
	}
	if m != t.main && len(m.Errors) > 0 && !t.isInterpreted(m) {
		t.importFailure = quote(m.Name) + " does not compile: " + strings.TrimSuffix(m.Errors[0].Message, ".")
	}
	for _, f := range m.Funcs {
		if f.Node != nil {
			t.definitions[f.Node] = f
		}
	}
	for _, c := range m.Classes {
		if c.Node != nil {
			t.definitions[c.Node] = c
		}
	}
	for _, s := range m.Symbols {
		if s.Kind == resolve.SymVariable && s.Var.CDecl && !s.CImported && !inExternBlock(s.Loc) {
			vars[s.Name] = t.zero(s.Var.Type)
		}
	}
	importer := &tracer{world: t.world, opts: t.opts, result: &Result{}, importing: true, nesting: t.nesting}
	for _, s := range m.Statements() {
		importer.frame = &frame{module: m, file: s.File, directives: &m.Directives, vars: vars, python: t.isInterpreted(m)}
		if h := importer.tolerate(s.Stmt); h != nil {
			importer.failImport(m, h)
			break
		}
	}
	return vars
}

// inExternBlock reports whether a declaration describes something in a C header.
func inExternBlock(l resolve.Loc) bool {
	at, _ := slices.BinarySearchFunc(l.File.Body, l.Span.Start, func(s syntax.Stmt, start int32) int { return int(s.Range().End - start) })
	if at == len(l.File.Body) {
		return true
	}
	if decl, ok := l.File.Body[at].(*syntax.VarDecl); ok {
		return decl.Visibility == syntax.Extern
	}
	_, assigned := l.File.Body[at].(*syntax.Assign)
	return !assigned
}

func (t *tracer) failImport(m *resolve.Module, h *halt) {
	what := "crashes"
	if h.outcome == report.Raises {
		what = "raises " + h.exception.ShortName()
		t.try(func() { what += ": " + t.str(h.exception) })
	}
	if t.importFailure == "" {
		t.importFailure = "importing " + quote(m.Name) + " fails at line " + strconv.Itoa(int(lineOf(h.loc))) + ", where it " + what
	}
}

// tolerate runs a statement of a top level or a class body, and returns its
// exception, if any. One that cannot be followed is taken to succeed, since a
// module is written to be imported.
func (t *tracer) tolerate(s syntax.Stmt) *halt {
	t.steps = 0
	h := t.try(func() { t.exec(s) })
	if h == nil || h.decided() {
		return h
	}
	t.steps = 0
	t.forget(s)
	return nil
}

// forget makes unknown all that a statement may have changed: the names that it
// binds, the values that it mentions, and the same for each function that it mentions.
func (t *tracer) forget(s syntax.Stmt) {
	boundNames([]syntax.Stmt{s}, func(name string) {
		t.frame.vars[name] = boundary.Anything()
		t.open = t.open || name == "*"
	})
	queue := []syntax.Node{s}
	for i := 0; i < len(queue); i++ {
		syntax.Inspect(queue[i], func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.FuncDef:
				return i > 0
			case *syntax.Global:
				for _, name := range n.Names {
					t.unstable[name.Text] = true
				}
			case *syntax.Assign:
				for _, target := range n.Targets {
					t.forgetTarget(target)
				}
			case *syntax.AugAssign:
				t.forgetTarget(n.Target)
			case *syntax.Name:
				if code := t.forgetName(n.Text); code != nil && !t.reached[code] {
					t.reached[code] = true
					queue = append(queue, code)
				}
			}
			return true
		})
	}
}

// forgetTarget notes a store such as `Class.name = ...`.
func (t *tracer) forgetTarget(target syntax.Expr) {
	if a, ok := target.(*syntax.Attribute); ok {
		t.unstable["."+a.Name.Text] = true
	}
}

// forgetName blurs the name's value, and returns its code if it has any.
func (t *tracer) forgetName(name string) syntax.Node {
	t.open = t.open || listed(name, "globals exec vars")
	for _, vars := range [...]table{t.frame.vars, t.globals[t.frame.module]} {
		if v := vars[name]; v != nil && t.try(func() { t.blur(v, 0) }) != nil {
			vars[name] = boundary.Anything()
		}
	}
	switch symbol := t.frame.module.Lookup(name); {
	case symbol == nil:
	case symbol.Func != nil && symbol.Func.Node != nil:
		return symbol.Func.Node
	case symbol.Class != nil && symbol.Class.Node != nil:
		if c := t.classes[symbol.Class]; c != nil && !t.reached[symbol.Class.Node] {
			for _, v := range c.vars {
				if v != nil {
					t.try(func() { t.blur(v, 0) })
				}
			}
		}
		return symbol.Class.Node
	}
	return nil
}

// A project module as a value.
type moduleValue struct{ *resolve.Module }

func (t *tracer) importModule(path string) object {
	if path == t.main.Name {
		return opaque(moduleValue{t.main})
	}
	if m := t.frame.module.Sibling(path); m != nil {
		t.globalsOf(m)
		return opaque(moduleValue{m})
	}
	return libraryValue(path)
}

func (t *tracer) execImport(s *syntax.Import) {
	for _, alias := range s.Names {
		name, path := alias.As.Text, alias.Name.Text
		if name == "" {
			name, _, _ = strings.Cut(path, ".")
			path = name
		}
		// The compiler removes `import cython`.
		if !s.Cimport && path != "cython" {
			t.guardedImport()
			t.store(name, t.importModule(path), resolve.AnyObject)
		}
	}
}

func (t *tracer) execFromImport(s *syntax.FromImport) {
	path := strings.Repeat(".", s.Level) + s.Module.Text
	if s.Cimport || path == "cython" || strings.HasPrefix(path, "cython.") || path == "__future__" {
		return
	}
	if path == ".cython" || !listed(path, "typing collections collections.abc dataclasses enum math functools") {
		t.guardedImport()
	}
	module := t.importModule(path)
	for _, alias := range s.Names {
		name := alias.Name.Text
		if name == "*" {
			t.unmodelled()
		}
		v := libraryValue(path + "." + name)
		if m, ok := module.Data.(moduleValue); ok {
			if v = t.exported(m.Module, name); v == nil && (t.open || m.Project.Fragment || m.File == nil || strings.Contains(m.File.Name, "__init__")) {
				t.unmodelled()
			} else if v == nil {
				t.raise("ImportError", "cannot import name "+name)
			}
		}
		if alias.As.Text != "" {
			name = alias.As.Text
		}
		// A name that is also cimported keeps its C meaning.
		if symbol := t.frame.module.Lookup(name); t.frame.scope == nil && symbol != nil && symbol.Kind == resolve.SymClass {
			t.frame.vars[name] = v
		} else {
			t.store(name, v, resolve.AnyObject)
		}
	}
}

// guardedImport stops at an import inside `try`: the author expects that it may fail.
func (t *tracer) guardedImport() {
	if t.frame.guards > 0 {
		t.stop("whether " + t.code() + " succeeds depends on what is installed")
	}
}

// opaque is a value that only this package can look into.
func opaque(data any) object {
	v := boundary.Anything()
	v.Data = data
	return v
}
