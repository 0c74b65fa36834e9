package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// makeMembers turns the values in a Python enum's namespace into its members.
func (t *tracer) makeMembers(c *resolve.Class, state *class) {
	lib := state.value.Denotes.Lib
	refuse := func() { state.unsure = "the members of " + quote(c.Name) + " are not modelled" }
	var last object
	for _, s := range c.Members {
		v := state.vars[s.Name]
		if v == nil {
			continue
		}
		if _, isFunction := v.Data.(*function); isFunction || strings.HasPrefix(s.Name, "_") {
			if listed(s.Name, "__new__ __init__ _missing_ _generate_next_value_ _ignore_") || !isFunction && !strings.HasSuffix(s.Name, "__") {
				refuse()
			}
			continue
		}
		if v == automatic && lib.Kind != boundary.Str && !strings.HasSuffix(lib.Name, "Flag") && (last == nil || last.Kind == boundary.Int) {
			if v = integer(1); last != nil {
				v = boundary.NewInt(last.Int.Add(v.Int))
			}
		}
		if v == automatic && strings.HasSuffix(lib.Name, "StrEnum") && isPrintableASCII(s.Name) {
			v = boundary.NewStr(strings.ToLower(s.Name))
		}
		if v.Vague || v.Class != nil || lib.Kind != boundary.Object && v.Kind != lib.Kind || len(c.Parents()) > 0 {
			refuse()
			return
		}
		if last == nil || v.Int.Cmp(last.Int) > 0 {
			last = v
		}
		member := t.memberFor(state.members, v)
		if member == nil {
			member = boundary.Instance(c)
			member.Member, member.Int, member.Text, member.Data = s.Name, v.Int, v.Text, &instance{dict: table{"_value_": v}}
			state.members = append(state.members, member)
		}
		state.vars[s.Name] = member
	}
}

// automatic is what enum.auto() gives.
var automatic = boundary.Anything()

func memberValue(member object) object {
	if v := instanceOf(member).dict["_value_"]; v != nil {
		return v
	}
	v := boundary.NewInt(member.Int)
	v.Vague = member.Vague
	return v
}

func (t *tracer) memberFor(members []object, v object) object {
	t.spend(len(members))
	if i := slices.IndexFunc(members, func(m object) bool { return m == v || t.equal(memberValue(m), v) }); i >= 0 {
		return members[i]
	}
	return nil
}

// cEnumClass is the Python class of a cpdef enum.
func (t *tracer) cEnumClass(e *resolve.EnumDef) object {
	if t.enums[e] == nil {
		if len(e.Members) == 0 || e.Name == "" {
			t.unmodelled()
		}
		state := &class{vars: table{}}
		first := map[int64]object{}
		for i, m := range e.Members {
			member := first[m.Value]
			if member == nil || !m.Known {
				member = boundary.EnumMember(e, &e.Members[i])
				first[m.Value], state.members = member, append(state.members, member)
			}
			state.vars[m.Name] = member
		}
		t.enums[e] = boundary.ClassValue(state.members[0].Type)
		t.enums[e].Data = state
	}
	return t.enums[e]
}

// enumOf is the state of an enum class of either kind.
func (t *tracer) enumOf(v object) *class {
	state, _ := v.Data.(*class)
	if c := t.typed(v).Denotes.Class; c != nil {
		state = t.classFor(c)
	}
	if state == nil {
		t.unmodelled()
	} else if state.unsure != "" {
		t.stop(state.unsure)
	}
	return state
}

func isEnumClass(v object) bool {
	return v.Kind == boundary.ClassObject && v.Denotes.Lib.Extends(boundary.EnumType)
}

// isFlag reports whether an enum's values may be combined, which changes most of what it does.
func isFlag(typ boundary.Type) bool {
	return typ.Lib.Extends(boundary.Library("enum.Flag")) || typ.Lib.Extends(boundary.Library("enum.IntFlag"))
}

func (t *tracer) enumCall(class object, args arguments) object {
	if !args.between(1, 1) {
		t.unmodelled()
	}
	if member := t.memberFor(t.enumOf(class).members, args.values[0]); member != nil {
		return member
	}
	if isFlag(class.Denotes) || class.Denotes.Class == nil && t.has(release.EnumsKeepTheirClass) {
		t.unmodelled()
	}
	name := class.Denotes.ShortName()
	if c := class.Denotes.Class; c != nil {
		name = c.QualName()
	}
	return t.raise("ValueError", t.repr(args.values[0])+" is not a valid "+name)
}

// enumText is str() or repr() of a member.
func (t *tracer) enumText(v object, asRepr bool) string {
	name := v.ShortName() + "." + v.Member
	switch {
	case v.Member == "":
		t.unmodelled()
	case asRepr:
		return "<" + name + ": " + t.repr(memberValue(v)) + ">"
	case v.Lib.Extends(boundary.IntEnumType) || v.Lib.Extends(boundary.Library("enum.IntFlag")) || v.Lib.Name == "StrEnum":
		return t.str(memberValue(v))
	}
	return name
}
