// Package report holds the plain data that enters and leaves the analyzer. The
// page's TypeScript types are generated from it.
//
// Every sentence in a report is plain text in which `backticks` mark code.
package report

// Place is a range of one file.
type Place struct {
	File string `json:"file"`
	// Line and Column count from 1; Column counts characters.
	Line   int32 `json:"line"`
	Column int32 `json:"column"`
	// From and To are offsets in UTF-16 units, as an editor counts.
	From int32 `json:"from"`
	To   int32 `json:"to"`
	// Start and End are the same range in bytes.
	Start int32 `json:"-"`
	End   int32 `json:"-"`
}

// Edit replaces a range of the analysed text. Edits in one list never overlap,
// and all refer to the text as it was before any of them.
type Edit struct {
	Place Place  `json:"place"`
	Text  string `json:"text"`
}

// Note is a sentence about one place.
type Note struct {
	Text  string `json:"text"`
	Place Place  `json:"place"`
}
