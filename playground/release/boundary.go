package release

// How values are converted.
var (
	// ConvertsPythonNumbers turns any number into a Python int or float where
	// one is declared, instead of refusing all but that exact type.
	ConvertsPythonNumbers = since(V3_2)
	// CTupleTakesSequences accepts any sequence for a C tuple, not only a tuple.
	CTupleTakesSequences = since(V3_0)
	// StructFetchesFirst looks up all of a struct's fields before it converts any.
	StructFetchesFirst = since(V3_3)
	// MapTakesMappings fills a C++ map from anything with items(), not only a dict.
	MapTakesMappings = since(V3_0)
	// IndexIsCast reads a C integer subscript of a cdef class as a Py_ssize_t, and casts it unchecked.
	IndexIsCast = since(V3_3)
	// EnumsKeepTheirClass turns a cpdef enum's C value into a member, not an int.
	EnumsKeepTheirClass = since(V3_0)
	// EnumsAreFlags makes a cpdef enum an IntFlag, not an IntEnum.
	EnumsAreFlags = since(V3_0) & before(V3_3)
)

// How arguments are matched to parameters.
var (
	// PositionalOnlyIsFast gives a function whose parameters are all
	// positional-only the calling conventions for no argument or one.
	PositionalOnlyIsFast = since(V3_0)
	// KeywordsCheckedFirst reports a bad keyword before a missing argument.
	KeywordsCheckedFirst = since(V3_1)
	// FusedNoneNeedsLeave matches None to a fused memoryview only if the parameter allows None.
	FusedNoneNeedsLeave = since(V3_0)
	// FusedNamesMissingKeyword names a missing keyword-only fused argument, where
	// earlier releases print nothing.
	FusedNamesMissingKeyword = since(V3_2)
	// FusedCpdefHasShortName calls a fused cpdef function __pyx_fuse_0f in errors, not by its whole C name.
	FusedCpdefHasShortName = before(V3_3)
	// FusedMissIsAmbiguous calls it ambiguous when none of several fused arguments matches.
	FusedMissIsAmbiguous = since(V3_2)
)

// ParsesModernPython is what generated programs need for positional-only
// parameters, postponed annotations and cdef dataclasses.
var ParsesModernPython = since(V3_0)
