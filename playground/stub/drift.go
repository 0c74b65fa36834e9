package stub

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A Difference is one way in which an existing stub has drifted from the source.
type Difference struct {
	// Name is the definition's, such as "Pool.__init__".
	Name string
	// Text is one sentence that stands alone.
	Text string
	// Stub is the place in the existing stub. Source is nowhere if the source lacks the name.
	Stub, Source resolve.Loc
}

// A comparison sets an existing stub beside the generated one, both parsed.
type comparison struct {
	*writer
	ours, theirs *reading
	// origins are the anchors of each name of ours.
	origins map[string][]*anchor
	// exact is set if pyxlens wrote the existing stub, so that it has no hints of its own.
	exact bool
	name  string
	found []Difference
}

// Drift compares an existing stub with the one that the source gives. A syntax
// error on either side ends the comparison, since whole definitions may be missing.
func Drift(m *resolve.Module, existing *syntax.File, opts report.StubOptions) []Difference {
	if len(existing.Errors) > 0 {
		fault := existing.Errors[0]
		return []Difference{{
			Name: lastName(m.Name), Stub: resolve.Loc{File: existing, Span: fault.Span},
			Text: "The stub does not parse, so it cannot be compared: " + strings.TrimSuffix(fault.Message, ".") + ".",
		}}
	}
	if len(m.SyntaxErrors()) > 0 {
		return nil
	}
	w := write(m, opts)
	c := comparison{
		writer: w, origins: map[string][]*anchor{}, exact: strings.Contains(existing.Text(existing.LineSpan(1)), header),
		ours: read(m, syntax.Parse("stub.pyi", string(w.out), syntax.Options{})), theirs: read(m, existing),
	}
	for i := range w.anchors {
		c.origins[w.anchors[i].name] = append(c.origins[w.anchors[i].name], &w.anchors[i])
	}
	c.name = lastName(m.Name)
	c.docstrings("The module", syntax.Docstring(c.ours.file.Body), syntax.Docstring(existing.Body), existing.LineSpan(1))
	for _, ours := range c.ours.order {
		if c.name = ours.name; !c.switchedOn(ours) {
			continue
		}
		if theirs := c.theirs.entries[ours.name]; theirs != nil {
			c.compare(ours, theirs)
		} else {
			c.missing(ours)
		}
	}
	for _, theirs := range c.theirs.order {
		if c.name = theirs.name; c.switchedOn(theirs) && c.ours.entries[theirs.name] == nil {
			c.surplus(theirs)
		}
	}
	return c.found
}

func (c *comparison) switchedOn(e *entry) bool {
	return e == nil || c.shows(lastName(e.name)) && c.switchedOn(e.owner)
}

func (c *comparison) origin(name string) *anchor {
	if anchors := c.origins[name]; anchors != nil {
		return anchors[0]
	}
	return nil
}

func (c *comparison) differs(at syntax.Span, text string) {
	d := Difference{Name: c.name, Text: text, Stub: resolve.Loc{File: c.theirs.file, Span: at}}
	a := c.origin(c.name)
	if owner, _ := resolve.SplitPath(c.name); a == nil && c.ours.entries[c.name] != nil {
		a = c.origin(owner)
	}
	switch {
	case a == nil:
	case a.sig != nil:
		d.Source = a.sig.f.Loc
	case a.member.class != nil && a.member.class.Node != nil:
		d.Source = a.member.class.Loc
	default:
		d.Source = a.source
	}
	c.found = append(c.found, d)
}

// contrast reports one thing that the two sides give differently.
//
//go:noinline
func (c *comparison) contrast(at syntax.Span, subject, inStub, inSource string) {
	c.differs(at, subject+" "+inStub+" in the stub, but "+inSource+" in the source.")
}

func (c *comparison) docstrings(subject string, ours, theirs *syntax.String, at syntax.Span) {
	words := func(doc *syntax.String) string {
		if doc == nil {
			return ""
		}
		return strings.Join(strings.Fields(doc.Value()), " ")
	}
	switch a, b := words(ours), words(theirs); {
	case a == b || c.opts.NoDocstrings:
	case b == "":
		c.contrast(at, subject, "has no docstring", "has one")
	case a == "":
		c.contrast(theirs.Span, subject, "has a docstring", "none")
	default:
		c.differs(theirs.Span, subject+" has another docstring in the stub than in the source.")
	}
}

// missing reports a name that the existing stub lacks, unless it has no need of it.
func (c *comparison) missing(ours *entry) {
	at, a := c.theirs.file.LineSpan(1), c.origin(ours.name)
	if ours.owner != nil {
		owner := c.theirs.entries[ours.owner.name]
		if owner == nil || owner.class == nil {
			return
		}
		at = owner.at
		if a == nil && ours.funcs != nil || a != nil && a.member.typed != nil || c.inheritsAlike(ours, owner) {
			// A slot's method, or an attribute that only __init__'s body declares.
			return
		}
		if a != nil && a.sig != nil && a.sig.f.Name == "__cinit__" && !namesArguments(a.sig.f) || !c.exact && isInherent(lastName(ours.name)) {
			return
		}
	}
	_, imported := c.theirs.imports[ours.name]
	if imported || ours.name == "__all__" || lastName(ours.name) == "__slots__" || a != nil && a.member.unreal ||
		ours.owner != nil && c.origin(ours.owner.name).member.unreal {
		return
	}
	c.differs(at, code(ours.name)+" is in the source, but not in the stub.")
}

// inheritsAlike reports a method that the existing stub leaves to a base with the same signature.
func (c *comparison) inheritsAlike(ours, owner *entry) bool {
	for depth := 0; depth < maxAncestors && ours.funcs != nil && owner != nil && owner.class != nil && len(owner.class.Bases) > 0; depth++ {
		base := c.theirs.head(owner.class.Bases[0])
		if theirs := c.theirs.entries[base+"."+lastName(ours.name)]; theirs != nil {
			trial := *c
			trial.found = nil
			trial.compare(ours, theirs)
			return len(trial.found) == 0
		}
		owner = c.theirs.entries[base]
	}
	return false
}

// surplus reports a name that only the existing stub has, unless it may exist
// all the same or only serves the stub's own hints.
func (c *comparison) surplus(theirs *entry) {
	if theirs.owner == nil {
		if !c.isHelper(theirs) {
			c.differs(theirs.at, code(theirs.name)+" is in the stub, but not in the source.")
		}
		return
	}
	owner, name := c.origin(theirs.owner.name), lastName(theirs.name)
	if owner == nil || owner.member.unreal && owner.member.class == nil {
		return
	}
	if class := owner.member.class; class != nil {
		if init := constructorOf(class, 0); name == "__init__" && init != nil && theirs.funcs != nil {
			sig := signatureOf(init)
			ours := read(c.module, syntax.Parse("stub.pyi", Signature(init), syntax.Options{}))
			if ours.imports = c.ours.imports; len(ours.order) == 1 {
				ours.entries = c.ours.entries
				c.signatures(ours, ours.order[0].funcs[0], theirs.funcs[0], &sig)
			}
			return
		}
		plain := name == "__init__" && theirs.funcs != nil && len(theirs.funcs[0].Params) == 1
		if plain || !basesAreSeen(class, 0) || findMember(class, name, 0).found() || isInherent(name) ||
			isDunder(name) && (class.Dataclass != nil || class.Wrappers != nil) ||
			theirs.funcs == nil && (class.Type == nil && class.Dataclass == nil || findMember(class, "__getattr__", 0).found()) {
			return
		}
	}
	c.differs(theirs.at, code(theirs.name)+" is in the stub, but not in the source.")
}

// isInherent reports a member that every class has, so that a stub may give it or not.
func isInherent(name string) bool {
	return inWords(" __new__ __eq__ __ne__ __hash__ __repr__ __str__ __reduce__ __reduce_cython__ __setstate__ __setstate_cython__"+
		" __pyx_vtable__ __slots__ __dict__ __weakref__ __match_args__ __doc__ __class_getitem__ ", name)
}

func (c *comparison) isHelper(e *entry) bool {
	if sym := c.module.Lookup(e.name); sym != nil && (sym.Func == nil || sym.Func.Kind != resolve.Cdef) &&
		(sym.Kind != resolve.SymVariable || !sym.Var.CDecl) {
		return true
	}
	r := c.theirs
	if e.class != nil {
		return r.decorated(e.class.Decorators, "type_check_only") || slices.ContainsFunc(e.class.Bases, func(base syntax.Expr) bool {
			return r.head(base) == "Protocol" || r.head(base) == "TypedDict"
		})
	}
	return e.name == "__all__" || c.sourceImports["*"] != nil || r.aliasOf(e.name) != nil ||
		inWords(" TypeVar ParamSpec TypeVarTuple NewType ", r.head(e.value))
}

func (r *reading) kindOf(e *entry) string {
	switch {
	case e.class != nil:
		return "a class"
	case e.funcs == nil:
		if e.annotation != nil && r.head(e.annotation) == "Final" && e.owner != nil {
			return "a read-only attribute"
		}
		return "an attribute"
	}
	first := e.funcs[0]
	switch {
	case r.decorated(first.Decorators, "property"):
		if r.accessor(e, "setter") == nil {
			return "a read-only attribute"
		}
		return "an attribute"
	case r.decorated(first.Decorators, "cached_property"):
		return "an attribute"
	case isDunder(lastName(e.name)):
	case r.decorated(first.Decorators, "staticmethod"):
		return "a static method"
	case r.decorated(first.Decorators, "classmethod"):
		return "a class method"
	}
	return "a function"
}

func (r *reading) accessor(e *entry, role string) *syntax.FuncDef {
	for _, f := range e.funcs {
		if r.decorated(f.Decorators, role) {
			return f
		}
	}
	return nil
}

func (c *comparison) compare(ours, theirs *entry) {
	subject, a := code(ours.name), c.origin(ours.name)
	ourKind, theirKind := c.ours.kindOf(ours), c.theirs.kindOf(theirs)
	frozen := false
	if ours.owner != nil {
		class := c.origin(ours.owner.name).member.class
		frozen = class != nil && class.Dataclass != nil && class.Dataclass.Frozen
	}
	switch {
	case a != nil && a.member.unreal && a.member.class == nil:
	case ours.funcs == nil && ours.class == nil && ours.annotation == nil && theirKind != "an attribute",
		theirs.funcs == nil && theirs.class == nil && dotted(theirs.value) != "" && ourKind != "an attribute",
		ours.annotation != nil && c.ours.head(ours.annotation) == "Incomplete" && theirKind != "an attribute":
		// One side gives it as another name's value, or does not know what it is.
	case strings.HasSuffix(ourKind, "attribute") && strings.HasSuffix(theirKind, "attribute"):
		if ourKind != theirKind && !frozen && (a == nil || a.member.annotation == nil || theirs.funcs != nil) {
			c.contrast(theirs.at, subject, "is "+theirKind, ourKind)
		}
		c.attributes(ours, theirs, a)
	case ourKind != theirKind:
		c.contrast(theirs.at, subject, "is "+theirKind, ourKind)
	case ours.class != nil:
		c.classes(ours, theirs)
	case a == nil:
	default:
		c.functions(ours, theirs)
	}
}

func (c *comparison) classes(ours, theirs *entry) {
	subject := code(ours.name)
	bases := func(r *reading, class *syntax.ClassDef) string {
		var names []string
		for _, base := range class.Bases {
			if name := r.head(base); !inWords(" object Buffer ", name) {
				names = append(names, name)
			}
		}
		if names == nil {
			return "no base"
		}
		return "the bases " + code(strings.Join(names, ", "))
	}
	if a, b := bases(c.ours, ours.class), bases(c.theirs, theirs.class); a != b && !strings.Contains(a+b, "Incomplete") {
		c.contrast(theirs.at, subject, "has "+b, a)
	}
	switch a, b := c.ours.decorated(ours.class.Decorators, "dataclass"), c.theirs.decorated(theirs.class.Decorators, "dataclass"); {
	case a && !b && c.theirs.entries[ours.name+".__init__"] == nil && c.ours.entries[ours.name+".__init__"] == nil:
		c.contrast(theirs.at, subject, "has no constructor", "is a dataclass")
	case b && !a:
		c.contrast(theirs.at, subject, "is a dataclass", "not")
	case a && b:
		if x, y := c.ours.dataclassOptions(ours), c.theirs.dataclassOptions(theirs); x != y {
			c.contrast(theirs.at, subject, "has "+code("@dataclass("+y+")"), code("@dataclass("+x+")"))
		}
		if c.reordered(ours.fields, theirs.fields) {
			c.differs(theirs.at, subject+" has its fields in another order in the stub than in the source.")
		}
	}
	c.docstrings(subject, syntax.Docstring(ours.class.Body), syntax.Docstring(theirs.class.Body), theirs.at)
}

// dataclassOptions spells the options that change how a dataclass is built or assigned to.
func (r *reading) dataclassOptions(e *entry) string {
	var options []string
	for _, d := range e.class.Decorators {
		if call, ok := d.X.(*syntax.Call); ok && r.head(call) == "dataclass" {
			for _, arg := range call.Args {
				if option := arg.Name.Text + "=" + r.valueOf(arg.Value); inWords(" frozen=True kw_only=True init=False order=True ", option) {
					options = append(options, option)
				}
			}
		}
	}
	slices.Sort(options)
	return strings.Join(options, ", ")
}

// reordered reports whether the names that both lists have come in another order.
func (c *comparison) reordered(ours, theirs []string) bool {
	places, last := make(map[string]int, len(ours)), 0
	for i, name := range ours {
		places[name] = i + 1
	}
	for _, name := range theirs {
		if place := places[name]; place != 0 && place < last {
			return true
		} else if place != 0 {
			last = place
		}
	}
	return false
}
