// Package release names the Cython releases that pyxlens models and the traits
// in which they differ. Other packages ask for a trait, never for a release, so
// a new release is a row here, the traits it changes, and a new recording.
package release

import "math/bits"

// Release is one minor release of Cython.
type Release uint8

// The releases, oldest first.
const (
	V0_29 Release = iota
	V3_0
	V3_1
	V3_2
	V3_3

	Count  = int(Newest) + 1
	Newest = V3_3
)

var table = [Count]struct{ name, patch string }{
	V0_29: {"0.29", "0.29.37"},
	V3_0:  {"3.0", "3.0.12"},
	V3_1:  {"3.1", "3.1.6"},
	V3_2:  {"3.2", "3.2.9"},
	V3_3:  {"3.3", "3.3.0"},
}

// All lists the releases, oldest first.
func All() (all [Count]Release) {
	for i := range all {
		all[i] = Release(i)
	}
	return all
}

// Parse finds the release with a name such as "3.1".
func Parse(name string) (Release, bool) {
	for i, row := range table {
		if row.name == name {
			return Release(i), true
		}
	}
	return Newest, false
}

func (r Release) String() string { return table[r].name }

// Patch is the exact version that the recordings were made with.
func (r Release) Patch() string { return table[r].patch }

// A Trait is a behaviour that some releases have: one bit a release.
type Trait uint16

// Has reports whether the release shows the trait.
func (r Release) Has(t Trait) bool { return t&(1<<r) != 0 }

// First is the oldest release that has the trait.
func (t Trait) First() Release { return Release(bits.TrailingZeros16(uint16(t))) }

func since(first Release) Trait { return ^Trait(0) << first }

func before(end Release) Trait { return ^since(end) }
