// Package playground is the analyzer's one entry: a request in, a report out.
package playground

import "pyxlens/playground/report"

// Analyze answers a request.
func Analyze(report.Request) report.Report {
	return report.Report{Refusal: "The analyzer is not assembled yet."}
}
