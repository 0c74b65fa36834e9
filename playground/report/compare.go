package report

// Comparison is what changed for callers between two versions.
type Comparison struct {
	// Breaking is set if a call that worked now fails.
	Breaking bool     `json:"breaking"`
	Summary  string   `json:"summary"`
	Changes  []Change `json:"changes,omitempty"`
	// Spread shows the releases on which the change breaks callers.
	Spread   *Spread    `json:"spread,omitempty"`
	StubDiff []DiffLine `json:"stubDiff,omitempty"`
	// Unresolved is what either side needed and could not see.
	Unresolved []Assumption `json:"unresolved,omitempty"`
}

// Change is one difference that a caller can observe.
type Change struct {
	// Tone is refuses if the call worked and now fails, passes for the reverse,
	// and converts if a value now arrives changed.
	Tone     Tone   `json:"tone"`
	Callable string `json:"callable"`
	Text     string `json:"text"`
	Place    Place  `json:"place"`
	Before   *Call  `json:"before,omitempty"`
	After    *Call  `json:"after,omitempty"`
	// Hidden is set if the callable's stub is the same on both sides.
	Hidden bool `json:"hidden,omitempty"`
}

// Excerpt is a workspace cut down to what one finding needs.
type Excerpt struct {
	Files   []File `json:"files"`
	Finding string `json:"finding"`
}
