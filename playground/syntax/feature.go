package syntax

import "pyxlens/playground/release"

// A Feature is syntax that the parser takes and some release refuses.
type Feature uint8

// The features.
const (
	PositionalOnlyMarker Feature = iota
	WalrusOperator
	MatchStatement
	ExceptGroup
	EnclosedWithItems
	ExpressionDecorator
	GenericFunction
	GenericClass
	TypeStatement
	StarredAnnotation
	NonASCIIName
	EchoField
	NestedQuotes
	TemplateString
	MixedBytes
	ScopedEnum
	EnumDocstring
	VolatileType
	CdefReturnAnnotation
	MisplacedCdef
	MixedIndentation
)

// A FeatureUse is where a Feature is first used.
type FeatureUse struct {
	Span
	Feature Feature
}

func (s *scanner) use(feature Feature, at Span) {
	for _, earlier := range s.file.Features {
		if earlier.Feature == feature {
			return
		}
	}
	s.file.Features = append(s.file.Features, FeatureUse{at, feature})
}

// Refusal is the compile error that a release gives for the file's syntax, if it gives one.
func (f *File) Refusal(r release.Release) (Error, bool) { return Error{}, false }
