package resolve

// SymbolKind says what a name is bound to.
type SymbolKind uint8

// The kinds of symbol.
const (
	// SymVariable is a module or class variable. Var is set, and Var.Default is
	// what is assigned to it.
	SymVariable SymbolKind = iota
	// SymFunc has Func set.
	SymFunc
	// SymClass has Class set, and Type too for a cdef class.
	SymClass
	// SymType is a typedef, struct, enum, fused type or C++ class, with Type set.
	SymType
	// SymEnumMember has Type and Member set.
	SymEnumMember
	// SymImport is a Python import, or a name of the cython module.
	SymImport
	// SymModule is a cimported module. Module is nil if its .pxd cannot be seen.
	SymModule
	// SymUnseen is cimported from a .pxd that cannot be seen, or declared there
	// as a kind of thing that is not modelled.
	SymUnseen
	// SymConstant is a DEF constant. Var.Default is its value.
	SymConstant
)

// Symbol is what one name means in a module or class.
type Symbol struct {
	Kind SymbolKind
	Name string
	Loc  Loc
	// Path is the dotted origin of an imported or cimported name, such as
	// "typing.Optional", "numpy" or ".sibling.Thing".
	Path string
	// CImported and Imported say how it came in. `cimport numpy` beside
	// `import numpy` gives one SymModule with both.
	CImported, Imported bool
	// Unsure is set if the name is bound more than once, or under a condition
	// that holds only at run time, so that its value cannot be relied on.
	Unsure bool

	Var    *Var
	Func   *Func
	Class  *Class
	Type   *Type
	Member *EnumMember
	Module *Module

	// ambiguous is set once Cython no longer takes an import for what it names.
	ambiguous bool
	// ofCython marks the cython module or one of its names, as the directives know it.
	ofCython bool
	// assumed marks a name that a fragment uses and does not bind.
	assumed bool
	// value is a DEF constant's.
	value constant
	// standIn is the type assumed for an unseen name.
	standIn *Type
}
