package stub

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A Difference is one way in which an existing stub has drifted from the source.
type Difference struct {
	// Name is the definition's, such as "Pool.__init__".
	Name string
	// Text is one sentence that stands alone.
	Text string
	// Stub is the place in the existing stub. Source is nowhere if the source lacks the name.
	Stub, Source resolve.Loc
}

// Drift compares an existing stub with the one that the source gives.
func Drift(m *resolve.Module, existing *syntax.File, opts report.StubOptions) []Difference {
	return nil
}
