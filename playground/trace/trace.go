// Package trace follows one call: binding, the boundary, then the body as far
// as it is certain.
//
// It is an interpreter over the syntax tree. Every expression has the static
// type that Cython would give it, which decides between C and Python semantics,
// and a value, which is a [boundary.Value]. Whatever is not modelled halts the
// run with "enters" or "unknown": the default everywhere is to stop, not to guess.
package trace

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// Options adjust how a call is followed. The zero value suits the page.
type Options struct {
	// Helpers names unseen functions that are assumed to turn a dict into an
	// options class. Nil stands for DefaultHelpers.
	Helpers []string
	// Whole says that pasted text is the whole module, so a name that it does not bind is a NameError.
	Whole bool
	// Quiet leaves out the steps, for a caller that only compares outcomes.
	Quiet bool
}

// Result is a call's answer, with the facts behind it.
type Result struct {
	report.Call
	// Func and Loc are where the call raised, crashed or was last followed.
	// Func is nil if that was in the call's own text.
	Func *resolve.Func
	Loc  resolve.Loc
	// Refusal is set if the exception came from a declared type.
	Refusal *Refusal
	// Entries are the functions that the call's own text called, in order.
	Entries []Entry
	// Repr shows the result for people, whatever its type.
	Repr string
}

// Refusal is a declared type turning a value down.
type Refusal struct {
	// Var is the parameter, local, attribute or return value; nil for a cast or an item.
	Var *resolve.Var
	// Param is set if Var is a parameter, or a field in a generated __init__.
	Param *resolve.Param
	// Value shows the refused value, and Type is its type's name, such as "dict".
	Value, Type string
	// AtBoundary is set if Param's function was called by the call's own text.
	AtBoundary bool
}

// Entry is one function that a call's own text called. A construction gives one
// for each __cinit__ and for __init__.
type Entry struct {
	Func *resolve.Func
	// Bound is set if the arguments fit the signature, and Entered if they also
	// passed its checks.
	Bound, Entered bool
	// Arguments leaves out self.
	Arguments []Argument
}

// Argument is what one parameter was given.
type Argument struct {
	Param *resolve.Param
	// Defaulted is set if the call gave it nothing.
	Defaulted bool
	// Value is what it was given.
	Value *boundary.Value
	// Given and Arrives show the value before and after the boundary. Arrives
	// is empty if it did not get through.
	Given, Arrives string
}

// Call answers one tried call, with the default options.
func Call(m *resolve.Module, text string) report.Call { return Run(m, text, Options{}).Call }

// Run follows one Python expression that sees the module's names. Each run
// starts from the module as it was imported.
func Run(m *resolve.Module, text string, opts Options) Result {
	result := Result{Call: report.Call{Call: text}}
	if m.Doubt.Message != "" {
		result.Outcome, result.Message, result.Loc = report.Unknown, sentence(m.Doubt.Message), m.Doubt.Loc
		result.Line, result.Summary = lineOf(m.Doubt.Loc), "Unknown: "+m.Doubt.Message+"."
		return result
	}
	if problem, found := compileError(m); found {
		result.Outcome, result.Message, result.Loc = report.DoesNotCompile, problem.Message, problem.Loc
		result.Line = lineOf(problem.Loc)
		result.Summary = "Cython " + m.Release.String() + " refuses the file: " + problem.Message
		return result
	}
	t := newTracer(m, opts)
	t.result = &result
	defer t.rollBack()
	var value object
	h := t.try(func() { value = t.evalText(text, false) })
	if h == nil || h.outcome == report.Raises {
		if late := t.checkFinalisers(); late != nil {
			if h != nil && h.undecided == report.Unknown {
				late.outcome = report.Unknown
			}
			h = late
		}
	}
	if t.skipped != nil && (h == nil || !h.decided()) {
		// Nothing was learnt by assuming that the skipped body completes.
		result.Assumes = slices.DeleteFunc(result.Assumes, isSkipKey)
		if h == nil || h.outcome == report.Enters {
			h = t.skipped
		}
	}
	if h == nil {
		t.returned(value)
	} else {
		t.halted(h)
	}
	t.trimJourney()
	return result
}

func compileError(m *resolve.Module) (resolve.Problem, bool) {
	if !m.Project.Fragment {
		if errors := m.SyntaxErrors(); len(errors) > 0 {
			return errors[0], true
		}
	}
	if len(m.Errors) > 0 {
		return m.Errors[0], true
	}
	return resolve.Problem{}, false
}

// evalText evaluates a Python expression as a caller of the module would.
// A value that is only wanted for itself does not need the import to succeed.
func (t *tracer) evalText(text string, forItself bool) object {
	file, e := t.main.Project.ParseExpr(strings.TrimSpace(text))
	t.frame = &frame{module: t.main, file: file, python: true, tried: true}
	if len(file.Errors) > 0 {
		t.stop("this is not a Python expression: " + file.Errors[0].Message)
	}
	if t.importFailure != "" && !forItself {
		t.stop(t.importFailure)
	}
	return t.eval(e)
}

func (t *tracer) returned(v object) {
	r := t.result
	r.Outcome, r.Repr = report.Returns, brief(v)
	if v.Class == nil && (v.Kind == boundary.Bool || v.Is(boundary.IntType) || v.Is(boundary.FloatType) || v.Is(boundary.StrType)) {
		r.Value, _ = v.Repr()
	}
	r.Summary = "Returns " + r.Repr + "."
	t.finalStep(report.TonePasses, "The result is "+r.Repr+".", resolve.Loc{})
}

func (t *tracer) halted(h *halt) {
	r := t.result
	if h.outcome == report.Raises {
		var message string
		if failed := t.try(func() { message = t.str(h.exception) }); failed != nil {
			h.outcome, h.why = h.undecided, "it raises "+h.exception.ShortName()+", with a message that is not known"
		} else {
			r.Exception, r.Message, r.Refusal = h.exception.ShortName(), message, h.refusal
		}
	}
	r.Outcome, r.Func, r.Loc, r.Line = h.outcome, h.fn, h.loc, lineOf(h.loc)
	where := ""
	if r.Line > 0 {
		where = " at line " + strconv.Itoa(int(r.Line))
		if h.loc.File != t.main.File {
			where += " of " + h.loc.File.Name
		}
	}
	switch h.outcome {
	case report.Raises:
		r.Summary = strings.TrimSuffix(r.Exception+": "+r.Message, ": ")
	case report.Crashes:
		r.Summary = "Crashes" + where + ": " + h.why + "."
		t.finalStep(report.ToneRefuses, sentence(h.why)+" The result is a segfault or garbage.", h.loc)
	case report.Enters:
		r.Message = sentence(h.why)
		r.Summary = "Passes the boundary. Not followed further" + where + ": " + h.why + "."
		t.finalStep(report.ToneUnknown, "Following stops here: "+h.why+".", h.loc)
	default:
		r.Message = sentence(h.why)
		r.Summary = "Unknown: " + h.why + "."
		t.finalStep(report.ToneUnknown, r.Message, h.loc)
	}
}

func lineOf(l resolve.Loc) int32 {
	if l.File == nil {
		return 0
	}
	return int32(l.File.Line(l.Span.Start))
}
