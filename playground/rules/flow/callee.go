package flow

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxAncestors bounds a search through base classes.
const maxAncestors = 64

// callee is a function that a call runs.
type callee struct {
	Func *resolve.Func
	// bound is set if its first parameter is given by the call's receiver.
	bound bool
	// through is the class that a class method is called on.
	through *resolve.Class
}

// param is the parameter that takes a call's argument number i, or nil.
func (c callee) param(args []syntax.Arg, i int) *resolve.Param {
	if name := args[i].Name.Text; name != "" {
		if p := c.Func.Param(name); p != nil && p.Kind != resolve.PositionalOnly && p.Kind < resolve.StarArgs {
			return p
		}
		return nil
	}
	if i >= len(c.Func.Params) {
		return nil
	}
	for _, earlier := range args[:i+1] {
		if earlier.Star != syntax.NoStar {
			return nil
		}
	}
	if c.bound && len(c.Func.Params) > 0 && c.Func.Params[0].Self {
		i++
	}
	if i < len(c.Func.Params) && c.Func.Params[i].Kind <= resolve.PositionalOnly {
		return c.Func.Params[i]
	}
	return nil
}

// callees lists what a call runs, where class is what it constructs, if it does.
// A function that a decorator may have replaced is left out.
func (s *Scope) callees(e *syntax.Call, class *resolve.Class) (list []callee) {
	add := func(c callee) {
		if c.Func != nil && Wrapping(c.Func) == Transparent {
			list = append(list, c)
		}
	}
	if class != nil {
		for _, f := range Constructors(class) {
			add(callee{Func: f, bound: true})
		}
		return list
	}
	if method, ok := e.Func.(*syntax.Attribute); ok {
		if owner := s.classNamed(method.X); owner != nil {
			f := Method(owner, method.Name.Text)
			add(callee{Func: f, bound: f != nil && f.Role == resolve.ClassMethod, through: owner})
			return list
		}
		if owner := s.instanceOf(method.X); owner != nil {
			add(callee{Func: Method(owner, method.Name.Text), bound: true, through: owner})
			return list
		}
	}
	if symbol := s.symbol(e.Func); symbol != nil && symbol.Kind == resolve.SymFunc {
		add(callee{Func: symbol.Func})
	}
	return list
}

// Constructors lists what is given a construction's arguments: each __cinit__,
// the base's first, and then __init__.
func Constructors(c *resolve.Class) (list []*resolve.Func) {
	for _, ancestor := range ancestry(c) {
		if f := ownMethod(ancestor, "__cinit__"); f != nil {
			list = append([]*resolve.Func{f}, list...)
		}
	}
	if f := Method(c, "__init__"); f != nil {
		list = append(list, f)
	}
	return list
}

// ancestry is the class and its first bases, nearest first.
func ancestry(c *resolve.Class) []*resolve.Class {
	line := []*resolve.Class{c}
	for len(line) < maxAncestors && len(c.Parents()) > 0 {
		c = c.Parents()[0]
		line = append(line, c)
	}
	return line
}

// Method finds a method of a class or of its first bases, or returns nil.
func Method(c *resolve.Class, name string) *resolve.Func {
	for _, ancestor := range ancestry(c) {
		if f := ownMethod(ancestor, name); f != nil {
			return f
		}
	}
	if c.Type == nil {
		return nil
	}
	return c.CMethod(name)
}

func ownMethod(c *resolve.Class, name string) *resolve.Func {
	if c.Opaque && c.Module != nil {
		c.Module.Complete()
	}
	if name == "__init__" && c.Dataclass != nil && c.Dataclass.Init != nil {
		return c.Dataclass.Init
	}
	if member := c.Member(name); member != nil && member.Kind == resolve.SymFunc {
		return member.Func
	}
	return nil
}

// setter is the property setter that an assignment to the attribute runs, or nil.
func (s *Scope) setter(e *syntax.Attribute) *resolve.Func {
	if owner := s.instanceOf(e.X); owner != nil {
		for _, ancestor := range ancestry(owner) {
			if property := ancestor.Property(e.Name.Text); property != nil {
				return property.Set
			}
		}
	}
	return nil
}
