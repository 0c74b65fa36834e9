package report

// Severity ranks a finding.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Finding is one problem in the source.
type Finding struct {
	// ID is unique in a report, and survives edits to other definitions.
	ID       string   `json:"id"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Place    Place    `json:"place"`
	// Title is a short headline; Message is a sentence or two that stand alone.
	Title   string `json:"title"`
	Message string `json:"message"`
	// Callable and Parameter are the Callable's name and the Parameter's ID.
	Callable  string `json:"callable,omitempty"`
	Parameter string `json:"parameter,omitempty"`
	// Related are the other places involved, such as the helper that is never reached.
	Related []Note `json:"related,omitempty"`
	// Example is a call that shows the problem.
	Example *Call `json:"example,omitempty"`
	// Assumes holds the keys of the assumptions that the finding rests on.
	Assumes []string `json:"assumes,omitempty"`
	// Selected marks the finding that is spelt out. Only that one has its first
	// Fix, and MoreFixes if there are others to ask for.
	Selected  bool `json:"selected,omitempty"`
	Fix       *Fix `json:"fix,omitempty"`
	MoreFixes bool `json:"moreFixes,omitempty"`
}

// Fix is a patch that has been applied to a copy and analysed again.
type Fix struct {
	Title       string `json:"title"`
	Why         string `json:"why,omitempty"`
	Recommended bool   `json:"recommended,omitempty"`
	// ChangesBehaviour marks a fix that does more than mend its finding.
	ChangesBehaviour bool   `json:"changesBehaviour,omitempty"`
	Edits            []Edit `json:"edits,omitempty"`
	// Diff is the edits as lines to show.
	Diff []DiffLine `json:"diff,omitempty"`
	// Effects are what the second analysis found changed and unchanged.
	Effects []Effect `json:"effects,omitempty"`
}

// Effect is one checked consequence of a fix.
type Effect struct {
	// Tone is passes for what is mended or kept, refuses for what breaks, and
	// converts for another change.
	Tone Tone   `json:"tone"`
	Text string `json:"text"`
}

// DiffLine is one line of a diff, without its line end.
type DiffLine struct {
	// Op is "+", "-", " " for context, or "@" for a gap or a file's name.
	Op   string `json:"op"`
	Text string `json:"text"`
	// Line is its number in the old text; 0 if it is added.
	Line int32 `json:"line,omitempty"`
}

// Takeaway is what a user copies out for one fix.
type Takeaway struct {
	// Patch is a unified diff for `git apply`.
	Patch string `json:"patch"`
	// Test is a pytest file that fails before the fix and passes after.
	Test string `json:"test,omitempty"`
	// Guideline is Markdown for a contributor guide.
	Guideline string `json:"guideline,omitempty"`
}
