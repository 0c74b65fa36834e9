package stub

import (
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Allows reports whether a parameter's hint admits a value, given as a Python
// expression. A parameter without a hint admits anything.
func Allows(p *resolve.Param, value string) Answer {
	if len(overloads(p.Func)) > 1 {
		return Unknown
	}
	s, h := hintOf(p)
	return s.allows(h, value)
}

// AllowsReturn is Allows for the return hint.
func AllowsReturn(f *resolve.Func, value string) Answer {
	sig := signatureOf(f)
	return sig.allows(sig.returns, value)
}

func (s scope) allows(h *hint, text string) Answer {
	if h == nil {
		return Yes
	}
	c := checker{scope: scope{m: s.m}}
	var e syntax.Expr
	c.file, e = c.m.Project.ParseExpr(text)
	return c.assignable(c.infer(e), h)
}

// Check says whether a type checker would accept a call, given the stub. It is
// nil if the call does not parse.
func Check(m *resolve.Module, call string, opts report.StubOptions) *report.Checker {
	file, e := m.Project.ParseExpr(call)
	if len(file.Errors) > 0 {
		return nil
	}
	c := checker{scope: scope{m: m, file: file}, asChecker: true, opts: opts}
	c.infer(e)
	switch {
	case c.refusal != "":
		return &report.Checker{Tone: report.ToneRefuses, Text: "A type checker refuses it: " + c.refusal + "."}
	case c.doubt != "":
		return &report.Checker{Tone: report.ToneUnknown, Text: "Whether a type checker accepts it is unknown: " + c.doubt + "."}
	}
	return &report.Checker{Tone: report.TonePasses, Text: "A type checker accepts it."}
}

func (c *checker) refuse(why string) {
	if c.refusal == "" {
		c.refusal = why
	}
}

func (c *checker) doubtThat(why string) {
	if c.doubt == "" {
		c.doubt = why
	}
}

// code marks a piece of source in a sentence, on one line and at a readable length.
func code(text string) string {
	const limit = 120
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return "`" + strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "'")), " ") + "`"
}

func (c *checker) call(e *syntax.Call) value {
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		// An argument that is not modelled matters only if its parameter has a hint.
		doubt := c.doubt
		if args[i] = c.infer(arg.Value); !c.callsProject(arg.Value) {
			c.doubt = doubt
		}
	}
	if path := c.libraryPath(e.Func); path != "" {
		if v := c.libraryCall(path, e, args); v.hint != nil {
			return v
		}
	}
	switch callee := c.infer(e.Func); {
	case callee.hint == anyHint || callee.dynamic && c.asChecker:
		return value{hint: anyHint}
	case callee.dynamic && callee.denotes != nil:
		return value{hint: callee.denotes, dynamic: true}
	case callee.function != nil:
		return c.callFunction(callee, e, args)
	case callee.denotes != nil && callee.denotes.ctype != nil:
		if len(args) != 1 || c.assignable(args[0], intHint) != Yes {
			c.beyond(e)
		}
		return value{hint: callee.denotes}
	case callee.denotes != nil && callee.denotes.class != nil:
		c.construct(callee.denotes.class, e, args)
		return value{hint: callee.denotes}
	case callee.hint != nil && callee.hint.class != nil:
		if l := findMember(callee.hint.class, "__call__", 0); l.symbol != nil && l.symbol.Func != nil {
			return c.callFunction(c.symbol(l.symbol, true), e, args)
		}
	}
	return c.beyond(e)
}

// callsProject reports an expression that uses a name of the module, where a type checker may object.
func (c *checker) callsProject(e syntax.Expr) (found bool) {
	if c.doubt == "" {
		return false
	}
	syntax.Inspect(e, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			found = found || c.libraryPath(name) == "" || c.libraryPath(name) == "builtins."+name.Text && !isBuiltin(name.Text) && name.Text != "__import__"
		}
		return !found
	})
	return found
}

func (c *checker) construct(class *resolve.Class, e *syntax.Call, args []value) {
	if !c.asChecker {
		return
	}
	switch init := constructorOf(class, 0); {
	case class.Node != nil && len(class.Node.Keywords) > 0 || len(parentsOf(class)) > 1 ||
		class.Dataclass != nil && class.Dataclass.Unseen || findMember(class, "__new__", 0).found() || hasSpecialBase(class, " Protocol ") || abstractOwner(class) != nil:
		c.doubtThat("pyxlens does not model how " + code(class.Name) + " is constructed")
	case init != nil:
		c.callFunction(value{function: init, bound: true}, e, args)
	case !basesAreSeen(class, 0):
		c.doubtThat(code(class.Name) + " has a constructor that is not in these files")
	case len(args) > 0 && e.Args[0].Star == syntax.NoStar:
		c.refuse(code(class.Name) + " takes no arguments")
	}
}

// overloads lists the signatures that the stub has for a function.
func overloads(f *resolve.Func) []*resolve.Func {
	var variants []*resolve.Func
	if f.Overload || f.ID() != f.QualName() {
		for _, other := range f.Module.Funcs {
			if other.Overload && other.Name == f.Name && other.Class == f.Class && !other.Dormant {
				variants = append(variants, other)
			}
		}
	}
	if len(variants) < 2 {
		return []*resolve.Func{f}
	}
	return variants
}

func (c *checker) callFunction(callee value, e *syntax.Call, args []value) value {
	f := callee.function
	variants := overloads(f)
	if f.Damaged || len(variants) == 1 && isWrapped(f) {
		c.doubtThat("a decorator or a syntax error hides the signature of " + code(f.QualName()))
		return value{}
	}
	best, why := No, ""
	for _, variant := range variants {
		sig := signatureOf(variant)
		choices := []*hint{nil}
		if sig.returns != nil && sig.returns.ctype != nil && sig.returns.ctype.Kind == resolve.Fused {
			choices = sig.pythonType(sig.returns.ctype, inward).args
		}
		for _, choice := range choices {
			c.solved, c.specialised = nil, choice
			answer, reason := c.match(&sig, callee.bound, e, args)
			if answer == Yes && (best == Unknown || sig.async) {
				return value{}
			} else if answer == Yes && choice != nil {
				return value{hint: choice}
			} else if answer == Yes {
				return c.result(sig.returns, sig.classHint(f.Class))
			}
			if best == No {
				best, why = answer, reason
			}
		}
	}
	switch {
	case best == Unknown:
		c.doubtThat(why)
	case len(variants) > 1:
		c.refuse("no overload of " + code(f.QualName()) + " takes these arguments")
	default:
		c.refuse(why)
	}
	return value{}
}

// isWrapped reports a decorator that may change the signature for a type checker.
func isWrapped(f *resolve.Func) bool {
	for _, e := range f.Wrappers {
		if call, ok := e.(*syntax.Call); ok {
			e = call.Func
		}
		if !inWords(" abstractmethod final override deprecated overload ", lastName(pathOf(f.Module, e))) {
			return true
		}
	}
	return false
}

// match binds arguments to a signature and checks each against its hint.
func (c *checker) match(sig *signature, bound bool, e *syntax.Call, args []value) (Answer, string) {
	params, name := sig.params, sig.f.QualName()
	if sig.f.Name == "__init__" || sig.f.Name == "__cinit__" {
		name = sig.f.Class.Name
	}
	if bound && len(params) > 0 && params[0].kind < resolve.KeywordOnly {
		params = params[1:]
	}
	given := make([]bool, len(params))
	answer, why, next := Yes, "", 0
	for i, arg := range e.Args {
		if arg.Star != syntax.NoStar {
			return Unknown, "pyxlens does not model unpacked arguments here"
		}
		at := next
		if arg.Name.Text != "" {
			if at = keywordParam(params, arg.Name.Text); at < 0 {
				return No, code(name) + " has no keyword " + code(arg.Name.Text)
			}
		} else if at == len(params) || params[at].kind == resolve.KeywordOnly || params[at].kind == resolve.StarStarArgs {
			return No, code(name) + " takes at most " + strconv.Itoa(next) + " by position"
		} else if params[at].kind != resolve.StarArgs {
			next++
		}
		p := params[at]
		if given[at] && p.kind < resolve.StarArgs {
			return No, code(p.name) + " is given twice"
		}
		given[at] = true
		want := p.hint
		if p.Self && want == nil {
			want = sig.classHint(sig.f.Class)
		}
		switch fits := c.assignable(args[i], want); {
		case fits == No:
			return No, code(p.name) + " is declared " + code(sig.show(want)) + ", which does not admit " + code(c.file.Text(arg.Value.Range()))
		case fits == Unknown && answer == Yes:
			answer, why = Unknown, "pyxlens does not model whether "+code(sig.show(want))+" admits "+code(c.file.Text(arg.Value.Range()))
		}
	}
	for i, p := range params {
		if !given[i] && !p.optional() && p.kind < resolve.StarArgs {
			return No, code(name) + " needs an argument for " + code(p.name)
		}
	}
	return answer, why
}

func keywordParam(params []parameter, name string) int {
	for i, p := range params {
		if p.kind == resolve.StarStarArgs || p.name == name && (p.kind == resolve.Ordinary || p.kind == resolve.KeywordOnly) {
			return i
		}
	}
	return -1
}
