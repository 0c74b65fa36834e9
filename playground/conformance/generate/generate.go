// Package generate writes programs from a seed: forms × places × directives ×
// imports × values. It knows nothing of the analyzer, nor which of its programs
// will compile.
package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/conformance/sheet"
	"pyxlens/playground/release"
)

const (
	tellingValues = 32
	strayValues   = 8
)

type generator struct {
	*rand.Rand
	release  release.Release
	pure     bool
	families []family
}

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// Sheet is the sheet of a seed, with that many cases. The release only thins
// out syntax that it cannot parse, since each such case costs a compile.
func Sheet(seed uint64, r release.Release, cases int) *sheet.Sheet {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), release: r}
	s := &sheet.Sheet{ID: "seed " + strconv.FormatUint(seed, 10), Main: "m.pyx", Files: map[string]string{}, Stateless: true}
	prelude := g.chooseFlavour(s)
	header := ""
	switch directives := pick(g, moduleDirectives); g.IntN(6) {
	case 0, 1:
		header = "# cython: " + directives + "\n"
	case 2:
		s.Directives = map[string]string{}
		for pair := range strings.SplitSeq(directives, ",") {
			name, value, _ := strings.Cut(pair, "=")
			s.Directives[name] = value
		}
	}
	if g.oneIn(4) && r.Has(release.ParsesModernPython) {
		header += "from __future__ import annotations\n"
	}
	s.Files[s.Main] = header + common + prelude
	for i := range cases {
		s.Cases = append(s.Cases, g.oneCase("F"+strconv.Itoa(i)))
	}
	return s
}

// chooseFlavour settles what kind of module it is, and returns its declarations.
func (g *generator) chooseFlavour(s *sheet.Sheet) string {
	g.families = slices.Concat(everywhere, everywhere, declared)
	switch g.IntN(10) {
	case 0, 1:
		s.Main, g.pure, g.families = "m.py", true, everywhere
		return purePrelude
	case 2, 3:
		g.families = []family{buffers, buffers, buffers, numpyNumbers}
		return cythonPrelude + numpyPrelude
	case 4:
		g.families = append(slices.Clone(fusedFamilies), everywhere...)
		return cythonPrelude + numpyPrelude + fusedPrelude
	case 5:
		maps.Copy(s.Files, libraryFiles)
		g.families = slices.Concat(imported, imported, imported, everywhere)
		return cythonPrelude + importsPrelude
	case 6:
		g.families = slices.Concat(cpp, everywhere)
		return cythonPrelude + cppPrelude
	}
	return cythonPrelude
}

func (g *generator) oneCase(name string) sheet.Case {
	if g.oneIn(5) {
		return g.bindingCase(name)
	}
	f := pick(g, g.families)
	fused := slices.ContainsFunc(fusedFamilies, func(other family) bool { return &other.hints[0] == &f.hints[0] })
	var at place
	var form string
	switch n := g.IntN(20); {
	case n < 2 && !g.pure && f.cTypes != nil:
		at, form = pick(g, cTypePlaces), pick(g, f.cTypes)
	case n < 4:
		at, form = pick(g, hintPlaces), g.hint(f)
	case n < 6 && (g.release.Has(release.ParsesModernPython) || g.oneIn(10)):
		at, form = pick(g, fieldPlaces), g.hint(f)
	case n < 8:
		at, form = pick(g, requiredPlaces), g.parameter(f, "x")
	case n < 11:
		at, form = pick(g, cpdefPlaces), g.parameter(f, "x")+g.maybeDefault()
	default:
		at, form = pick(g, parameterPlaces), g.parameter(f, "x")+g.maybeDefault()
	}
	if fused && !at.dispatches() || g.failsBeyondSignature(at, form) {
		return g.oneCase(name)
	}
	var values []string
	for _, i := range g.Perm(len(f.values))[:min(tellingValues, len(f.values))] {
		values = append(values, f.values[i])
	}
	for range strayValues {
		if stray := pick(g, pick(g, allValues)); !slices.Contains(values, stray) {
			values = append(values, stray)
		}
	}
	if strings.Contains(form, " = ") && strings.HasSuffix(at.call, "(<V>)") {
		values = append(values, "")
	}
	return g.fill(name, at, form, "", values)
}

var (
	constScalar  = regexp.MustCompile(`^const [^[]*$`)
	unevaluable  = regexp.MustCompile(`:.*(cython\.|\b([a-z]+|Sequence|Mapping)\[)`)
	incomparable = regexp.MustCompile(`Point|entry_t|uple\[[fc]|\(cython|\[:|vector`)
)

// failsBeyondSignature reports whether the form is refused in the place's body,
// by the C compiler or at import. Such errors are out of scope, and slow to pin on a case.
func (g *generator) failsBeyondSignature(at place, form string) bool {
	evaluatesHints := !g.release.Has(release.ParsesModernPython) &&
		(strings.Contains(at.code, "class §") || strings.Contains(at.code, "method") || strings.Contains(at.code, " inner"))
	return evaluatesHints && unevaluable.MatchString(form) ||
		strings.Contains(at.code, "<T>") && constScalar.MatchString(form) ||
		strings.Contains(at.code, "dataclass") && incomparable.MatchString(form)
}

func (g *generator) hint(f family) string {
	hint, spelling := pick(g, f.hints), pick(g, spellings)
	return strings.ReplaceAll(spelling, "%", hint)
}

func (g *generator) parameter(f family, name string) string {
	if g.pure || f.cTypes == nil || g.oneIn(2) {
		return name + ": " + g.hint(f)
	}
	parameter := pick(g, f.cTypes) + " " + name
	switch g.IntN(16) {
	case 0, 1:
		parameter += " not None"
	case 2:
		parameter += " or None"
	}
	if g.oneIn(8) {
		parameter += ": " + g.hint(f)
	}
	return parameter
}

func (g *generator) maybeDefault() string {
	if g.oneIn(6) {
		return " = None"
	}
	return ""
}

// fill writes a case: one call for each of the arguments.
func (g *generator) fill(name string, at place, form, result string, arguments []string) sheet.Case {
	decorator := ""
	if g.oneIn(5) {
		decorator = pick(g, decorators) + "<N>"
	}
	marks := []string{"§", name, "<P>", form, "<H>", form, "<T>", form, "<R>", result, "<D>", decorator}
	if g.pure {
		marks = append(marks, "<C>", "@cython.cclass<N>class", "<F>", "@cython.ccall<N>def", "<S>", "@cython.cfunc<N>def")
	} else {
		marks = append(marks, "<C>", "cdef class", "<F>", "cpdef", "<S>", "cdef")
	}
	var code strings.Builder
	for line := range strings.Lines(strings.NewReplacer(marks...).Replace(at.code) + "\n") {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		code.WriteString(strings.ReplaceAll(line, "<N>", "\n"+indent))
	}
	c := sheet.Case{Code: strings.ReplaceAll(code.String(), ", )", ")")}
	for _, argument := range arguments {
		c.Calls = append(c.Calls, strings.NewReplacer("§", name, "<V>", argument).Replace(at.call))
	}
	return c
}

var (
	parameterNames = []string{"a", "b", "c", "d"}
	// bindingHints all take the default 1, or None, so that the module imports.
	bindingHints  = list(`: int = 1; : float = 1.0; : cython.uchar = 1; : Options = None; : str = None; : Optional[list] = None`)
	bindingValues = list(`1; 1; 1; 2; 1.5; 300; "s"; None; Options(); []`)
)

// bindingCase calls one signature with arguments that often do not fit it, and
// with several bad values at once, which shows the order of the checks.
func (g *generator) bindingCase(name string) sheet.Case {
	at, stars := pick(g, bindingPlaces), true
	if g.oneIn(6) {
		at, stars = pick(g, plainBindingPlaces), false
	}
	names := parameterNames[:g.IntN(len(parameterNames)+1)]
	result := "0"
	if len(names) > 0 {
		result = pick(g, names)
	}
	var calls []string
	for range tellingValues + strayValues {
		if call := g.arguments(names); !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	return g.fill(name, at, g.signature(names, stars), result, calls)
}

func (g *generator) signature(names []string, stars bool) string {
	positional := len(names)
	if stars && g.oneIn(2) {
		positional = g.IntN(len(names) + 1)
	}
	required := g.IntN(positional + 1)
	var parts []string
	for i, name := range names {
		hint, fallback := "", "1"
		if g.oneIn(2) {
			hint, fallback, _ = strings.Cut(pick(g, bindingHints), " = ")
		}
		if i >= required && (i < positional || g.oneIn(2)) {
			hint += " = " + fallback
		}
		parts = append(parts, name+hint)
	}
	if !stars {
		return strings.Join(parts, ", ")
	}
	if g.oneIn(4) {
		parts = slices.Insert(parts, positional, "*args")
	} else if positional < len(names) {
		parts = slices.Insert(parts, positional, "*")
	}
	if positional > 0 && g.oneIn(4) && g.release.Has(release.ParsesModernPython) {
		parts = slices.Insert(parts, 1+g.IntN(positional), "/")
	}
	if g.oneIn(4) {
		parts = append(parts, "**kwargs")
	}
	return strings.Join(parts, ", ")
}

func (g *generator) arguments(names []string) string {
	var parts []string
	given := g.IntN(len(names) + 2)
	for range given {
		parts = append(parts, pick(g, bindingValues))
	}
	keywords := append(slices.Clone(names), "z")
	for _, i := range g.Perm(len(keywords)) {
		if wanted := i >= given && i < len(names); wanted && !g.oneIn(3) || !wanted && g.oneIn(8) {
			parts = append(parts, fmt.Sprintf("%s=%s", keywords[i], pick(g, bindingValues)))
		}
	}
	return strings.Join(parts, ", ")
}
