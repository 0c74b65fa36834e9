package report

// Callable is something that Python code can hand a value to: a function, a
// method, a constructor, a setter or a public attribute.
type Callable struct {
	// Name is qualified by its class, as in "Pool.__init__".
	Name string `json:"name"`
	// Kind is a label such as "def", "cpdef", "setter" or "generated __init__".
	Kind string `json:"kind"`
	// Place is the name; Extent is the whole definition.
	Place  Place `json:"place"`
	Extent Place `json:"extent"`
	// Condition labels the arm of a compile-time IF that holds the definition.
	Condition string `json:"condition,omitempty"`
	// Remark is something true of the whole callable, such as a decorator that
	// sees the arguments first.
	Remark     string      `json:"remark,omitempty"`
	Parameters []Parameter `json:"parameters,omitempty"`
	// Returns is given where the return annotation is enforced.
	Returns *Parameter `json:"returns,omitempty"`
}

// Parameter is what the boundary does with one parameter.
type Parameter struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Declared is its type or annotation as written.
	Declared string `json:"declared,omitempty"`
	// Place is the whole parameter, with its type and default.
	Place   Place   `json:"place"`
	Verdict Verdict `json:"verdict"`
	Spread  *Spread `json:"spread,omitempty"`
}

// Verdict describes a parameter for all values at once.
type Verdict struct {
	// Tone is passes (unchecked), checks, converts or unknown.
	Tone Tone `json:"tone"`
	// Label is a word or two, such as "checked".
	Label string `json:"label"`
	// Accepts, Converts and Refuses each list values in a short phrase, or are empty.
	Accepts  string `json:"accepts,omitempty"`
	Converts string `json:"converts,omitempty"`
	Refuses  string `json:"refuses,omitempty"`
	// Error is the exact exception, "TypeError: ...", for the value ErrorFor.
	Error    string `json:"error,omitempty"`
	ErrorFor string `json:"errorFor,omitempty"`
	// Why is one sentence, with the line that is responsible.
	Why Note `json:"why"`
	// Assumes is the key of the assumption that the verdict rests on.
	Assumes string `json:"assumes,omitempty"`
}
