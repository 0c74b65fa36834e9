package report

// Comparison is what changed for callers between two versions.
type Comparison struct {
	// Breaking is set if a call that worked now fails.
	Breaking bool `json:"breaking"`
	// Tone is that of the gravest change, or passes if there is none.
	Tone Tone `json:"tone"`
	// Title is the verdict in a few words; Summary is a sentence or two.
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Scope says what was compared and what was not.
	Scope string `json:"scope"`
	// BeforeRelease and AfterRelease differ when two releases are compared.
	BeforeRelease string `json:"beforeRelease"`
	AfterRelease  string `json:"afterRelease"`
	// Changes are ordered by gravity, then by place.
	Changes []Change `json:"changes,omitempty"`
	// Spread shows the releases on which the change breaks callers.
	Spread     *Spread    `json:"spread,omitempty"`
	SourceDiff []DiffLine `json:"sourceDiff,omitempty"`
	StubDiff   []DiffLine `json:"stubDiff,omitempty"`
	// Unresolved is what either side needed and could not see.
	Unresolved []Assumption `json:"unresolved,omitempty"`
}

// Change is one difference that a caller can observe.
type Change struct {
	// Tone is refuses if the call worked and now fails, passes for the reverse,
	// converts if a value now arrives changed, and unknown if something changed
	// and its effect cannot be seen.
	Tone     Tone   `json:"tone"`
	Callable string `json:"callable"`
	Text     string `json:"text"`
	// Place is in the newer side. It is zero for something that was removed.
	Place Place `json:"place"`
	// Before and After are the same call on each side. Only an unknown change may lack them.
	Before *Call `json:"before,omitempty"`
	After  *Call `json:"after,omitempty"`
	// Also lists other values that changed in the same way.
	Also []string `json:"also,omitempty"`
	// Hidden is set if the callable's stub is the same on both sides.
	Hidden bool `json:"hidden,omitempty"`
}

// Excerpt is a workspace cut down to what one finding needs.
type Excerpt struct {
	Files   []File `json:"files"`
	Finding string `json:"finding"`
	// Calls holds the call that shows the finding, if it has one.
	Calls []string `json:"calls,omitempty"`
}
