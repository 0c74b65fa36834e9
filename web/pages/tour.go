package pages

import (
	"pyxlens/playground/examples"
	"pyxlens/playground/report"
)

// LessonData ships in a lesson's page, for web/src/tour.
type LessonData struct {
	Name     string           `json:"name"`
	Request  report.Request   `json:"request"`
	Report   report.Report    `json:"report"`
	Answer   int              `json:"answer"`
	Goals    []examples.Check `json:"goals"`
	Solution []report.File    `json:"solution"`
}
