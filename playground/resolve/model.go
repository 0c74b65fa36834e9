// Package resolve works out what each name and annotation of a module means to
// one release of Cython, under the directives in force.
//
// It follows the compiler's own order: the module's .pxd first, then a forward
// declaration of every cdef class, struct and enum, then each statement in turn.
// Results live in the tables below; the syntax tree stays as parsed.
package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// Loc is a range of one file. The zero Loc is nowhere.
type Loc struct {
	File *syntax.File
	Span syntax.Span
}

// Settings is all that is outside the source and decides what it means.
type Settings struct {
	Release release.Release
	// Package is the dotted package of the main module, if any.
	Package string
	// Directives are the build's.
	Directives map[string]string
	// Assumptions maps an Assumption's key to the user's choice.
	Assumptions map[string]string
}

// Module is one resolved module. It is not safe for concurrent use.
type Module struct {
	// Name is dotted, as it shows in the names of classes.
	Name     string
	Release  release.Release
	Settings Settings
	Project  *Project
	// File is the implementation, and Pxd the declarations. A cimported module
	// may lack File; any module may lack Pxd.
	File, Pxd *syntax.File
	// Directives are those in force at the top level.
	Directives Directives

	// Funcs lists, in source order, every function and method with a body that
	// is not nested in a function, from both arms of each IF, and each generated __init__.
	Funcs []*Func
	// Classes lists the classes that File defines, in source order.
	Classes []*Class
	// Symbols lists the module-level names in order of first binding, the .pxd's first.
	Symbols []*Symbol
	// Errors are why this release refuses the module, the one it prints first
	// coming first. Syntax errors are not among them: see SyntaxErrors.
	Errors []Problem
	// Doubt says why it is not known whether this release compiles the module, or is empty.
	Doubt Problem
	// Traced is where the tracer keeps what it has learnt of the module.
	Traced any

	build *build
	names map[string]*Symbol
	byID  map[string]*Func
	// library is set for a module whose .pxd ships with Cython or NumPy.
	library bool
	// completed is set once the implementation has been looked for.
	completed  bool
	statements []Statement
	problems   []stagedProblem
	// openEnded is the star cimport or include, unseen, that may bind any name.
	openEnded *Symbol
	// starImported is set by a Python star import, which may bind any name at run time.
	starImported bool
	// starLibraries are the libraries that it cimports all of.
	starLibraries []*Module
	// reading is set while a file is being declared, which a cycle of cimports can see.
	reading bool
}

// Problem is a message about a place.
type Problem struct {
	Loc     Loc
	Message string
}

// Assumption stands in for something unseen.
type Assumption struct {
	report.Assumption
	// Confirmed is set if the user made the choice, or there is none to make.
	Confirmed bool

	standIn *Type
}
