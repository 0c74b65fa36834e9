package release

// What each release's parser takes.
var (
	// Python38Syntax is "/", ":=", f"{x=}", non-ASCII names, any expression as a
	// decorator and parenthesised with-items.
	Python38Syntax = since(V3_0)
	// NewerCSyntax is volatile, enum class and a docstring in an enum.
	NewerCSyntax = since(V3_0)
	// ParsesMatch releases recognise a match statement, if only to refuse it.
	ParsesMatch = since(V3_1)
	// NestedFormatStrings is an f-string's own quote inside its fields, and t-strings.
	NestedFormatStrings = since(V3_2)
	// MatchAndExceptGroups is the match statement and except*.
	MatchAndExceptGroups = since(V3_3)
	// UnpacksInComprehensions is {**d for d in ds}.
	UnpacksInComprehensions = since(V3_3)
)
