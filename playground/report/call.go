package report

// Outcome is how a call ends.
type Outcome string

// The outcomes.
const (
	Returns        Outcome = "returns"
	Raises         Outcome = "raises"
	Crashes        Outcome = "crashes"
	Enters         Outcome = "enters"
	Unknown        Outcome = "unknown"
	DoesNotCompile Outcome = "does-not-compile"
)

// Call is the answer for one tried call.
type Call struct {
	Call    string  `json:"call"`
	Outcome Outcome `json:"outcome"`
	// Value is the result's repr, when it is a known bool, int, float or str.
	Value string `json:"value,omitempty"`
	// Exception and Message are as Python prints them. Message also holds the
	// compiler's error, and says what is missing when the outcome is unknown.
	Exception string `json:"exception,omitempty"`
	Message   string `json:"message,omitempty"`
	// Summary is the outcome in one line, for people.
	Summary string `json:"summary"`
	// Line is where the call raised or crashed, or where following it stopped.
	Line int32 `json:"line,omitempty"`
	// Steps are the journey of the arguments.
	Steps []Step `json:"steps,omitempty"`
	// Assumes holds the keys of the assumptions that the outcome rests on.
	Assumes []string `json:"assumes,omitempty"`
	Spread  *Spread  `json:"spread,omitempty"`
	Checker *Checker `json:"checker,omitempty"`
}

// Step is one stage of a call's journey.
type Step struct {
	Tone Tone `json:"tone"`
	// Depth counts the calls that the step is nested in.
	Depth int    `json:"depth,omitempty"`
	Text  string `json:"text"`
	Place Place  `json:"place"`
}

// ValueRow is what one parameter does with one value.
type ValueRow struct {
	// Value is a Python expression, and Call a whole call that passes it.
	Value string `json:"value"`
	Call  string `json:"call,omitempty"`
	Tone  Tone   `json:"tone"`
	// Result is "passes", "becomes 1", or the exact exception.
	Result string  `json:"result"`
	Spread *Spread `json:"spread,omitempty"`
}
