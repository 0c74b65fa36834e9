package release

// The traits that decide which fixes suit a release.
var (
	// CFunctionsRaise lets a C function with no exception clause pass an exception on.
	CFunctionsRaise = since(V3_0)
	// Current marks the releases that projects still move between.
	Current = since(V3_0)
)
