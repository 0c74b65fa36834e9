package compare

import (
	"slices"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/trace"
)

// compareNames reads the module's variables and enums on both sides.
func (c *comparer) compareNames() {
	seen := map[string]bool{}
	for v, m := range c.modules {
		for _, symbol := range m.Symbols {
			if symbol.Imported || symbol.CImported || !c.reach.names[symbol.Name] {
				continue
			}
			for _, name := range exported(symbol) {
				if seen[name] {
					continue
				}
				seen[name] = true
				var at resolve.Loc
				if kept := c.modules[newer].Lookup(symbol.Name); kept != nil {
					at = kept.Loc
				}
				if c.compareReading(name, [2]string{name, name}, at, version(v)) && name == symbol.Name {
					break
				}
			}
		}
	}
}

// exported lists the expressions by which Python code reads a symbol, other than a function or a class.
func exported(symbol *resolve.Symbol) (names []string) {
	switch {
	case symbol.Kind == resolve.SymVariable && !symbol.Var.CDecl && !isDunder(symbol.Name):
		return []string{symbol.Name}
	case symbol.Kind == resolve.SymType && symbol.Type.Enum != nil && symbol.Type.Enum.Cpdef:
		names = append(names, symbol.Name)
		for _, member := range symbol.Type.Enum.Members {
			names = append(names, symbol.Name+"."+member.Name)
		}
	}
	return names
}

// compareReading reports whether reading something differs between the sides.
func (c *comparer) compareReading(name string, reads [2]string, at resolve.Loc, has version) bool {
	tried := c.try(reads, nil)
	change := report.Change{Callable: name, Place: placeOf(at)}
	switch after := tried.results[newer]; {
	case tried.verdict == broke && after.Func == nil:
		change.Text = "Python code can no longer read it."
	case tried.verdict == broke:
		change.Text = "Reading it now " + ending(after) + c.where(after) + "."
	case tried.verdict == mended && tried.results[older].Func == nil:
		change.Text = "It is new to Python code."
	case tried.verdict == altered:
		change.Text = "When it is read, " + tried.how + "."
	case tried.verdict == undecided && has == older:
		change.Text = undecidedText("Reading it", tried)
	default:
		return false
	}
	c.add(change, tried)
	return true
}

func (c *comparer) compareClasses() {
	for v, m := range c.modules {
		for _, class := range m.Classes {
			name := class.QualName()
			pair := [2]*resolve.Class{c.classes[older][name], c.classes[newer][name]}
			switch {
			case pair[v] != class || class.Node == nil:
			case pair[version(v).other()] == nil:
				var at resolve.Loc
				if version(v) == newer {
					at = class.Loc
				}
				c.compareReading(name, [2]string{name, name}, at, version(v))
			case version(v) == older:
				c.compareConstruction(pair)
				c.compareMembers(pair)
			}
		}
	}
}

// compareConstruction covers a class that had no constructor of its own.
func (c *comparer) compareConstruction(pair [2]*resolve.Class) {
	name := pair[older].QualName()
	if !c.reach.names[pair[older].Name] || c.modules[older].Func(name+".__init__") != nil || c.modules[older].Func(name+".__cinit__") != nil {
		return
	}
	call, ok := trace.Instance(c.modules[older], pair[older])
	if !ok {
		return
	}
	if tried := c.try([2]string{call, call}, nil); tried.verdict == broke {
		text := "Building it as before now " + ending(tried.results[newer]) + c.where(tried.results[newer]) + "."
		c.add(report.Change{Callable: name, Text: text, Place: placeOf(pair[newer].Loc)}, tried)
	}
}

// A member is what Python code finds under one name of an instance.
type member struct {
	owner *resolve.Class
	loc   resolve.Loc
	// attr is a C attribute; property, method and variable tell the other kinds.
	attr             *resolve.Var
	property         *resolve.Property
	method, variable bool
}

// visibleMembers lists a class's members with those that it inherits.
func visibleMembers(class *resolve.Class) (names []string, members map[string]member) {
	members = map[string]member{}
	add := func(name string, m member) {
		if _, shadowed := members[name]; !shadowed && !isDunder(name) {
			names, members[name] = append(names, name), m
		}
	}
	for _, owner := range lineage(class) {
		for _, attr := range owner.Attrs {
			if attr.Visibility != resolve.Private {
				add(attr.Name, member{owner: owner, loc: attr.Loc, attr: attr})
			}
		}
		for _, property := range owner.Properties {
			m := member{owner: owner, property: property}
			for _, accessor := range [...]*resolve.Func{property.Set, property.Get} {
				if accessor != nil {
					m.loc = accessor.Loc
				}
			}
			add(property.Name, m)
		}
		for _, symbol := range owner.Members {
			if symbol.Kind == resolve.SymVariable && !symbol.Var.CDecl || symbol.Kind == resolve.SymFunc && symbol.Func.Kind != resolve.Cdef {
				add(symbol.Name, member{owner: owner, loc: symbol.Loc, method: symbol.Kind == resolve.SymFunc, variable: symbol.Kind == resolve.SymVariable})
			}
		}
	}
	return names, members
}

// compareMembers reads and sets what a class has besides its own methods.
func (c *comparer) compareMembers(pair [2]*resolve.Class) {
	var names [2][]string
	var members [2]map[string]member
	for v, class := range pair {
		names[v], members[v] = visibleMembers(class)
	}
	ancestors := lineage(pair[newer])
	for v, class := range pair {
		for _, name := range names[v] {
			was, had := members[older][name]
			is, has := members[newer][name]
			own := members[v][name]
			// What a base still passes on is that base's to report.
			inherited := own.owner != class && (version(v) == newer ||
				slices.ContainsFunc(ancestors, func(a *resolve.Class) bool { return a.QualName() == own.owner.QualName() }))
			sameKind := had && has && (was.attr != nil) == (is.attr != nil) && (was.property != nil) == (is.property != nil) && was.method == is.method
			switch {
			case version(v) == newer && had, inherited, own.method && own.owner == class && (!has || !had || is.method):
			case sameKind && was.property != nil && (was.property.Get == nil) == (is.property.Get == nil):
				c.compareSetting(pair, name, [2]member{was, is})
			case !sameKind || c.reach.names[name] || c.everything || was.attr != nil && !c.sameAttr(was.attr, is.attr):
				if !c.compareMemberReading(pair, name, is.loc, version(v), sameKind) && had && has {
					c.compareSetting(pair, name, [2]member{was, is})
				}
			}
		}
	}
}

func (c *comparer) sameAttr(was, is *resolve.Var) bool {
	return was.Visibility == is.Visibility && boundary.SameVar(c.modules[older], was, c.modules[newer], is)
}

// compareMemberReading reports whether the member is gone or new.
func (c *comparer) compareMemberReading(pair [2]*resolve.Class, name string, at resolve.Loc, has version, kept bool) bool {
	full := pair[has].QualName() + "." + name
	reads := [2]string{full, full}
	if instance, ok := trace.Instance(c.modules[has], pair[has]); ok {
		if built := c.run(has, instance); built.Outcome == report.Returns {
			reads = c.onBoth(instance+"."+name, has, pair[has])
		}
	}
	if kept && reads[older] == full {
		return false
	}
	changes := len(c.changes)
	if !c.compareReading(full, reads, at, has) && at.File == nil {
		c.add(report.Change{Tone: report.ToneUnknown, Callable: full, Text: "It is no longer declared, and no call could show what takes its place."}, nil)
	}
	return len(c.changes) > changes && c.changes[changes].Tone != report.ToneConverts
}

// compareSetting covers public attributes, and setters that one side lacks.
func (c *comparer) compareSetting(pair [2]*resolve.Class, name string, members [2]member) {
	var vars [2]*resolve.Var
	setters := 0
	for v, m := range members {
		if m.attr != nil && m.attr.Visibility == resolve.Public {
			vars[v] = m.attr
		} else if m.property != nil && m.property.Set != nil && len(arguments(m.property.Set)) > 0 {
			vars[v] = &arguments(m.property.Set)[0].Var
			setters++
		}
	}
	has := older
	if vars[older] == nil {
		has = newer
	}
	lone := vars[has.other()] == nil
	if vars[has] == nil || setters == 2 || !lone && setters == 0 && c.sameAttr(vars[older], vars[newer]) && !c.everything {
		return
	}
	if lone {
		vars[has.other()] = vars[has]
	}
	t := &target{name: pair[has].QualName() + "." + name}
	var setter *resolve.Func
	write := func(value string) (string, bool) { return trace.SetAttr(c.modules[has], vars[has], value) }
	if property := members[has].property; property != nil {
		setter = property.Set
		write = func(value string) (string, bool) { return trace.CallWith(arguments(setter)[0], value) }
	}
	var found trials
	for _, value := range c.valuesFor(vars, nil) {
		if call, ok := write(value); ok {
			tried := c.try(c.onBoth(call, has, pair[has]), setter)
			if setters == 0 {
				tried.compareRows(name, trace.TryAttr(c.modules[older], vars[older], value), trace.TryAttr(c.modules[newer], vars[newer], value))
			}
			tried.value = value
			found.add(tried)
		}
	}
	at := members[newer].loc
	switch shown := found[[2]verdict{broke, mended}[has]]; {
	case lone && len(shown) > 0:
		c.report(t, at, [2]string{"It can no longer be set.", "It can now be set."}[has], shown[0], nil)
	case lone && has == older:
		c.report(t, at, "It has no setter now, and no call could show the effect.", nil, nil)
	case !lone && !c.reportValues(t, quoted(name), at, &found, "") && !c.everything && len(found[alike]) == 0:
		c.report(t, at, "Cython types it differently now, and no call could show the effect.", nil, nil)
	}
}
