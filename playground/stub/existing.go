package stub

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A reading is a parsed .pyi, reduced to what it means: spellings of one type
// or one value come out the same.
type reading struct {
	m    *resolve.Module
	file *syntax.File
	// entries are by qualified name; order lists them as written.
	entries map[string]*entry
	order   []*entry
	imports map[string]string
	steps   int
}

// An entry is one name of a .pyi: functions, a class or a variable.
type entry struct {
	name  string
	at    syntax.Span
	owner *entry
	funcs []*syntax.FuncDef
	class *syntax.ClassDef
	// fields are a class's annotated variables, in order.
	fields            []string
	annotation, value syntax.Expr
	doc               *syntax.String
}

func read(m *resolve.Module, file *syntax.File) *reading {
	r := &reading{m: m, file: file, entries: map[string]*entry{}, imports: map[string]string{}}
	r.body(file.Body, nil)
	return r
}

// add returns the entry for a name, and whether it is new.
func (r *reading) add(owner *entry, name string, at syntax.Span) (*entry, bool) {
	if owner != nil {
		name = owner.name + "." + name
	}
	if e := r.entries[name]; e != nil {
		return e, false
	}
	e := &entry{name: name, at: at, owner: owner}
	r.entries[name], r.order = e, append(r.order, e)
	return e, true
}

func (r *reading) body(body []syntax.Stmt, owner *entry) {
	var last *entry
	for _, stmt := range body {
		variable := last
		last = nil
		switch stmt := stmt.(type) {
		case *syntax.ExprStmt:
			if doc, ok := stmt.X.(*syntax.String); ok && variable != nil {
				variable.doc = doc
			}
		case *syntax.Import:
			for _, alias := range stmt.Names {
				line := importLine{module: alias.Name.Text, alias: alias.As.Text}
				r.imports[line.binds()] = line.path()
			}
		case *syntax.FromImport:
			for _, alias := range stmt.Names {
				line := importLine{strings.Repeat(".", stmt.Level) + stmt.Module.Text, alias.Name.Text, alias.As.Text}
				r.imports[line.binds()] = line.path()
			}
		case *syntax.If:
			for _, clause := range stmt.Clauses {
				r.body(clause.Body, owner)
			}
			r.body(stmt.Else, owner)
		case *syntax.FuncDef:
			e, _ := r.add(owner, stmt.Name.Text, stmt.Name.Span)
			e.funcs = append(e.funcs, stmt)
		case *syntax.ClassDef:
			if e, fresh := r.add(owner, stmt.Name.Text, stmt.Name.Span); fresh {
				e.class = stmt
				r.body(stmt.Body, e)
			}
		case *syntax.TypeAlias:
			e, _ := r.add(owner, stmt.Name.Text, stmt.Name.Span)
			e.value = stmt.Value
		case *syntax.AnnAssign:
			last = r.variable(owner, stmt.Target, stmt.Annotation, stmt.Value)
		case *syntax.Assign:
			for _, target := range stmt.Targets {
				last = r.variable(owner, target, nil, stmt.Value)
			}
		}
	}
}

func (r *reading) variable(owner *entry, target, annotation, value syntax.Expr) *entry {
	name, ok := target.(*syntax.Name)
	if !ok {
		return nil
	}
	e, fresh := r.add(owner, name.Text, name.Span)
	if fresh {
		e.annotation, e.value = annotation, value
		if owner != nil && annotation != nil && r.head(annotation) != "ClassVar" && !isDunder(name.Text) {
			owner.fields = append(owner.fields, name.Text)
		}
	}
	return e
}

// head is the canonical name of a type, a decorator or a callee, without its module.
func (r *reading) head(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Subscript:
		return r.head(e.X)
	case *syntax.Call:
		return r.head(e.Func)
	}
	text := dotted(e)
	if path, ok := r.imports[firstName(text)]; ok {
		text = path + text[len(firstName(text)):]
	}
	if name := lastName(canonical(text)); name != "NoneType" {
		return name
	}
	return "None"
}

func (r *reading) decorated(decorators []syntax.Decorator, name string) bool {
	return slices.ContainsFunc(decorators, func(d syntax.Decorator) bool { return r.head(d.X) == name })
}

// aliasOf is what a module-level name stands for, if it is a type alias.
func (r *reading) aliasOf(name string) syntax.Expr {
	e := r.entries[name]
	if e == nil || e.annotation != nil && r.head(e.annotation) != "TypeAlias" {
		return nil
	}
	switch e.value.(type) {
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Binary:
		return e.value
	case *syntax.String:
		if e.annotation != nil {
			return e.value
		}
	}
	return nil
}

// meaning spells a hint so that equal types are equal strings. With loose, so are
// the Python types that one C type is commonly given.
func (r *reading) meaning(e syntax.Expr, loose, orNone bool) string {
	r.steps = 0
	var members []string
	if orNone {
		members = append(members, "None")
	}
	return joinUnion(r.members(members, e, loose, 0))
}

func joinUnion(members []string) string {
	slices.Sort(members)
	return strings.Join(slices.Compact(members), "|")
}

// members appends the alternatives of a hint.
func (r *reading) members(to []string, e syntax.Expr, loose bool, depth int) []string {
	if r.steps++; depth > 4*maxAliasDepth || r.steps > maxSteps/10 {
		return append(to, "...")
	}
	var args []syntax.Expr
	switch e := e.(type) {
	case nil:
		return append(to, "Any")
	case *syntax.String:
		if inner := r.file.ParseQuoted(e); inner != nil {
			return r.members(to, inner, loose, depth+1)
		}
	case *syntax.Binary:
		return r.members(r.members(to, e.X, loose, depth+1), e.Y, loose, depth+1)
	case *syntax.List:
		return append(to, "["+r.arguments(e.Items, loose, depth)+"]")
	case *syntax.Subscript:
		args = itemsOf(e.Index)
	case *syntax.Name:
		if alias := r.aliasOf(e.Text); alias != nil {
			return r.members(to, alias, loose, depth+4)
		}
		if translated := r.cTypeMembers(e.Text); loose && translated != nil {
			return append(to, translated...)
		}
		if variable := r.entries[e.Text]; loose && variable != nil && r.head(variable.value) == "TypeVar" {
			if call, ok := variable.value.(*syntax.Call); ok && len(call.Args) > 2 {
				for _, arg := range call.Args[1:] {
					to = r.members(to, arg.Value, loose, depth+4)
				}
				return to
			}
		}
	}
	name := r.head(e)
	switch {
	case name == "":
		return append(to, r.valueOf(e))
	case name == "Literal":
		for _, arg := range args {
			if value := r.valueOf(arg); value == "None" {
				to = append(to, value)
			} else {
				to = append(to, "="+value)
			}
		}
		return to
	case name == "Optional":
		to = append(to, "None")
		fallthrough
	case name == "Union":
		for _, arg := range args {
			to = r.members(to, arg, loose, depth+1)
		}
		return to
	case len(args) > 0 && inWords(" Annotated Final ClassVar ", name):
		return r.members(to, args[0], loose, depth+1)
	case loose && strings.HasSuffix(name, "_t") && r.imports[firstName(dotted(e))] == "numpy":
		name = numpyTypedef(name)
	case name == "Incomplete" || loose && name == "object":
		name = "Any"
	case loose && inWords(" memoryview NDArray ndarray Buffer ", name):
		name, args = "Buffer", nil
	case loose && inWords(" Iterable Sequence set ", name):
		name = "list"
	case loose && name == "Mapping":
		name = "dict"
	}
	// A bare generic has Any for each argument.
	if text := r.arguments(args, loose, depth); !inWords(" Any Any,Any Any,... ...,Any ", text) && text != "" ||
		name == "tuple" && strings.HasSuffix(text, "Any") {
		name += "[" + text + "]"
	}
	return append(to, name)
}

func (r *reading) arguments(args []syntax.Expr, loose bool, depth int) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = joinUnion(r.members(nil, arg, loose, depth+1))
	}
	return strings.Join(texts, ",")
}

// numpyTypedef translates a name such as float64_t, which other generators leave in a stub.
func numpyTypedef(name string) string {
	switch {
	case strings.Contains(name, "complex"):
		return "complex"
	case strings.Contains(name, "float") || strings.Contains(name, "double"):
		return "float"
	}
	return "int"
}

// cTypeMembers translates an imported name that is a C type in the source, or is nil.
func (r *reading) cTypeMembers(name string) (members []string) {
	sym := r.m.Lookup(name)
	if sym == nil || sym.Kind != resolve.SymType || r.entries[name] != nil {
		return nil
	}
	h := scope{m: r.m}.pythonType(sym.Type, outward)
	parts := []*hint{h}
	if h.form == union {
		parts = h.args
	}
	for _, part := range parts {
		members = append(members, part.text)
	}
	return members
}

// valueOf spells a value so that equal values are equal strings.
func (r *reading) valueOf(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.String:
		return string(rune('0'+e.Kind&syntax.Bytes)) + `"` + e.Value() + `"`
	case *syntax.Number:
		if n, err := strconv.ParseUint(e.Text, 0, 64); err == nil {
			return strconv.FormatUint(n, 10)
		}
		if f, err := strconv.ParseFloat(strings.ReplaceAll(e.Text, "_", ""), 64); err == nil {
			return strconv.FormatFloat(f, 'f', -1, 64)
		}
	case *syntax.Name, *syntax.Attribute:
		return r.head(e)
	case *syntax.Unary:
		return e.Op + r.valueOf(e.X)
	case *syntax.Binary:
		return "(" + r.valueOf(e.X) + e.Op + r.valueOf(e.Y) + ")"
	case *syntax.Tuple:
		return "(" + strings.Join(r.valuesOf(e.Items), ",") + ")"
	case *syntax.List:
		return "[" + strings.Join(r.valuesOf(e.Items), ",") + "]"
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(r.file.Text(e.Range())), ""), "'", `"`)
}

func (r *reading) valuesOf(items []syntax.Expr) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = r.valueOf(item)
	}
	return texts
}

// spelled is an expression as it is written, for a message.
func (r *reading) spelled(e syntax.Expr) string { return code(r.file.Text(e.Range())) }
