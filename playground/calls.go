package playground

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/spread"
	"pyxlens/playground/stub"
	"pyxlens/playground/trace"
)

// Call tries one call on the workspace's release.
func (s *Session) Call(text string) report.Call { return s.call(s.Module, text, false) }

// call follows assumptions only for pasted text, where the page shows them
// beside the answer. For files on disk an answer must stand alone.
func (s *Session) call(m *resolve.Module, text string, quiet bool) report.Call {
	options := trace.Options{Helpers: s.workspace.Helpers, Quiet: quiet}
	if s.workspace.Fragment {
		return trace.Run(m, text, options).Call
	}
	options.Helpers = []string{}
	result := trace.Run(m, text, options)
	var missing []string
	for _, key := range result.Assumes {
		if a := m.Assumption(key); a != nil && !a.Confirmed {
			missing = append(missing, a.Text)
		}
	}
	if missing == nil || result.Outcome == report.Enters && !boundaryIsAssumed(result) {
		return result.Call
	}
	call := report.Call{Call: text, Outcome: report.Unknown, Message: strings.Join(missing, " "), Assumes: result.Assumes}
	call.Summary = "Unknown: " + call.Message
	if !boundaryIsAssumed(result) {
		call.Outcome, call.Line = report.Enters, result.Line
		call.Summary = "Passes the boundary. What follows is unknown: " + call.Message
	}
	return call
}

// boundaryIsAssumed reports whether getting into the called functions took an assumption.
func boundaryIsAssumed(result trace.Result) bool {
	for _, entry := range result.Entries {
		if !entry.Entered || entry.Func.Assumed != nil {
			return true
		}
		for _, p := range entry.Func.Params {
			if p.Type.Assumed != nil || p.Field != nil && p.Field.Type.Assumed != nil {
				return true
			}
		}
	}
	return len(result.Entries) == 0
}

// Explain adds to a call's answer what the other releases and a type checker make of it.
func (s *Session) Explain(call *report.Call) {
	call.Checker = stub.Check(s.Module, call.Call, s.workspace.Stub)
	call.Spread = spread.OfCall(func(r release.Release) report.Call {
		if r == s.Module.Release {
			return *call
		}
		return s.call(s.Module.Under(r), call.Call, true)
	})
}

func (s *Session) calls(texts []string) []report.Call {
	calls := make([]report.Call, len(texts))
	for i, text := range texts {
		calls[i] = s.Call(text)
		s.Explain(&calls[i])
	}
	return calls
}
