// Package compare says what changed for callers between two versions of a
// module, or between two releases of Cython.
//
// It pairs what Python code can reach on each side, and for each pair that may
// differ it writes calls and follows them on both sides. A change is reported
// only with the call that shows it; a difference that no call could settle is
// reported as unknown, never as harmless.
package compare
