package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

const pending = "the resolver has not landed"

type (
	state  struct{}
	locals struct{}
)

// Finder finds a file that a project was not given, such as "pkg/mod.pxd", as
// seen from the file named from. It returns nil if there is none.
type Finder interface {
	Find(from, relative string) *syntax.File
}

// Project is a set of parsed files.
type Project struct{ Fragment bool }

// NewProject parses the files. The finder may be nil.
func NewProject(files []report.File, fragment bool, finder Finder) *Project { panic(pending) }

// Files lists the files given, then those found so far.
func (p *Project) Files() []*syntax.File { panic(pending) }

// File is the file with that name, or nil.
func (p *Project) File(name string) *syntax.File { panic(pending) }

// Module resolves the file named main, which must be in the project.
func (p *Project) Module(main string, settings Settings) *Module { panic(pending) }

// Single resolves one source text as m.pyx.
func Single(source string, r release.Release) *Module { panic(pending) }

// Under is the same module as another release sees it. It is cached.
func (m *Module) Under(r release.Release) *Module { panic(pending) }

// Edited is the module after the edits, which may touch several files.
func (m *Module) Edited(edits []report.Edit) *Module { panic(pending) }

// Apply makes those edits that belong to the file, and returns the new text.
func Apply(file *syntax.File, edits []report.Edit) string { panic(pending) }

// Place converts a Loc for a report.
func (l Loc) Place() report.Place { panic(pending) }

// Text is the source that it covers.
func (l Loc) Text() string { panic(pending) }

// Statement is a top-level statement and the file that holds it.
type Statement struct {
	File *syntax.File
	Stmt syntax.Stmt
}

// Statements is File's top level, with includes expanded and each IF replaced by its compiled arm.
func (m *Module) Statements() []Statement { panic(pending) }

// SyntaxErrors are those of File, its includes and every .pxd that it reads.
func (m *Module) SyntaxErrors() []Problem { panic(pending) }

// Assumptions lists what has been assumed so far.
func (m *Module) Assumptions() []*Assumption { panic(pending) }

// Assume records an assumption, once for each key, with the user's choice applied.
func (m *Module) Assume(a report.Assumption) *Assumption { panic(pending) }

// Lookup finds a module-level name, or returns nil. Builtins are not symbols.
func (m *Module) Lookup(name string) *Symbol { panic(pending) }

// Resolve finds a module-level name, or a dotted name in a cimported module, an enum or a class.
func (m *Module) Resolve(e syntax.Expr) *Symbol { panic(pending) }

// PathOf is the dotted origin of an imported name or its attribute, such as
// "numpy.zeros" for np.zeros, or "builtins.dict" for a name that nothing binds.
// It is "" for anything else.
func (m *Module) PathOf(e syntax.Expr) string { panic(pending) }

// Follow goes from a Python import to the definition, if its module is among
// the files. Otherwise it returns the symbol as it is.
func (m *Module) Follow(s *Symbol) *Symbol { panic(pending) }

// Complete reads a cimported module's implementation, if it is among the files,
// which fills in its classes' methods. It reports whether there is one.
func (m *Module) Complete() bool { panic(pending) }

// CType resolves a type in C syntax, as in a cast. It is never nil.
func (m *Module) CType(file *syntax.File, t *syntax.CType) *Type { panic(pending) }

// TypeExpr resolves the type argument of cython.cast or cython.declare, or returns nil.
func (m *Module) TypeExpr(file *syntax.File, e syntax.Expr) *Type { panic(pending) }

// BuiltinType is the type of that name if this release knows it as one, or nil.
func (m *Module) BuiltinType(name string) *Type { panic(pending) }

// BasicType is a C type such as "unsigned int" or "Py_ssize_t", or nil.
func BasicType(name string) *Type { panic(pending) }

// Func finds a function by its ID.
func (m *Module) Func(id string) *Func { panic(pending) }

// QualName is "f" or "Pool.__init__".
func (f *Func) QualName() string { panic(pending) }

// ID is unique in the module, and the same on every release and after edits
// elsewhere: QualName, with a suffix for a setter, a deleter or a repeated name.
func (f *Func) ID() string { panic(pending) }

// ID is the function's ID, a colon and the name.
func (p *Param) ID() string { panic(pending) }

// Param finds a parameter by name, or returns nil.
func (f *Func) Param(name string) *Param { panic(pending) }

// Reachable reports whether Python code can call it.
func (f *Func) Reachable() bool { panic(pending) }

// Implementation is the definition behind a .pxd's declaration, f itself if it
// has a body, or nil if the body cannot be seen.
func (f *Func) Implementation() *Func { panic(pending) }

// Locals lists the variables that the body declares with cdef, an annotation,
// cython.declare or cython.locals. Inferred types are not modelled here.
func (f *Func) Locals() []*Var { panic(pending) }

// Local finds a parameter or a declared local, or returns nil.
func (f *Func) Local(name string) *Var { panic(pending) }

// QualName is "Pool" or "Outer.Inner".
func (c *Class) QualName() string { panic(pending) }

// TypeName is the name that error messages give: "m.Pool" for a cdef class, and "Pool" for a Python class.
func (c *Class) TypeName() string { panic(pending) }

// Member finds a method, class variable or nested class of c itself, or returns nil.
func (c *Class) Member(name string) *Symbol { panic(pending) }

// Property finds a property of c itself, or returns nil.
func (c *Class) Property(name string) *Property { panic(pending) }

// Attr finds a C attribute of c or of a cdef base, or returns nil.
func (c *Class) Attr(name string) *Var { panic(pending) }

// CMethod finds a cdef or cpdef method of c or of a cdef base, or returns nil.
func (c *Class) CMethod(name string) *Func { panic(pending) }

// Parent is the cdef class that a cdef class extends, or nil.
func (c *Class) Parent() *Class { panic(pending) }

// Parents are the bases that resolve to classes in the project, in order. There is never a cycle.
func (c *Class) Parents() []*Class { panic(pending) }

// Extends reports whether c is other or derives from it, as far as can be seen.
func (c *Class) Extends(other *Class) bool { panic(pending) }
