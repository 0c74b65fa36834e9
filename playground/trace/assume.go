package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const (
	choiceYes = "yes"
	choiceNo  = "no"
	skipKey   = "completes:"
)

// DefaultHelpers is the list of unseen helpers until the user edits it.
func DefaultHelpers() []string { return []string{"check_or_create_options"} }

// IsHelper reports whether the name is on the list of unseen helpers.
func (o Options) IsHelper(name string) bool {
	if o.Helpers == nil {
		o.Helpers = DefaultHelpers()
	}
	return slices.Contains(o.Helpers, name)
}

// AssumeHelper records the assumption that an unseen function is a helper. It
// reports false if the user has turned that assumption down.
func AssumeHelper(m *resolve.Module, name string, at resolve.Loc) (*resolve.Assumption, bool) {
	text := quote(name) + " is not among the files."
	return assumeYes(m, "helper:"+name, text, "it builds the options class from a dict", at)
}

// allowForUnpasted stops at a member that pasted code uses and does not declare:
// it is more likely in the .pxd, or in the rest of the class, than nowhere.
func (t *tracer) allowForUnpasted(c *resolve.Class, member string) {
	m := c.Module
	if m == nil || !m.Project.Fragment {
		return
	}
	inOwnMethod := !t.frame.tried && t.frame.class != nil && t.frame.class.Extends(c)
	if written := c.Node != nil; written && (m.Pxd != nil || !inOwnMethod) {
		return
	}
	text := quote(c.Name) + " uses members that it does not declare here."
	if a, holds := assumeYes(t.main, "members:"+c.Name, text, "they were not pasted", c.Loc); holds {
		t.assume(a)
		t.stop(quote(c.Name+"."+member) + " is not among the files")
	}
}

func assumeYes(m *resolve.Module, key, text, label string, at resolve.Loc) (*resolve.Assumption, bool) {
	a := report.Assumption{
		Key: key, Text: text, Chosen: choiceYes,
		Choices: []report.Choice{{ID: choiceYes, Label: label}, {ID: choiceNo, Label: "assume nothing"}},
	}
	if at.File != nil {
		a.Place = at.Place()
	}
	made := m.Assume(a)
	return made, made.Chosen == choiceYes
}

// callHelper stands in for a listed helper that cannot be seen. It returns nil
// if the name is not listed, or the call does not look like a helper's.
func (t *tracer) callHelper(name string, args arguments) object {
	if !t.opts.IsHelper(name) || len(args.values) < 2 || args.values[0].Kind != boundary.ClassObject {
		return nil
	}
	a, assumed := AssumeHelper(t.main, name, t.here())
	if !assumed {
		return nil
	}
	t.assume(a)
	class, value := args.values[0], args.values[1]
	says := quote(name) + " is not among the files. It is assumed to "
	switch {
	case value == none:
		if keep := args.keyword("keep_none"); keep != nil && t.truth(keep) {
			return none
		}
		t.explain(report.ToneUnknown, says, "give the defaults for None.")
		return t.call(class, arguments{})
	case t.isInstance(value, class):
		t.explain(report.ToneUnknown, says, "return an instance as it is.")
		return value
	case value.Kind == boundary.Dict:
		t.explain(report.ToneUnknown, says, "build ", quote(class.Denotes.ShortName()), " from the dict.")
		var fields arguments
		t.spread(&fields, value)
		return t.call(class, fields)
	}
	t.stop(quote(name) + " is not among the files, so how it refuses " + brief(value) + " is not known")
	return nil
}

func isSkipKey(key string) bool { return strings.HasPrefix(key, skipKey) }

// orSkip runs a constructor's body that the tried text called. If the body cannot
// be followed, the run goes on as if it had completed, so that a boundary further
// on is still reached. All that the body may have changed is then unknown.
func (t *tracer) orSkip(self object, args arguments, body func()) {
	if t.frame.depth > 0 || t.importing {
		body()
		return
	}
	pending := t.pending
	t.pending = 0
	h := t.try(body)
	t.pending = pending
	if h == nil {
		return
	}
	if h.outcome != report.Enters {
		panic(h)
	}
	name := self.Class.Name
	text := "Building a " + quote(name) + " is not followed to its end."
	a, assumed := assumeYes(t.main, skipKey+name, text, "it succeeds", self.Class.Loc)
	if !assumed {
		h.outcome = t.newHalt("", "").outcome
		if pending == 0 {
			h.outcome = report.Enters
		}
		panic(h)
	}
	t.assume(a)
	if t.skipped == nil {
		t.skipped = h
	}
	t.steps = 0
	t.explainAt(h.loc, report.ToneUnknown, "The rest is skipped, and assumed to succeed: ", h.why, ".")
	t.blur(self, 0)
	for _, v := range args.values {
		t.blur(v, 0)
	}
	for _, k := range args.keywords {
		t.blur(k.Value, 0)
	}
}

// blur forgets the content of a mutable value, and of those inside it.
func (t *tracer) blur(v object, depth int) {
	data, isInstance := v.Data.(*instance)
	if v.Vague || v.Member != "" || isInstance && data.blurred {
		return
	}
	inside := v.Items
	if mutable(v) || isInstance {
		t.touch(v)
		v.Vague = mutable(v)
	}
	if isInstance {
		data = instanceOf(v)
		data.blurred = true
		for _, vars := range [...]table{data.fields, data.dict} {
			for _, held := range vars {
				if held != nil {
					inside = append(inside[:len(inside):len(inside)], held)
				}
			}
		}
	}
	if depth > maxNesting {
		t.stop("values nest deeper than is followed")
	}
	for _, item := range inside {
		t.blur(item, depth+1)
	}
}

func mutable(v object) bool {
	switch v.Kind {
	case boundary.List, boundary.Dict, boundary.Set, boundary.ByteArray, boundary.Array:
		return true
	}
	return v.Lib != nil && v.Lib.Name == "collections.deque"
}
