package rules

import (
	"slices"

	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
)

// A barrier is a place that refuses a value which a body would handle.
type barrier struct {
	// summary follows the first of the values from the function's parameter.
	summary  *flow.Summary
	values   []flow.Value
	handling *flow.Handling
	// At most one of local and obstacle is set. With neither, it is the parameter.
	local    *flow.Local
	obstacle *flow.Obstacle
	// entry is where a caller hands the value in, and blocked is set if that refuses it first.
	entry   *flow.Summary
	blocked bool
	// partner is set if the function does not handle the value itself, but is
	// given the same arguments as a constructor that does.
	partner *resolve.Param
}

func (b *barrier) param() *resolve.Param { return b.summary.Param }

// variable is what has to lose its type; nil for an obstacle, which keeps it.
func (b *barrier) variable() *resolve.Var {
	switch {
	case b.local != nil:
		return b.local.Var
	case b.obstacle != nil:
		return nil
	}
	return flow.Slot(b.param())
}

// route is every barrier between the callers and the code that handles their values.
type route struct {
	barriers []*barrier
	// at finds a barrier by its variable's or its obstacle's place.
	at map[resolve.Loc]*barrier
	// in lists the barriers that a parameter's value meets in that function.
	in map[*resolve.Param][]*barrier
	// handled lists, for a parameter, the summaries in which its value is handled.
	handled map[*resolve.Param][]*flow.Summary
	// mates links parameters that are given the same argument of a construction.
	mates map[*resolve.Param][]*resolve.Param
}

// survey finds the barriers. Each function is looked at as an entry first, so
// that a finding's example calls it directly where that is possible.
func (r *Result) survey() {
	rt := &r.route
	rt.at, rt.in = map[resolve.Loc]*barrier{}, map[*resolve.Param][]*barrier{}
	rt.handled, rt.mates = map[*resolve.Param][]*flow.Summary{}, map[*resolve.Param][]*resolve.Param{}
	var entries []*flow.Summary
	seen := map[*flow.Summary]bool{}
	r.eachParam(func(p *resolve.Param) {
		for _, v := range r.worthFollowing(p) {
			if s := r.flow.Follow(p, v); len(s.Handlings) > 0 && (!refuses(p, v) || s.Handles(flow.Slot(p).Type) != nil) {
				entries, seen[s] = append(entries, s), true
				r.inspect(s, s)
			}
		}
	})
	// An entry that lets the value in gives the better example for what lies behind it.
	for _, open := range [...]bool{true, false} {
		for _, entry := range entries {
			if refuses(entry.Param, entry.Value) == open {
				continue
			}
			for queue := slices.Clone(entry.Next); len(queue) > 0; queue = queue[1:] {
				if s := queue[0]; !seen[s] {
					seen[s] = true
					r.inspect(s, entry)
					queue = append(queue, s.Next...)
				}
			}
		}
	}
	for _, class := range r.m.Classes {
		r.pairConstructors(class)
	}
}

func (r *Result) worthFollowing(p *resolve.Param) (values []flow.Value) {
	probe := r.flow.Follow(p, flow.Anything)
	t := flow.Slot(p).Type
	for _, k := range probe.Kinds.Split() {
		if v := (flow.Value{Kind: k}); refuses(p, v) || k != flow.None && t.Kind == resolve.Object {
			values = append(values, v)
		}
	}
	for _, class := range probe.Classes {
		if v := (flow.Value{Class: class}); class.Type != nil && refuses(p, v) {
			values = append(values, v)
		}
	}
	return values
}

func refuses(p *resolve.Param, v flow.Value) bool {
	if v.Kind != flow.None {
		return v.RefusedBy(flow.Slot(p).Type)
	}
	// Only an annotation refuses None without saying so.
	return p.Reason == resolve.FromAnnotation && p.Node != nil && p.Node.NoneSpan.Empty() && (!p.AcceptsNone || v.RefusedBy(p.Type))
}

func (r *Result) inspect(s, entry *flow.Summary) {
	rt, p := &r.route, s.Param
	rt.handled[p] = append(rt.handled[p], s)
	if slot := flow.Slot(p); refuses(p, s.Value) {
		r.record(slot.Loc, barrier{summary: s, handling: s.Handles(slot.Type), entry: entry})
	}
	if s.Value.Kind == flow.None {
		return
	}
	for _, local := range s.Locals {
		r.record(local.Var.Loc, barrier{summary: s, handling: s.Handles(local.Var.Type), local: local, entry: entry})
	}
	for i := range s.Obstacles {
		if o := &s.Obstacles[i]; o.Sure {
			r.record(o.Loc, barrier{summary: s, handling: s.Handles(o.Type), obstacle: o, entry: entry})
		}
	}
}

func (r *Result) record(at resolve.Loc, b barrier) {
	rt, value := &r.route, b.summary.Value
	if b.handling == nil || r.silenced(rejectedName, at) || r.silenced(rejectedName, b.param().Func.Loc) {
		return
	}
	b.blocked = b.entry != b.summary && refuses(b.entry.Param, value)
	known := rt.at[at]
	switch {
	case known == nil:
		b.values = []flow.Value{value}
		rt.at[at] = &b
		rt.barriers = append(rt.barriers, &b)
		rt.in[b.param()] = append(rt.in[b.param()], &b)
	case known.values[0].Kind == flow.None:
		b.values = []flow.Value{value}
		*known = b
	case known.values[0] == value && b.handling.How > known.handling.How && known.partner == nil:
		// A helper shows what it builds only when it is called with a class.
		b.values = known.values
		*known = b
	case value.Kind != flow.None && !slices.Contains(known.values, value):
		known.values = append(known.values, value)
	}
}

// pairConstructors finds the __cinit__ or __init__ that refuses what another
// constructor of the same object handles.
func (r *Result) pairConstructors(class *resolve.Class) {
	if class.Type == nil && len(class.Parents()) == 0 {
		return
	}
	rt := &r.route
	constructors := flow.Constructors(class)
	for _, f := range constructors {
		for i, p := range f.Params {
			for _, other := range constructors {
				if len(rt.handled[p]) == 0 || other == f || other.Damaged || f.Class != class && other.Class != class {
					continue
				}
				mate := other.Param(p.Name)
				if mate == nil && p.Kind <= resolve.PositionalOnly && i < len(other.Params) && other.Params[i].Kind <= resolve.PositionalOnly {
					mate = other.Params[i]
				}
				if mate != nil && mate.Kind < resolve.StarArgs {
					r.pair(class, p, mate)
				}
			}
		}
	}
}

func (r *Result) pair(class *resolve.Class, p, mate *resolve.Param) {
	rt := &r.route
	for _, s := range rt.handled[p] {
		slot := flow.Slot(mate)
		if s.Value.Kind == flow.None || !refuses(mate, s.Value) {
			continue
		}
		handling, own := s.Handles(slot.Type), r.flow.Follow(mate, s.Value)
		// Only a dict can be converted ahead of a body that needs an instance.
		if handling == nil || !own.Survives && (mate.Func.Name == "__init__" || s.Value.Kind != flow.Dict) {
			continue
		}
		b := barrier{summary: own, handling: handling, entry: s, partner: p}
		if p.Func.Class != class {
			b.entry = own
		}
		r.record(slot.Loc, b)
		if !slices.Contains(rt.mates[p], mate) {
			rt.mates[p], rt.mates[mate] = append(rt.mates[p], mate), append(rt.mates[mate], p)
		}
	}
}

// onward lists the barriers that must go with b for its example to work, b
// first, up to a limit if that is positive.
func (rt *route) onward(b *barrier, limit int) []*barrier {
	found := []*barrier{b}
	seen := map[*resolve.Param]bool{}
	for queue := []*resolve.Param{b.param(), b.entry.Param}; len(queue) > 0 && (limit <= 0 || len(seen) < limit); queue = queue[1:] {
		p := queue[0]
		if seen[p] {
			continue
		}
		seen[p] = true
		for _, other := range rt.in[p] {
			if other != b && other.values[0].Kind != flow.None {
				found = append(found, other)
			}
		}
		queue = append(queue, rt.mates[p]...)
		for _, s := range rt.handled[p] {
			for _, next := range s.Next {
				queue = append(queue, next.Param)
			}
		}
	}
	return found
}
