package playground

import (
	"encoding/json"

	"pyxlens/playground/report"
)

// Handle answers a JSON request with a JSON report.
func Handle(requestJSON []byte) []byte {
	var request report.Request
	answer := report.Report{}
	if err := json.Unmarshal(requestJSON, &request); err != nil {
		answer.Refusal = "The request is not valid: " + err.Error() + "."
	} else {
		answer = Analyze(request)
	}
	// A report holds only strings, numbers and slices, which always encode.
	reportJSON, _ := json.Marshal(answer)
	return reportJSON
}
