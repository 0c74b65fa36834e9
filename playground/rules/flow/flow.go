// Package flow follows one kind of value, such as "a dict" or "None", from a
// parameter through a body and the functions that it is handed to.
//
// Where trace follows one call for as long as it is certain, flow takes every
// path that the value could take. A test of the value is decided; any other
// test is taken both ways. Declared types are noted and then looked past, so the
// answer is what the body would do if they let the value in. Each function is
// summarised once for each value, which keeps the work linear.
package flow

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Analysis holds the summaries made so far.
type Analysis struct {
	// Helper says whether an unseen function is assumed to build an options class
	// from a dict, and gives the key of that assumption.
	Helper func(name string, at resolve.Loc) (key string, ok bool)
	// Deliberate says whether a declared type is known to be meant, so that it is not looked past.
	Deliberate func(*resolve.Var) bool

	scopes    map[*resolve.Func]*Scope
	summaries map[question]*Summary
	// depth counts nested nodes over all the walks in progress. Past maxDepth they
	// are abandoned, and taken up again once the postponed question is answered.
	depth     int
	postponed *question
}

const maxDepth = 48

type question struct {
	param *resolve.Param
	value Value
	// class is what the caller passed for the parameter named cls.
	cls   string
	class *resolve.Class
	// on and off have a bit for each parameter that the caller gave True or False.
	on, off uint16
}

// Summary is what a function does with a value in one parameter.
type Summary struct {
	Param *resolve.Param
	Value Value
	// Survives is set if some path returns; Completes, if one does so after handling the value.
	Survives, Completes bool
	// Handlings are where the value is provided for, here or further on.
	Handlings []Handling
	// Next are the callees in which it is handled.
	Next []*Summary
	// Locals are the typed variables that refuse it on the way there.
	Locals []*Local
	// Obstacles refuse it and lead to no handling.
	Obstacles []Obstacle
	// Snagged is set if some path uses it as if it were an instance, and Escapes
	// if it is stored or handed to code that cannot be seen.
	Snagged, Escapes bool

	// Kinds and Classes are what the body tests for. Only Anything collects them.
	Kinds   Kind
	Classes []*resolve.Class
	// Crash is the first place where None is read through.
	Crash *Crash
	// Mishandled is set if a stranger can end in anything but TypeError, or have an effect first.
	Mishandled bool

	result
}

// result is what a function returns: the value itself, something else, or an instance built from it.
type result struct{ returnsValue, returnsOther, converts bool }

// How is the way in which a value is provided for.
type How uint8

// The ways.
const (
	// Branch is a test that names the value's type.
	Branch How = iota
	// Builds makes an instance from it.
	Builds
	// Unpacks is Builds by Class(**value), seen or assumed.
	Unpacks
)

// Handling is a place that provides for the value.
type Handling struct {
	How  How
	Func *resolve.Func
	Loc  resolve.Loc
	// Target is the class that the value stands in for, if one can be told.
	Target *resolve.Class
	// Through names the callee that leads there, and Call is that call. Both are
	// empty for a handling in the summarised function itself.
	Through string
	Call    resolve.Loc
	// Direct is set if the summarised function gets the built instance.
	Direct bool
	// Late is set if the value is used as an instance before it gets there.
	Late bool
	// Assumed is the key of the assumption about an unseen helper.
	Assumed string
}

// Local is a typed local that the value is assigned to.
type Local struct {
	Var  *resolve.Var
	Stmt syntax.Stmt

	at       Obstacle
	previous *Local
	leads    bool
}

// Obstacle is a typed attribute, local, cast or parameter that refuses the value.
type Obstacle struct {
	// Name is what refuses, as the source spells it.
	Name string
	Type *resolve.Type
	Loc  resolve.Loc
	// Sure is set if every call gets there.
	Sure bool
	// Inferred marks a local that has its type from an annotation which is not enforced.
	Inferred bool
}

// Crash is a C attribute or method that is reached through None.
type Crash struct {
	Func *resolve.Func
	Loc  resolve.Loc
	// Sure is set if no test that cannot be decided stands in the way.
	Sure bool
}

// Follow summarises what the parameter's function does with the value.
func (a *Analysis) Follow(p *resolve.Param, v Value) *Summary {
	if a.summaries == nil {
		a.summaries = map[question]*Summary{}
	}
	asked := question{param: p, value: v}
	if s, ok := a.summaries[asked]; ok && s != nil {
		return s
	}
	for stack := []question{asked}; len(stack) > 0; {
		q := stack[len(stack)-1]
		a.postponed = nil
		if a.walk(q, nil); a.postponed == nil {
			stack = stack[:len(stack)-1]
			continue
		}
		a.summaries[q] = nil
		stack = append(stack, *a.postponed)
	}
	return a.summaries[asked]
}

// RefusesStrangers reports whether every value that the parameter's type used to
// refuse, other than those admitted, still ends in TypeError once the parameter
// and the loose variables are untyped.
func (a *Analysis) RefusesStrangers(p *resolve.Param, stranger Value, loose map[*resolve.Var]bool) bool {
	a.postponed = nil
	s := a.walk(question{param: p, value: stranger}, loose)
	return a.postponed == nil && !s.Survives && !s.Mishandled
}

// summary is the answer for a callee, or nil if it is itself being worked out.
func (a *Analysis) summary(q question) *Summary {
	if s, ok := a.summaries[q]; ok || a.postponed != nil {
		return s
	}
	if a.depth > maxDepth {
		postponed := q
		a.postponed = &postponed
		return nil
	}
	return a.walk(q, nil)
}

// walk answers a question. An answer that rests on loose variables is not kept.
func (a *Analysis) walk(q question, loose map[*resolve.Var]bool) *Summary {
	if loose == nil {
		a.summaries[q] = nil
	}
	w := walker{a: a, question: q, loose: loose, out: &Summary{Param: q.param, Value: q.value}}
	w.function()
	if loose == nil {
		if a.summaries[q] = w.out; a.postponed != nil {
			delete(a.summaries, q)
		}
	}
	return w.out
}

// Handles is the handling which shows that the value was meant to be accepted
// where the type t stands, or nil.
func (s *Summary) Handles(t *resolve.Type) *Handling {
	var found *Handling
	for i := range s.Handlings {
		h := &s.Handlings[i]
		fits := t.Kind == resolve.Extension && (Related(h.Target, t.Class) || h.Target == nil && h.Assumed != "")
		switch {
		case fits && h.Direct && !h.Late:
			return h
		case h.Late:
			if fits && found == nil {
				found = h
			}
		case !s.Completes || s.blocked():
		case fits || h.How == Branch && h.Through == "":
			if found == nil || found.Late || h.How > found.How {
				found = h
			}
		}
	}
	return found
}

func (s *Summary) blocked() bool {
	for _, o := range s.Obstacles {
		if o.Sure {
			return true
		}
	}
	return false
}

// Slot is the variable whose type checks what a parameter is given: the field,
// in a cdef dataclass's generated __init__.
func Slot(p *resolve.Param) *resolve.Var {
	if p.Field != nil && p.Func.Class.Type != nil && !p.Field.InitVar {
		return p.Field.Var
	}
	return &p.Var
}

// Related reports whether one class is or extends the other.
func Related(a, b *resolve.Class) bool {
	return a != nil && b != nil && (a.Extends(b) || b.Extends(a))
}
