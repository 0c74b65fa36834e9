package release

// Current marks the releases that projects still move between.
var Current = since(V3_0)
