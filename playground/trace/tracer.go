package trace

import (
	"maps"
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Bounds on one run.
const (
	maxSteps = 20000
	// maxNesting counts nested expressions, blocks and calls. WASM's stack is small.
	maxNesting = 120
	// bulkRate is how many items or bytes of bulk work count as one step.
	bulkRate = 16
)

type (
	object = *boundary.Value
	table  map[string]object
)

var none = boundary.NoneValue

// A tracer makes one run.
type tracer struct {
	*world
	opts   Options
	result *Result
	frame  *frame

	steps, nesting int
	// pending counts the calls in the tried text whose arguments are being
	// evaluated. While there is one, the boundary that was asked about lies ahead.
	pending int
	// skipped is where following stopped in a constructor that was then assumed to complete.
	skipped *halt
	// importing is set while top-level code runs, whose effects outlast the run.
	importing bool
	// read holds the instances whose C attributes have been read, and overwrites
	// counts the stores to those and to globals: see after.
	read       map[object]bool
	overwrites int
	// made lists the instances allocated, and globalWrites counts stores to globals.
	made         []object
	globalWrites int
	// writtenArray is the array that was last written to.
	writtenArray object
	undo         []func()
	touched      map[object]bool
}

// A frame is one running piece of code.
type frame struct {
	module *resolve.Module
	file   *syntax.File
	// at is the code that is running.
	at syntax.Span
	// python marks code that CPython runs: the tried text, which also sets tried,
	// and plain Python modules. All other code is compiled.
	python, tried bool
	directives    *resolve.Directives
	// fn is the function that holds the code, if any, and class the class.
	fn    *resolve.Func
	class *resolve.Class
	// scope is nil at the top level and in a class body.
	scope *scope
	// vars holds the locals, a class's namespace, or at the top level the globals.
	vars table
	// outer is the frame that a closure or comprehension was made in.
	outer *frame
	// depth counts the functions that have been entered and not left.
	depth int

	returns  *resolve.Var
	returned object
	handling *halt
	// yield hands a generator's item to its consumer.
	yield func(object)
	// guards counts the try and with statements that are open.
	guards int
}

// A halt ends a run, unless it is an exception and something catches it. It
// travels as a panic, so that each operation can be written for the case that works.
type halt struct {
	outcome report.Outcome
	// undecided is the outcome if the exception's message proves to be unknown.
	undecided report.Outcome
	exception object
	why       string
	fn        *resolve.Func
	loc       resolve.Loc
	refusal   *Refusal
}

func (h *halt) decided() bool { return h.outcome == report.Raises || h.outcome == report.Crashes }

func newTracer(m *resolve.Module, opts Options) *tracer {
	w, imported := m.Traced.(*world)
	if !imported {
		w = newWorld(m)
		m.Traced = w
	}
	t := &tracer{world: w, opts: opts, result: &Result{}, frame: &frame{module: m, python: true, tried: true}}
	t.globalsOf(m)
	return t
}

func (t *tracer) has(trait release.Trait) bool { return t.main.Release.Has(trait) }

func (t *tracer) here() resolve.Loc {
	if t.frame.tried || t.frame.file == nil {
		return resolve.Loc{}
	}
	return resolve.Loc{File: t.frame.file, Span: t.frame.at}
}

func (t *tracer) newHalt(outcome report.Outcome, why string) *halt {
	h := &halt{outcome: outcome, undecided: report.Unknown, why: why, fn: t.frame.fn, loc: t.here()}
	if t.frame.depth > 0 && t.pending == 0 {
		h.undecided = report.Enters
	}
	if outcome == "" {
		h.outcome = h.undecided
	}
	return h
}

// stop gives up, for a reason that reads well after a colon.
func (t *tracer) stop(why string) { panic(t.newHalt("", why)) }

// unmodelled gives up on the running code. It returns nothing: the result type
// only lets it end a function.
func (t *tracer) unmodelled() object {
	t.stop(t.code() + " is beyond what is modelled")
	return nil
}

// code quotes the start of the running code.
func (t *tracer) code() string {
	if t.frame.file == nil {
		return "this"
	}
	return quote(t.frame.file.Text(t.frame.at))
}

// known stops unless the value's type and content are known.
func (t *tracer) known(v object) object {
	if v.Vague || v.Kind == boundary.Opaque {
		t.stopAt(v)
	}
	return v
}

// typed stops unless all of the value's type is known.
func (t *tracer) typed(v object) object {
	if v.Kind == boundary.Opaque || v.Unseen {
		t.stopAt(v)
	}
	return v
}

func (t *tracer) stopAt(v object) {
	if ext, ok := v.Data.(*external); ok {
		if name, isBuiltin := strings.CutPrefix(ext.path, "builtins."); isBuiltin {
			t.stop("the builtin " + quote(name) + " is beyond what is modelled")
		}
		t.stop("the code of " + quote(ext.path) + " is not among the files")
	}
	if v.Unseen && v.Class != nil {
		t.stop(quote(v.Class.Name) + " has a base or a decorator that cannot be seen")
	}
	t.stop(t.code() + " depends on a value that is not known")
}

func (t *tracer) thrown(exception object) *halt {
	h := t.newHalt(report.Raises, "")
	h.exception = exception
	return h
}

// raise raises a builtin exception. Like unmodelled, it never returns.
func (t *tracer) raise(name, message string) object {
	t.explain(report.ToneRefuses, t.code(), " raises ", name, ".")
	panic(t.thrown(newException(name, boundary.NewStr(message))))
}

func (t *tracer) typeError(message string) object { return t.raise("TypeError", message) }

// try runs f and returns what halted it, if anything did.
func (t *tracer) try(f func()) (h *halt) {
	frame, nesting, pending, guards := t.frame, t.nesting, t.pending, t.frame.guards
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if h, ours = r.(*halt); !ours {
				panic(r)
			}
			t.frame, t.nesting, t.pending, frame.guards = frame, nesting, pending, guards
		}
	}()
	f()
	return nil
}

// catch runs f and returns the exception that it raised, if any.
func (t *tracer) catch(f func()) *halt {
	h := t.try(f)
	if h != nil && h.outcome != report.Raises {
		panic(h)
	}
	return h
}

// in runs f in another frame.
func (t *tracer) in(inner *frame, f func()) {
	outer := t.frame
	t.frame = inner
	t.descend()
	f()
	t.nesting--
	t.frame = outer
}

// descend counts one step and one level of nesting, which the caller takes back.
func (t *tracer) descend() {
	if t.nesting++; t.nesting > maxNesting {
		t.stop("calls and expressions nest deeper than is followed")
	}
	t.spend(bulkRate)
}

// spend accounts for work on n items or bytes, before it is done.
func (t *tracer) spend(n int) {
	if t.steps += n; t.steps > maxSteps*bulkRate || n < 0 {
		t.stop("it takes more steps than are followed")
	}
}

// spendOn accounts for a pass over a piece of code.
func (t *tracer) spendOn(n syntax.Node) { t.spend(int(n.Range().End - n.Range().Start)) }

// touch comes before any change to a value's content, so that it can be undone.
func (t *tracer) touch(v object) {
	if t.importing || t.touched[v] {
		return
	}
	if t.touched == nil {
		t.touched = map[object]bool{}
	}
	t.touched[v] = true
	before := *v
	t.spend(len(v.Items))
	v.Keys, v.Items = slices.Clone(v.Keys), slices.Clone(v.Items)
	if data, ok := v.Data.(*instance); ok {
		v.Data = &instance{maps.Clone(data.fields), maps.Clone(data.dict), data.args, data.blurred}
	}
	t.undo = append(t.undo, func() { *v = before })
}

// setShared changes a global or a class variable, or removes it if v is nil.
func (t *tracer) setShared(vars table, name string, v object) {
	if before := vars[name]; !t.importing {
		t.undo = append(t.undo, func() { vars[name] = before })
	}
	t.overwrites++
	t.globalWrites++
	vars[name] = v
}

func (t *tracer) rollBack() {
	for i := len(t.undo) - 1; i >= 0; i-- {
		t.undo[i]()
	}
}

// assume notes that the outcome rests on an assumption, unless the user has confirmed it.
func (t *tracer) assume(a *resolve.Assumption) {
	if a != nil && !a.Confirmed && !t.importing && !slices.Contains(t.result.Assumes, a.Key) {
		t.result.Assumes = append(t.result.Assumes, a.Key)
	}
}

// listed reports whether name is one of the words, which spaces separate.
func listed(name, words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if word == name {
			return true
		}
	}
	return false
}
