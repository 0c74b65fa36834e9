package rules

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/stub"
	"pyxlens/playground/syntax"
)

// stubOptions show all that a fix could change in a stub.
var stubOptions = report.StubOptions{Private: true, NoDocstrings: true}

// verify applies the plan to a copy of the module, and compares every parameter,
// local, attribute and C access that it can reach, and the stub.
func (p *plan) verify() *plan {
	if p.after != nil {
		return p
	}
	if p.tidyEdits(); p.failed || len(p.Edits) == 0 {
		p.failed = true
		return p
	}
	before := p.r.m
	p.after = before.Edited(p.Edits)
	p.blame(before.SyntaxErrors(), p.after.SyntaxErrors())
	p.blame(before.Errors, p.after.Errors)
	if p.failed {
		return p
	}

	faults := len(p.faulty)
	for _, f := range before.Funcs {
		if p.everywhere || p.touched[f] {
			p.compareFunc(f, p.after.Func(f.ID()))
		}
	}
	if p.everywhere && len(before.Classes) == len(p.after.Classes) {
		for i, class := range before.Classes {
			for _, attr := range class.Attrs {
				p.compareVar(nil, code(class.Name+"."+attr.Name), attr, p.after.Classes[i].Attr(attr.Name))
			}
		}
	}
	if len(p.faulty) == faults {
		p.effect(report.TonePasses, "Every other parameter, local and C attribute keeps its type and its checks.")
	}
	p.compareStubs()
	return p
}

// blame fails the plan for each error that it would add.
func (p *plan) blame(before, after []resolve.Problem) {
	known := map[string]int{}
	for _, problem := range before {
		known[problem.Message]++
	}
	for _, problem := range after {
		if known[problem.Message]--; known[problem.Message] >= 0 {
			continue
		}
		var culprit *resolve.Func
		for _, f := range p.after.Funcs {
			if f.Node != nil && f.Loc.File == problem.Loc.File && f.Node.Contains(problem.Loc.Span) {
				culprit = p.r.m.Func(f.ID())
			}
		}
		p.cannot(culprit)
	}
}

func (p *plan) compareFunc(f, after *resolve.Func) {
	if after == nil || len(after.Params) != len(f.Params) {
		p.cannot(f)
		return
	}
	in := ""
	if p.everywhere || len(p.touched) > 1 {
		in = " in " + code(f.QualName())
	}
	for i, param := range f.Params {
		switch slot, now := flow.Slot(param), after.Params[i]; {
		case p.loose[slot] && flow.Slot(now).Type.Kind != resolve.Object:
			p.cannot(f)
		case p.retyped[slot] || param.Self || param.Field != nil || boundary.Same(param, now):
		case param.AcceptsNone == now.AcceptsNone || !boundary.SameVar(f.Module, slot, p.after, &now.Var):
			p.breaks(f, code(param.Name)+in+" "+retypedAs(param.Type, now.Type)+".")
		case now.AcceptsNone:
			p.breaks(f, code(param.Name)+in+" no longer refuses None.")
		default:
			p.breaks(f, code(param.Name)+in+" now refuses None.")
		}
	}
	if f.Node == nil {
		return
	}
	p.compareVar(f, "The result"+in, &f.Returns, &after.Returns)
	for _, local := range f.Locals() {
		p.compareVar(f, "The local "+code(local.Name)+in, local, after.Local(local.Name))
	}

	kept := map[string]int{}
	for _, access := range flow.NewScope(after).Accesses() {
		kept[access.Member]++
	}
	accesses := p.r.flow.Scope(f).Accesses()
	for _, access := range accesses {
		if access.Plain {
			continue
		}
		if kept[access.Member]--; kept[access.Member] >= 0 {
			continue
		}
		switch subject := code(locOf(f, access.Node).Text()) + in; {
		case access.Nogil:
			p.breaks(f, subject+" needs the GIL, so the module no longer compiles.")
		case access.Hidden:
			p.breaks(f, subject+" still compiles, but raises AttributeError.")
		default:
			p.breaks(f, subject+" becomes a Python lookup, and loses its C type.")
		}
	}
}

func (p *plan) compareVar(f *resolve.Func, subject string, before, after *resolve.Var) {
	if after == nil {
		after = &resolve.Var{Type: resolve.AnyObject}
	}
	switch {
	case p.loose[before] && after.Type.Kind != resolve.Object:
		p.cannot(f)
	case p.retyped[before] || before.Type == after.Type || boundary.SameVar(p.r.m, before, p.after, after):
	default:
		p.breaks(f, subject+" "+retypedAs(before.Type, after.Type)+".")
	}
}

func retypedAs(before, after *resolve.Type) string {
	switch {
	case after.Kind != resolve.Object:
		return "is now held to " + code(after.Name)
	case before.IsPython():
		return "is no longer checked against " + code(before.Name)
	}
	return "is no longer converted to a C " + code(before.Name)
}

func (p *plan) compareStubs() {
	r := p.r
	if r.stubText == nil {
		text := stub.Text(r.m, stubOptions)
		r.stubText = &text
	}
	if stub.Text(p.after, stubOptions) == *r.stubText {
		p.effect(report.TonePasses, firstOf(p.stubKept, "The stub is unchanged."))
		return
	}
	explained := false
	for _, f := range r.m.Funcs {
		after := p.after.Func(f.ID())
		if !p.everywhere && !p.touched[f] || after == nil || stub.Signature(f) == stub.Signature(after) {
			continue
		}
		text := "The stub of " + code(f.QualName()) + " changes."
		for i, param := range f.Params {
			if hint := stub.Hint(after.Params[i]); hint != stub.Hint(param) {
				text = "The stub of " + code(f.QualName()) + " now says " + code(strings.TrimSuffix(param.Name+": "+hint, ": ")) + "."
			}
		}
		if explained = true; p.stubChanges {
			p.effect(report.ToneConverts, text)
		} else {
			p.breaks(f, text)
		}
	}
	if !explained && !p.stubChanges {
		p.breaks(nil, "The stub changes.")
	}
}

// retry says first of all what the finding's example does once the plan is applied.
func (p *plan) retry(example *report.Call) {
	if example == nil || example.Outcome == report.Unknown || example.Outcome == report.DoesNotCompile {
		return
	}
	now := p.r.try(p.after, example.Call)
	effect := report.Effect{Tone: report.TonePasses}
	switch now.Outcome {
	case report.Returns:
		if effect.Text = "now works."; now.Value != "" {
			effect.Text = "now returns " + code(now.Value) + "."
		}
		if example.Outcome == report.Returns && now.Value == example.Value {
			return
		}
	case report.Enters:
		if effect.Text = "now reaches the body."; example.Outcome == report.Enters {
			return
		}
	case report.Raises:
		effect.Text = "now raises " + code(now.Exception+": "+now.Message) + "."
		if example.Outcome == report.Raises && now.Message == example.Message {
			effect = report.Effect{Tone: report.ToneRefuses, Text: "still raises " + now.Exception + "."}
		} else if example.Outcome != report.Crashes {
			effect.Tone = report.ToneConverts
		}
	case report.Crashes:
		effect = report.Effect{Tone: report.ToneRefuses, Text: "reads through None."}
		p.ChangesBehaviour = true
	default:
		return
	}
	effect.Text = code(example.Call) + " " + effect.Text
	p.Effects = slices.Insert(p.Effects, 0, effect)
}

// nestedHints reports whether a definition inside the function has an annotation.
func nestedHints(f *resolve.Func) (found bool) {
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.FuncDef, *syntax.ClassDef:
			syntax.Inspect(n, func(n syntax.Node) bool {
				switch n := n.(type) {
				case *syntax.Param:
					found = found || n.Annotation != nil
				case *syntax.FuncDef:
					found = found || n.Returns != nil
				case *syntax.AnnAssign:
					found = true
				}
				return !found
			})
			return false
		}
		return !found
	})
	return found
}
