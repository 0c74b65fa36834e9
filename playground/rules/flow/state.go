package flow

import (
	"slices"

	"pyxlens/playground/resolve"
)

type truth uint8

const (
	undecided truth = iota
	yes
	no
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) not() truth {
	if t == undecided {
		return t
	}
	return truthOf(t == no)
}

// content is what an expression has to do with the followed value.
type content uint8

const (
	unrelated content = iota
	// derived is computed from the value; a test of it has a truth if it is decided.
	derived
	// built is the instance that the value was converted into.
	built
	theValue
)

// held is what is known of an expression or a variable.
type held struct {
	content content
	truth   truth
	// maybe is set if the content holds on only some paths.
	maybe bool
	// test is the handling that a branch on this truth amounts to.
	test *Handling
	// via is the last typed local that the value went through.
	via *Local
}

func (h held) or(other held) held {
	if h.content < other.content {
		h, other = other, h
	}
	if h.truth != other.truth {
		h.truth, h.test = undecided, nil
	}
	h.maybe = h.maybe || other.maybe || h.content != other.content
	return h
}

// A holder is a variable, or an attribute of the variable named owner.
type holder struct {
	owner, name string
	held
}

// maxHolders bounds the work at each join.
const maxHolders = 16

// state is what is known at one point of a body. States share holders, so a
// change makes a new slice.
type state struct {
	live bool
	// doubt is set if getting here depends on a test that is not decided.
	doubt bool
	// named is set once a test has named the value's type, and handled once it is provided for.
	named, handled bool
	// stuck is set if the value has been used as an instance, so that no call really gets here.
	stuck bool
	// outside is a class that a test has shown the value not to be of.
	outside *resolve.Class
	holders []holder
}

func (s *state) find(owner, name string) int {
	for i := range s.holders {
		if s.holders[i].name == name && s.holders[i].owner == owner {
			return i
		}
	}
	return -1
}

func (s *state) get(owner, name string) held {
	if i := s.find(owner, name); i >= 0 {
		return s.holders[i].held
	}
	return held{}
}

func (s *state) set(owner, name string, h held) {
	if i := s.find(owner, name); i >= 0 {
		s.holders = slices.Delete(slices.Clone(s.holders), i, i+1)
	}
	// Of what is derived, only a decided test is worth a place once room is short.
	room := maxHolders
	if h.content == derived && h.truth == undecided {
		room /= 2
	}
	if h.content != unrelated && len(s.holders) < room {
		s.holders = append(slices.Clip(s.holders), holder{owner, name, h})
	}
}

func join(a, b state) state {
	if !a.live || a.stuck && b.live && !b.stuck {
		return b
	}
	if !b.live || b.stuck && !a.stuck {
		return a
	}
	a.doubt = a.doubt || b.doubt
	if a.outside != b.outside {
		a.outside = nil
	}
	a.named = a.named || b.named
	a.handled = a.handled || b.handled
	if slices.Equal(a.holders, b.holders) {
		return a
	}
	merged := make([]holder, 0, len(a.holders)+1)
	for _, h := range a.holders {
		merged = append(merged, holder{h.owner, h.name, h.or(b.get(h.owner, h.name))})
	}
	for _, h := range b.holders {
		if a.find(h.owner, h.name) < 0 && len(merged) < maxHolders {
			merged = append(merged, holder{h.owner, h.name, h.or(held{})})
		}
	}
	a.holders = merged
	return a
}
