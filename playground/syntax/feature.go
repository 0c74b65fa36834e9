package syntax

import "pyxlens/playground/release"

// A Feature is syntax that the parser takes and some release, or every one, refuses.
type Feature uint8

// The features.
const (
	PositionalOnlyMarker Feature = iota
	BareWalrus
	WalrusInParentheses
	WalrusInBrackets
	EnclosedWithItems
	ExpressionDecorator
	NonASCIIName
	EchoField
	ScopedEnum
	EnumDocstring
	VolatileType
	NestedQuotes
	TemplateString
	MatchStatement
	ExceptGroup
	UnpackingComprehension

	GenericFunction
	GenericClass
	GenericCdefClass
	TypeStatement
	MixedBytes
	CdefReturnAnnotation
	MixedIndentation
	MisplacedCdef
	MisplacedCtypedef
	MisplacedCFunction
	MisplacedCdefClass
	MisplacedClass
	MisplacedStruct
	MisplacedProperty
	// PrintStatement is a print statement, which only language level 2 has.
	PrintStatement
)

const badStatement = "Syntax error in simple statement list"

// refusal is the trait of the releases that take the feature, and what the others say.
func (f Feature) refusal(r release.Release) (release.Trait, string) {
	switch f {
	case PositionalOnlyMarker:
		return release.Python38Syntax, "Expected an identifier, found '/'"
	case BareWalrus:
		return release.Python38Syntax, "Expected an identifier or literal"
	case WalrusInParentheses:
		return release.Python38Syntax, "Expected ')', found ':'"
	case WalrusInBrackets:
		return release.Python38Syntax, "Expected ']', found ':'"
	case EnclosedWithItems:
		return release.Python38Syntax, "Expected ')', found 'as'"
	case ExpressionDecorator:
		return release.Python38Syntax, "Expected a newline after decorator"
	case NonASCIIName:
		return release.Python38Syntax, "Unrecognized character"
	case EchoField:
		return release.Python38Syntax, "Expected ')', found '='"
	case ScopedEnum:
		return release.NewerCSyntax, "Expected ':', found 'class'"
	case EnumDocstring:
		return release.NewerCSyntax, "Expected an identifier"
	case VolatileType:
		return release.NewerCSyntax, "Syntax error in C variable declaration"
	case NestedQuotes:
		return release.NestedFormatStrings, "missing '}' in format string expression"
	case TemplateString:
		return release.NestedFormatStrings, badStatement
	case MatchStatement:
		if r.Has(release.ParsesMatch) {
			return release.MatchAndExceptGroups, "Structural pattern match is not yet implemented"
		}
		return release.MatchAndExceptGroups, badStatement
	case ExceptGroup:
		return release.MatchAndExceptGroups, "starred expression is not allowed here"
	case UnpackingComprehension:
		return release.UnpacksInComprehensions, "iterable unpacking cannot be used in comprehension"
	case GenericFunction:
		return 0, "Expected '(', found '['. Did you use cdef syntax in a Python declaration? " +
			"Use decorators and Python type annotations instead."
	case GenericClass:
		return 0, "Expected ':', found '['"
	case GenericCdefClass:
		return 0, "Name options only allowed for 'public', 'api', or 'extern' C class"
	case MixedBytes:
		return 0, "Cannot mix string literals of different types, expected u'', got b''"
	case CdefReturnAnnotation:
		return 0, "Return type annotation is not allowed in cdef/cpdef signatures. " +
			"Please define it before the function name, as in C signatures."
	case MixedIndentation:
		return 0, "Mixed use of tabs and spaces"
	case MisplacedCdef:
		return 0, "cdef statement not allowed here"
	case MisplacedCtypedef:
		return 0, "ctypedef statement not allowed here"
	case MisplacedCFunction:
		return 0, "C function definition not allowed here"
	case MisplacedCdefClass:
		return 0, "Extension type definition not allowed here"
	case MisplacedClass:
		return 0, "class definition not allowed here"
	case MisplacedStruct:
		return 0, "C struct/union/enum definition not allowed here"
	}
	return 0, badStatement
}

// A FeatureUse is where a Feature is first used.
type FeatureUse struct {
	Span
	Feature Feature
}

//go:noinline
func (s *scanner) use(feature Feature, at Span) {
	for _, earlier := range s.file.Features {
		if earlier.Feature == feature {
			return
		}
	}
	s.file.Features = append(s.file.Features, FeatureUse{at, feature})
}

// misplaced notes a definition in a body that cannot hold it, unless the text
// is so broken that the body's kind is in doubt.
//
//go:noinline
func (p *parser) misplaced(feature Feature, when bool) {
	if when && p.muted == 0 {
		p.use(feature, p.tok.Span)
	}
}

// Refusal is the first compile error that a release gives for the file's
// Features, in the compiler's own words.
func (f *File) Refusal(r release.Release, languageLevel string) (Error, bool) {
	for _, use := range f.Features {
		if use.Feature == PrintStatement && languageLevel == "2" {
			continue
		}
		if takes, message := use.Feature.refusal(r); !r.Has(takes) {
			return Error{use.Span, message}, true
		}
	}
	return Error{}, false
}
