package report

// Report answers a Request.
type Report struct {
	// Refusal says why there is no answer: a bad request, or input past a limit.
	Refusal string `json:"refusal,omitempty"`
	Release string `json:"release,omitempty"`
	// Releases names every release that can be chosen, oldest first.
	Releases []string `json:"releases,omitempty"`
	Module   string   `json:"module,omitempty"`
	// Helpers is the list in force: the workspace's, or the default.
	Helpers []string `json:"helpers,omitempty"`

	Assumptions []Assumption `json:"assumptions,omitempty"`
	// Callables are in source order.
	Callables []Callable `json:"callables,omitempty"`
	// Findings are ordered by severity, then by place. They include the rules
	// "syntax-error" and "compile-error".
	Findings []Finding `json:"findings,omitempty"`
	// AllClear says why no fix is needed, when there is no error or warning.
	AllClear string `json:"allClear,omitempty"`
	Stub     *Stub  `json:"stub,omitempty"`
	// Calls answers Request.Calls, in order.
	Calls []Call `json:"calls,omitempty"`
	// Suggestions are calls worth trying, the most telling first.
	Suggestions []string `json:"suggestions,omitempty"`

	Values     []ValueRow  `json:"values,omitempty"`
	Fixes      []Fix       `json:"fixes,omitempty"`
	Takeaway   *Takeaway   `json:"takeaway,omitempty"`
	FixAll     *Fix        `json:"fixAll,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
	Excerpt    *Excerpt    `json:"excerpt,omitempty"`
	// Comment is Markdown for a code review.
	Comment string `json:"comment,omitempty"`
}

// Assumption stands in for something that the analyzer cannot see.
type Assumption struct {
	// Key is what Workspace.Assumptions files the user's choice under.
	Key   string `json:"key"`
	Text  string `json:"text"`
	Place Place  `json:"place"`
	// Choices are what may be assumed, and Chosen is the ID of the one in force.
	Choices []Choice `json:"choices,omitempty"`
	Chosen  string   `json:"chosen,omitempty"`
	// Action labels a button that settles the matter, by applying Edits or by
	// adding a file named MissingFile.
	Action      string `json:"action,omitempty"`
	Edits       []Edit `json:"edits,omitempty"`
	MissingFile string `json:"missingFile,omitempty"`
}

// Choice is one thing that may be assumed.
type Choice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Spread shows how one question is answered on every release. It is given only
// where they disagree.
type Spread struct {
	// Summary is a few words, such as "passes on 3.0, TypeError from 3.1".
	Summary string `json:"summary"`
	// Cells has one entry a release, oldest first.
	Cells []Cell `json:"cells"`
}

// Cell is one release's answer in a Spread.
type Cell struct {
	Release string `json:"release"`
	Tone    Tone   `json:"tone"`
	// Label is a word or two; Detail is the whole answer.
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
}

// Tone picks the colour and icon of an answer.
type Tone string

// The tones.
const (
	TonePasses   Tone = "passes"
	ToneChecks   Tone = "checks"
	ToneConverts Tone = "converts"
	ToneRefuses  Tone = "refuses"
	ToneUnknown  Tone = "unknown"
)
