package report

// StubOptions are the generator's switches.
type StubOptions struct {
	// Private includes names that start with an underscore.
	Private bool `json:"private,omitempty"`
	// NoDocstrings leaves docstrings out.
	NoDocstrings bool `json:"noDocstrings,omitempty"`
}

// Stub is a generated .pyi file.
type Stub struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Links tie lines of the stub to the source they came from.
	Links []StubLink `json:"links,omitempty"`
	// Marks are where the stub and the run time disagree.
	Marks []StubMark `json:"marks,omitempty"`
}

// StubLink ties the stub's lines First to Last, counted from 1, to a definition.
type StubLink struct {
	First  int32 `json:"first"`
	Last   int32 `json:"last"`
	Source Place `json:"source"`
}

// StubMark is one disagreement between the stub and the run time.
type StubMark struct {
	Line int32 `json:"line"`
	// Tone is refuses where the run time is stricter than the stub, and passes
	// where it takes more.
	Tone Tone   `json:"tone"`
	Text string `json:"text"`
}

// Checker answers whether a type checker would accept a call, given the stub.
type Checker struct {
	// Tone is passes, refuses or unknown.
	Tone Tone   `json:"tone"`
	Text string `json:"text"`
}
