package resolve

import (
	"path"
	"strconv"

	"pyxlens/playground/syntax"
)

// pending is the work that Cython does only after it has declared the whole file.
type pending struct {
	bodies  []pendingBody
	classes []*scope
	// evaluated are the expressions that run at import, whose names must exist.
	evaluated []pendingExpr
	including []*syntax.File
	// nesting counts the statements around the one being declared.
	nesting int
	// cythonNames maps the names that the file imports from cython to their origins.
	cythonNames map[string]string
}

type pendingExpr struct {
	scope *scope
	expr  syntax.Expr
}

// Statement is a top-level statement and the file that holds it.
type Statement struct {
	File *syntax.File
	Stmt syntax.Stmt
}

// Statements is File's top level, with includes expanded and each IF replaced by its compiled arm.
func (m *Module) Statements() []Statement { return m.statements }

// Func finds a function by its ID.
func (m *Module) Func(id string) *Func { return m.byID[id] }

func (m *Module) declarePxd() {
	if m.Pxd != nil {
		m.build.read = append(m.build.read, m.Pxd)
		m.declareFile(m.Pxd, true)
	}
}

func (m *Module) declareImplementation() {
	// The compiler looks for `cimport cython` in the file that uses a directive.
	for _, symbol := range m.Symbols {
		symbol.ofCython = false
	}
	m.declareFile(m.File, path.Ext(m.File.Name) == ".pxd")
	m.listGeneratedInits()
	m.identifyFuncs()
	m.requireDefinitions()
	m.orderProblems()
}

func (m *Module) declareFile(file *syntax.File, inPxd bool) {
	s := &scope{module: m, file: file, inPxd: inPxd, later: &pending{including: []*syntax.File{file}}}
	s.readHeader()
	if refusal, refused := file.Refusal(m.Release, s.directives.LanguageLevel); refused {
		s.fail(parsing, refusal.Span, refusal.Message)
	}
	m.Directives = s.directives
	m.reading = true
	s.declareAhead(file.Body)
	if m.Project.Fragment && file == m.build.mainFile {
		s.declareFragment()
	} else {
		s.declareAll(file.Body)
	}
	m.reading = false
	for _, c := range s.later.classes {
		c.finishDataclass()
	}
	for _, body := range s.later.bodies {
		body.declareLocals()
	}
	for _, e := range s.later.evaluated {
		e.scope.requireNames(e.expr)
	}
}

func (s *scope) declareAll(body []syntax.Stmt) {
	for _, stmt := range body {
		s.declare(stmt)
	}
}

func (s *scope) declare(stmt syntax.Stmt) {
	switch stmt := stmt.(type) {
	case *syntax.Include:
		s.include(stmt, func(inner *scope) { inner.declareAll(inner.file.Body) })
		return
	case *syntax.If:
		if stmt.CompileTime {
			s.declareArms(stmt)
			return
		}
	}
	if m := s.module; s.later.nesting == 0 && !s.dormant && s.later.including[0] == m.File {
		m.statements = append(m.statements, Statement{s.file, stmt})
	}
	s.later.nesting++
	s.declareOne(stmt)
	s.later.nesting--
}

func (s *scope) declareOne(stmt syntax.Stmt) {
	switch stmt := stmt.(type) {
	case *syntax.FuncDef:
		s.declareFunc(stmt)
	case *syntax.ClassDef:
		s.declareClass(stmt)
	case *syntax.Property:
		s.declareOldProperty(stmt)
	case *syntax.Import:
		s.declareImport(stmt)
	case *syntax.FromImport:
		s.declareFromImport(stmt)
	case *syntax.VarDecl:
		s.declareCVars(stmt)
	case *syntax.Assign:
		s.declareAssignment(stmt)
	case *syntax.AnnAssign:
		s.declareAnnotated(stmt)
	case *syntax.AugAssign:
		s.bindTargets(stmt.Target)
	case *syntax.TypeAlias:
		s.bindVariable(stmt.Name, nil, nil)
	case *syntax.TypeDef:
		s.declareTypedef(stmt.Name, s.cType(stmt.Type), stmt.Visibility == syntax.Extern)
	case *syntax.FusedDef:
		s.declareFused(stmt)
	case *syntax.StructDef:
		s.declareStruct(stmt)
	case *syntax.EnumDef:
		s.declareEnum(stmt)
	case *syntax.ExternBlock:
		s.declareAll(stmt.Body)
	case *syntax.Define:
		s.define(stmt)
	case *syntax.With:
		s.declareWith(stmt)
	case *syntax.If:
		s.liveArms(stmt, func(body []syntax.Stmt, certain bool) {
			if certain {
				s.declareAll(body)
			} else {
				s.maybe().declareAll(body)
			}
		})
	case *syntax.Del:
		for _, target := range stmt.Targets {
			s.bindTargets(target)
		}
	case *syntax.BadStmt:
	default:
		s.declareControl(stmt)
	}
}

// declareControl handles the statements whose blocks may or may not run.
func (s *scope) declareControl(stmt syntax.Stmt) {
	if loop, ok := stmt.(*syntax.For); ok {
		s.maybe().bindTargets(loop.Target)
	}
	eachBlock(stmt, func(body []syntax.Stmt) { s.maybe().declareAll(body) })
}

func (s *scope) maybe() *scope {
	inner := *s
	inner.conditional = true
	return &inner
}

// eachBlock visits the blocks of a loop, try or match statement.
func eachBlock(stmt syntax.Stmt, visit func([]syntax.Stmt)) {
	switch stmt := stmt.(type) {
	case *syntax.While:
		visit(stmt.Body)
		visit(stmt.Else)
	case *syntax.For:
		visit(stmt.Body)
		visit(stmt.Else)
	case *syntax.Try:
		visit(stmt.Body)
		for _, handler := range stmt.Handlers {
			visit(handler.Body)
		}
		visit(stmt.Else)
		visit(stmt.Finally)
	case *syntax.Match:
		for _, c := range stmt.Cases {
			visit(c.Body)
		}
	}
}

// include runs read on the included file, if it can be found.
func (s *scope) include(stmt *syntax.Include, read func(*scope)) {
	b, later := s.module.build, s.later
	file := b.project.find(s.file, stmt.Path)
	if file == nil {
		s.module.assumeMissingInclude(stmt.Path, s.loc(stmt.Span))
		return
	}
	b.included += len(file.Source)
	for _, open := range later.including {
		if open == file {
			s.fail(parsing, stmt.Span, quoted(stmt.Path)+" includes itself")
			return
		}
	}
	if len(later.including) > maxFileDepth || b.included > maxIncluded {
		s.fail(parsing, stmt.Span, "pyxlens reads includes up to "+strconv.Itoa(maxFileDepth)+" deep and "+strconv.Itoa(maxIncluded>>21)+" MB in all")
		return
	}
	inner := *s
	inner.file = file
	if !s.dormant {
		b.read = append(b.read, file)
	}
	if refusal, refused := file.Refusal(s.module.Release, s.directives.LanguageLevel); refused {
		inner.fail(parsing, refusal.Span, refusal.Message)
	}
	later.including = append(later.including, file)
	read(&inner)
	later.including = later.including[:len(later.including)-1]
}

// declareAhead declares the cdef classes, structs and enums, which may be used
// above their definitions.
func (s *scope) declareAhead(body []syntax.Stmt) {
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *syntax.ClassDef:
			if s.looksLikeCClass(stmt) {
				s.cClass(stmt)
			}
		case *syntax.StructDef:
			s.structType(stmt)
		case *syntax.EnumDef:
			s.enumType(stmt)
		case *syntax.ExternBlock:
			s.declareAhead(stmt.Body)
		case *syntax.Define:
			s.define(stmt)
		case *syntax.Import, *syntax.FromImport:
			s.noteCythonImport(stmt)
		case *syntax.Include:
			s.include(stmt, func(inner *scope) { inner.declareAhead(inner.file.Body) })
		case *syntax.If:
			if stmt.CompileTime {
				s.eachArm(stmt, func(arm *scope, body []syntax.Stmt) {
					if !arm.dormant {
						arm.declareAhead(body)
					}
				})
			}
		}
	}
}

func (m *Module) identifyFuncs() {
	m.byID = make(map[string]*Func, len(m.Funcs))
	var repeats map[string]int
	for _, f := range m.Funcs {
		f.id = f.QualName()
		switch f.Role {
		case Setter:
			f.id += ".setter"
		case Deleter:
			f.id += ".deleter"
		default:
		}
		if m.byID[f.id] != nil {
			if repeats == nil {
				repeats = map[string]int{}
			}
			repeats[f.id]++
			f.id += "#" + strconv.Itoa(repeats[f.id]+1)
		}
		m.byID[f.id] = f
	}
}
