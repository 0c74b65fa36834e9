package stub

import (
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/trace"
)

// A gap holds, for one parameter or attribute, a value that only the stub
// allows and one that only Cython lets in. Either may be absent.
type gap struct{ refused, admitted report.ValueRow }

// A gapKey is all that a gap depends on, so that a module's many like parameters are probed once.
type gapKey struct {
	hint               string
	of                 *resolve.Type
	acceptsNone, field bool
}

// The ranks of marks, the most important first.
const (
	outgrownRank = iota
	refusedRank
	admittedRank
	noneRank
	ranks
)

type marker struct {
	gaps     map[gapKey]gap
	outgrown map[string]bool
	ranked   [ranks][]report.StubMark
}

func (k *marker) add(rank int, line int32, tone report.Tone, text string) {
	k.ranked[rank] = append(k.ranked[rank], report.StubMark{Line: line, Tone: tone, Text: text})
}

// marks finds the lines where the stub and the call boundary disagree.
func marks(w *writer, outgrown []string) (all []report.StubMark) {
	k := marker{gaps: map[gapKey]gap{}, outgrown: map[string]bool{}}
	for _, id := range outgrown {
		k.outgrown[id] = true
	}
	fields := map[string]*resolve.Param{}
	for i := range w.anchors {
		switch a := &w.anchors[i]; {
		case a.sig != nil && !a.sig.f.Damaged && !a.sig.f.Overload && !isWrapped(a.sig.f):
			for j, p := range a.sig.params {
				line := a.defLine
				if a.paramLines != nil {
					line += a.paramLines[j]
				}
				if !p.Self && p.kind < resolve.StarArgs {
					k.parameter(line, a.sig.scope, p.Param, p.hint)
				}
			}
		case a.member.class != nil && a.member.class.Dataclass != nil && a.member.class.Dataclass.Init != nil:
			// A Python dataclass checks nothing, as every reader of its stub knows.
			if class := a.member.class; class.Type != nil {
				for _, p := range class.Dataclass.Init.Params {
					fields[a.name+"."+p.Name] = p
				}
			}
		case fields[a.name] != nil:
			s, h := hintOf(fields[a.name])
			k.parameter(a.first, s, fields[a.name], h)
		case a.member.attr != nil && a.member.attr.Visibility == resolve.Public:
			attr := a.member.attr
			s := scope{m: w.module, file: attr.Loc.File}
			k.mark(a.first, s, attr, s.attributeHint(attr, outward), gapKey{field: true}, func(value string) report.ValueRow {
				return trace.TryAttr(w.module, attr, value)
			})
		}
	}
	for _, rank := range k.ranked {
		all = append(all, rank...)
	}
	return all
}

func (k *marker) parameter(line int32, s scope, p *resolve.Param, h *hint) {
	if len(k.outgrown) > 0 && k.outgrown[p.ID()] {
		k.add(outgrownRank, line, report.ToneRefuses, "The stub hides the problem: the body would take more for "+code(p.Name)+
			" than this hint lets in.")
	}
	v := p.Variable()
	k.mark(line, s, v, h, gapKey{acceptsNone: p.AcceptsNone, field: p.Field != nil}, func(value string) report.ValueRow {
		return trace.Try(p, value)
	})
}

func (k *marker) mark(line int32, s scope, v *resolve.Var, h *hint, key gapKey, try func(string) report.ValueRow) {
	if h == nil || v.Type.Kind == resolve.Unknown || v.Type.Assumed != nil && !v.Type.Assumed.Confirmed {
		return
	}
	if isCNumber(v.Type) && (h == intHint || h == floatHint || h == complexHint) {
		return
	}
	key.hint, key.of = s.show(h), v.Type
	g, known := k.gaps[key]
	if !known {
		g = findGap(s, v, h, try)
		k.gaps[key] = g
	}
	name := code(v.Name)
	if row := g.refused; row.Value != "" {
		exception, _, _ := strings.Cut(row.Result, ":")
		text := "The stub allows " + code(row.Value) + " for " + name + ", but Cython raises " + exception + "."
		k.add(refusedRank, line, report.ToneRefuses, text)
	}
	if row := g.admitted; row.Value != "" {
		text := "Cython lets " + code(row.Value) + " into " + name
		switch {
		case row.Tone == report.ToneConverts:
			text += ", where it " + row.Result
		case v.Type.Kind == resolve.Object:
			text = "Cython does not check " + name + ", so " + code(row.Value) + " gets in"
		}
		rank := admittedRank
		if row.Value == "None" {
			rank = noneRank
		}
		k.add(rank, line, report.TonePasses, text+", but the stub refuses it.")
	}
}

func findGap(s scope, v *resolve.Var, h *hint, try func(string) report.ValueRow) (g gap) {
	// Nothing lies between what a class admits and what it refuses, so a few values tell all.
	probes := []string{"{}", "None", "1.5", `"text"`}
	switch v.Type.Kind {
	case resolve.Object:
	case resolve.Extension:
		probes = probes[:2]
	default:
		probes = trace.Probes(s.m, v)
	}
	for _, value := range probes {
		switch answer := s.allows(h, value); {
		case answer == Yes && g.refused.Value == "" && v.Type.Kind != resolve.Object:
			// No hint can state a C number's range, so that is no fault of the stub.
			if row := try(value); row.Tone == report.ToneRefuses && !strings.HasPrefix(row.Result, "OverflowError") {
				g.refused = row
			}
		case answer == No && g.admitted.Value == "" && !isCNumber(v.Type) && (v.Type.Kind != resolve.Extension || value == "None"):
			if row := try(value); row.Tone == report.TonePasses || row.Tone == report.ToneConverts {
				g.admitted = row
			}
		}
	}
	return g
}

// isCNumber reports a type that takes whatever converts to it. That holds for
// every one, so a mark for it would be on most lines and tell nothing.
func isCNumber(t *resolve.Type) bool {
	if t.Kind == resolve.Fused && len(t.Items) > 0 {
		t = t.Items[0]
	}
	return t.Kind == resolve.Int || t.Kind == resolve.Float || t.Kind == resolve.Complex
}
