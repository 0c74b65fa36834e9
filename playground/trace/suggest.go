package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

const maxSuggestions = 6

// The kinds of telling call, the most telling first.
const (
	dictForClass = iota
	noneForClass
	fittingInstance
	lookAlike
	plainCall
	suggestionKinds
)

// Suggest proposes a few calls worth trying, the most telling first. It goes by
// declarations alone and runs nothing, since it is asked on every edit.
func Suggest(m *resolve.Module) []string {
	var byKind [suggestionKinds][]string
	const perKind = 2
	wanted := func(kind int) bool { return len(byKind[kind]) < perKind }
	offer := func(kind int, p *resolve.Param, value string) {
		if call, ok := CallWith(p, value); ok && value != "" {
			byKind[kind] = append(byKind[kind], call)
		}
	}
	for _, f := range m.Funcs {
		if !f.Reachable() || f.Dormant || f.Overload || strings.HasPrefix(f.Name, "_") && !isDunder(f.Name) {
			continue
		}
		for _, p := range f.Params {
			if p.Self || p.Kind >= resolve.StarArgs {
				continue
			}
			v := p.Variable()
			c := hintedClass(m, v)
			if c == nil {
				if value := lookAlikeFor(m, v.Type); wanted(lookAlike) && value != "" {
					offer(lookAlike, p, value)
				}
				continue
			}
			if c.Dataclass != nil && wanted(dictForClass) {
				offer(dictForClass, p, OptionsDict(m, c))
			}
			if !p.Optional && wanted(noneForClass) {
				offer(noneForClass, p, "None")
			}
			if wanted(fittingInstance) {
				offer(fittingInstance, p, instanceWithOptions(m, c))
			}
		}
		if len(byKind[plainCall]) == 0 && f.Node != nil {
			if call, ok := CallOf(f, nil); ok {
				byKind[plainCall] = append(byKind[plainCall], call)
			}
		}
	}
	var calls []string
	for _, call := range slices.Concat(byKind[:]...) {
		if len(calls) < maxSuggestions && !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	return calls
}

// instanceWithOptions spells the same options as OptionsDict does, so that the two calls compare.
func instanceWithOptions(m *resolve.Module, c *resolve.Class) string {
	dict := OptionsDict(m, c)
	if name, value, ok := strings.Cut(strings.TrimPrefix(dict, `{"`), `": `); ok && c.Dataclass != nil && !strings.Contains(value, `": `) {
		return newWriter(m).className(c) + "(" + name + "=" + strings.TrimSuffix(value, "}") + ")"
	}
	if instance, ok := Instance(m, c); ok {
		return instance
	}
	return ""
}

// lookAlikeFor is the one value that most often surprises a caller of the type, or "".
func lookAlikeFor(m *resolve.Module, t *resolve.Type) string {
	switch {
	case t.Kind == resolve.Int || isBuiltin(t, "int"):
		if t.Kind == resolve.Builtin && !m.Release.Has(release.ConvertsPythonNumbers) {
			return "True"
		}
		return "1.5"
	case t.Kind == resolve.Bint:
		return `"no"`
	case t.Kind == resolve.Builtin || t.Kind == resolve.Memoryview || t.Kind == resolve.Buffer:
		return append(nearMisses(m, t), "")[0]
	}
	return ""
}
