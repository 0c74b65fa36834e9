package stub

import (
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A value is what a type checker knows of an expression. It reads hints and
// never a body, so it is not the tracer's value.
type value struct {
	// hint is the type, or nil if that is not modelled.
	hint *hint
	// literal spells a value that Literal can name.
	literal string
	// display is set if the items are written out, so that the wanted type decides
	// theirs. A dict's keys and values alternate. With resized, a tuple has no fixed length.
	display, resized bool
	items            []value
	// denotes is the type of a class's instances. A dynamic class is made by type().
	denotes *hint
	dynamic bool
	// function is what calling it calls; bound is set if self is already given.
	function *resolve.Func
	bound    bool
}

var noneValue = value{hint: noneHint, literal: "None"}

// A checker answers one question as a type checker would.
type checker struct {
	scope
	// asChecker also takes what a type checker accepts only because it has lost
	// track of a type. Without it, such a value is judged by what it is.
	asChecker bool
	opts      report.StubOptions
	// refusal and doubt are the first reasons to answer no, and not to answer.
	refusal, doubt string

	steps, aliases int
	solved         []*resolve.Var
	specialised    *hint
}

func classValue(instances *hint) value {
	return value{hint: library("builtins.type", instances), denotes: instances}
}

// declared is the hint of a variable that holds v.
func (v value) declared() *hint {
	if v.hint == nil || v.dynamic || v.hint.path == "function" {
		return incompleteHint
	}
	name := canonical(v.hint.path)
	if !v.display {
		return v.hint
	}
	args := make([]*hint, 1, 2)
	if strings.Contains(supertypes(name), " Mapping ") && name != "Counter" {
		args = args[:2]
	}
	for i, item := range v.items {
		if h, at := item.declared(), i%len(args); args[at] == nil {
			args[at] = h
		} else if !args[at].equals(h) {
			args[at] = incompleteHint
		}
	}
	for i, arg := range args {
		if arg == nil || arg == noneHint {
			args[i] = incompleteHint
		}
	}
	if name == "tuple" {
		args = append(args, ellipsisHint)
	}
	return v.hint.with(args...)
}

func (c *checker) infer(e syntax.Expr) value {
	switch e := e.(type) {
	case *syntax.Const:
		switch e.Kind {
		case syntax.None:
			return noneValue
		case syntax.True, syntax.False:
			return value{hint: boolHint, literal: literal(c.file, e)}
		}
	case *syntax.Number:
		if e.Kind == syntax.Int {
			return value{hint: intHint, literal: literal(c.file, e)}
		}
		return value{hint: [...]*hint{syntax.Float: floatHint, syntax.Imaginary: complexHint}[e.Kind]}
	case *syntax.String:
		if e.Kind != syntax.Template {
			return value{hint: [...]*hint{strHint, strHint, bytesHint, intHint, strHint}[e.Kind], literal: literal(c.file, e)}
		}
	case *syntax.Name, *syntax.Attribute:
		return c.named(e)
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Binary:
		return c.binary(e)
	case *syntax.Tuple:
		return c.displayOf("builtins.tuple", e.Items)
	case *syntax.List:
		return c.displayOf("builtins.list", e.Items)
	case *syntax.Set:
		return c.displayOf("builtins.set", e.Items)
	case *syntax.Dict:
		items := make([]syntax.Expr, 0, 2*len(e.Items))
		for _, item := range e.Items {
			items = append(items, item.Key, item.Value)
		}
		return c.displayOf("builtins.dict", items)
	case *syntax.Lambda:
		return value{hint: &hint{text: "function", path: "function"}}
	case *syntax.Call:
		return c.call(e)
	case *syntax.Subscript:
		if index := itemsOf(e.Index); len(index) > 0 {
			if _, sliced := index[0].(*syntax.Slice); sliced {
				if v := c.infer(e.X); v.hint != nil && canonical(v.hint.path) == "NDArray" {
					return v
				}
			}
		}
	}
	return c.beyond(e)
}

// beyond gives up on an expression.
func (c *checker) beyond(e syntax.Expr) value {
	if e != nil && c.asChecker {
		c.doubtThat("pyxlens does not model the type of " + code(c.file.Text(e.Range())))
	}
	return value{}
}

func (c *checker) displayOf(path string, items []syntax.Expr) value {
	v := value{hint: library(path), display: true, items: make([]value, len(items))}
	for i, item := range items {
		if _, starred := item.(*syntax.Starred); starred || item == nil {
			return c.beyond(items[len(items)-1])
		}
		v.items[i] = c.infer(item)
	}
	return v
}

func (c *checker) unary(e *syntax.Unary) value {
	switch v := c.infer(e.X); {
	case e.Op == "not":
		return value{hint: boolHint}
	case v.hint == intHint || (v.hint == floatHint || v.hint == complexHint) && e.Op != "~":
		return value{hint: v.hint, literal: literal(c.file, e)}
	}
	return c.beyond(e)
}

func (c *checker) binary(e *syntax.Binary) value {
	x, y := c.infer(e.X), c.infer(e.Y)
	whole := x.hint == intHint && y.hint == intHint
	numbers := (x.hint == intHint || x.hint == floatHint) && (y.hint == intHint || y.hint == floatHint)
	switch {
	case whole && e.Op == "**":
		if y.literal > "0" {
			return value{hint: intHint}
		}
	case whole && inWords(" + - * // % << >> & | ^ ", e.Op):
		return value{hint: intHint}
	case numbers && inWords(" + - * / // % ", e.Op):
		return value{hint: floatHint}
	case (x.hint == intHint || x.hint == floatHint) && y.hint == complexHint && (e.Op == "+" || e.Op == "-"):
		return value{hint: complexHint}
	case (x.hint == strHint || x.hint == bytesHint) && (e.Op == "+" && y.hint == x.hint || e.Op == "*" && y.hint == intHint):
		return value{hint: x.hint}
	}
	return c.beyond(e)
}

// libraryPath is the origin of a name that the project does not define. A tried
// call sees a few modules without importing them.
func (c *checker) libraryPath(e syntax.Expr) string {
	if attr, ok := e.(*syntax.Attribute); ok {
		if call, ok := attr.X.(*syntax.Call); ok && dotted(call.Func) == "__import__" && len(call.Args) == 1 {
			if name, ok := call.Args[0].Value.(*syntax.String); ok {
				return name.Value() + "." + attr.Name.Text
			}
		}
	}
	text := dotted(e)
	root := firstName(text)
	if sym := c.m.Lookup(root); text == "" || sym != nil && sym.Imported {
		return pathOf(c.m, e)
	} else if sym != nil && (sym.Kind != resolve.SymModule || root != "np") || c.classMember(root) != nil {
		return ""
	}
	switch root {
	case "np":
		return "numpy" + text[len(root):]
	case "OrderedDict", "defaultdict":
		return "collections." + text
	case "collections":
		return text
	}
	return "builtins." + text
}

func (c *checker) named(e syntax.Expr) value {
	if path := c.libraryPath(e); path != "" {
		switch {
		case supertypes(canonical(path)) != "":
			return classValue(library(path))
		case inWords(" numpy.inf numpy.nan numpy.pi math.inf math.nan math.pi ", path):
			return value{hint: floatHint}
		case c.m.Lookup(firstName(dotted(e))) == nil:
			// Resolving it would assume an import that only the call needs.
			return c.beyond(e)
		}
	}
	if attr, ok := e.(*syntax.Attribute); ok {
		if sym := c.m.Resolve(e); sym == nil || sym.Kind != resolve.SymEnumMember {
			return c.attribute(c.infer(attr.X), attr)
		}
	}
	sym := c.classMember(dotted(e))
	if sym == nil {
		sym = c.m.Resolve(e)
	}
	if sym == nil {
		return c.beyond(e)
	}
	if c.asChecker && !c.opts.Private && isPrivate(sym.Name) {
		c.doubtThat(code(sym.Name) + " is private, so the stub may leave it out")
	}
	if sym.Kind == resolve.SymEnumMember && c.enumHint(sym.Type).ctype != nil {
		return value{hint: c.enumHint(sym.Type), literal: c.constant(e)}
	}
	if v := c.symbol(c.m.Follow(sym), false); v.hint != nil {
		return v
	}
	return c.beyond(e)
}

func (c *checker) symbol(sym *resolve.Symbol, onInstance bool) value {
	switch sym.Kind {
	case resolve.SymClass:
		return classValue(c.classHint(sym.Class))
	case resolve.SymType:
		if sym.Type.Kind == resolve.Enum && c.enumHint(sym.Type).ctype != nil {
			return classValue(c.enumHint(sym.Type))
		}
	case resolve.SymEnumMember:
		return value{hint: intHint}
	case resolve.SymFunc:
		f := sym.Func
		if f.Kind == resolve.Cdef {
			c.refuse(code(f.Name) + " is a cdef function, so the stub does not have it")
			break
		}
		bound := f.Role == resolve.ClassMethod || f.Role == resolve.Method && onInstance
		return value{hint: &hint{text: "function", path: "function"}, function: f, bound: bound}
	case resolve.SymVariable, resolve.SymConstant:
		v := sym.Var
		s := scope{m: c.m, file: v.Loc.File}
		if v.Annotation != nil {
			h := s.annotation(v.Annotation, outward)
			if len(h.args) == 1 && inWords(" Final ClassVar ", special(h.path)) {
				h = h.args[0]
			}
			return value{hint: h}
		}
		if v.Loc.File != nil && !sym.Unsure && !syntax.IsNone(v.Default) && literal(v.Loc.File, v.Default) != "" {
			return value{hint: (&checker{scope: s}).infer(v.Default).hint}
		}
	}
	return value{}
}

func (c *checker) attribute(owner value, e *syntax.Attribute) value {
	if owner.hint == nil {
		return owner
	}
	if owner.hint == anyHint {
		return value{hint: anyHint}
	}
	name, class := e.Name.Text, owner.hint.class
	if owner.denotes != nil {
		class = owner.denotes.class
	}
	if class == nil {
		return c.beyond(e)
	}
	if c.asChecker && !c.opts.Private && isPrivate(name) {
		c.doubtThat(code(name) + " is private, so the stub may leave it out")
	}
	var v value
	switch l := findMember(class, name, 0); {
	case l.symbol != nil && l.symbol.Kind == resolve.SymVariable && owner.denotes != nil && isEnum(class, 0):
		v = value{hint: owner.denotes, literal: dotted(e)}
	case l.symbol != nil:
		v = c.symbol(l.symbol, owner.denotes == nil)
	case owner.denotes != nil && l.found():
	case l.attr != nil:
		v.hint = scope{m: c.m, file: l.attr.Loc.File}.attributeHint(l.attr, outward)
	case l.property != nil && l.property.Get != nil:
		v = c.result(signatureOf(l.property.Get).returns, owner.hint)
	case !l.found() && class.Type != nil && basesAreSeen(class, 0) && !isDunder(name) &&
		!findMember(class, "__getattr__", 0).found() && !findMember(class, "__getattribute__", 0).found():
		c.refuse(code(class.Name) + " has no attribute " + code(name) + " in the stub")
		return value{}
	}
	if v.hint == nil {
		return c.beyond(e)
	}
	return v
}

// result is the value of a call whose return hint is h.
func (c *checker) result(h, self *hint) value {
	switch {
	case h == nil:
		return value{hint: anyHint}
	case special(h.path) == "Self":
		return value{hint: self}
	}
	return value{hint: h}
}
