package report

// File is one source file. Its name may have directories, with slashes.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Intent says what the author means by a dict that the body accepts.
type Intent string

// The intents.
const (
	// IntentTolerated lets the dict in and leaves the stub as it is. It is the default.
	IntentTolerated Intent = "tolerated"
	// IntentPublic widens the union.
	IntentPublic Intent = "public"
)

// Workspace is a module and all that decides how it is analysed.
type Workspace struct {
	Files []File `json:"files"`
	// Main names the file to analyse; the first, if empty.
	Main string `json:"main,omitempty"`
	// Package is the dotted package that holds Main, which shows in class names.
	Package string `json:"package,omitempty"`
	// Release is a name such as "3.1"; the newest, if empty.
	Release string `json:"release,omitempty"`
	// Directives are the build's, as given to `cython -X`.
	Directives map[string]string `json:"directives,omitempty"`
	// Assumptions maps an Assumption's key to the choice that the user made.
	Assumptions map[string]string `json:"assumptions,omitempty"`
	// Fragment reads the files as pasted text: it allows a Markdown fence, an
	// indented method and missing imports, and reports each as an assumption.
	Fragment bool   `json:"fragment,omitempty"`
	Intent   Intent `json:"intent,omitempty"`
	// Helpers names unseen functions that turn a dict into an options class.
	// If absent, it is the default list.
	Helpers []string    `json:"helpers,omitempty"`
	Stub    StubOptions `json:"stub,omitzero"`
}

// Ask selects what a request computes.
type Ask string

// The things to ask for, each with the fields of Report that it fills.
const (
	// AskPanes fills all that the three panes show. It is the default.
	AskPanes Ask = "panes"
	// AskCalls fills Calls.
	AskCalls Ask = "calls"
	// AskValues fills Values, for the parameter that Request.Parameter names.
	AskValues Ask = "values"
	// AskFixes fills Fixes with every way to mend Request.Finding, the recommended one first.
	AskFixes Ask = "fixes"
	// AskTakeaway fills Takeaway, for Request.Finding and Request.Fix.
	AskTakeaway Ask = "takeaway"
	// AskFixAll fills FixAll.
	AskFixAll Ask = "fix-all"
	// AskCompare fills Comparison, from Request.Before or Request.Patch.
	AskCompare Ask = "compare"
	// AskExcerpt fills Excerpt, for Request.Finding.
	AskExcerpt Ask = "excerpt"
	// AskComment fills Comment: for the comparison if there is one, else for Request.Finding.
	AskComment Ask = "comment"
)

// Request is one question to the analyzer.
type Request struct {
	Ask       Ask       `json:"ask,omitempty"`
	Workspace Workspace `json:"workspace"`
	// Calls are Python expressions to try, such as `Pool(0, {"max_size": 4})`.
	Calls []string `json:"calls,omitempty"`
	// Finding is the ID of the finding to select; the first error or warning, if
	// none has that ID. Each fix costs an analysis, so the others get none.
	Finding string `json:"finding,omitempty"`
	// Fix is an index into that finding's fixes.
	Fix int `json:"fix,omitempty"`
	// Parameter is a Parameter's ID.
	Parameter string `json:"parameter,omitempty"`
	// Before is the older side of a comparison; Workspace is the newer.
	Before *Workspace `json:"before,omitempty"`
	// Patch is a unified diff that gives both sides of a comparison.
	Patch string `json:"patch,omitempty"`
	// Link is the permalink that a comment ends with.
	Link string `json:"link,omitempty"`
}
