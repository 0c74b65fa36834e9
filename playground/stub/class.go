package stub

import (
	"slices"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (w *writer) writeClass(s scope, m *member) {
	class, since := m.class, w.lines
	if m.unreal && s.class == nil {
		w.line("@", w.supply(s, "typing.type_check_only"))
	}
	var items []string
	head, doc := "class "+m.name, ""
	if node := class.Node; node != nil {
		s.typeParams = node.TypeParams
		w.writeDecorators(s, node.Decorators, true)
		head += w.typeParams(s, node.TypeParams)
		items, doc = w.bases(s, class), w.docstringOf(node.Body)
	}
	if inheritsAbstract(class) {
		items = append(items, "metaclass="+w.supply(s, "abc.ABCMeta"))
	}
	if len(items) > 0 {
		head += "(" + strings.Join(items, ", ") + ")"
	}
	members := w.classMembers(class, m.loc.File)
	shown := make([]*member, 0, len(members.list))
	for _, inner := range members.list {
		if !inner.deleted && (w.shows(inner.name) || isField(class, inner)) {
			shown = append(shown, inner)
		}
	}
	ignore := ""
	if isEnum(class, 0) && !slices.ContainsFunc(shown, func(m *member) bool { return m.value != nil && m.funcs == nil }) {
		// In a stub, mypy takes an enum without members for a mistake.
		ignore = "  # type: ignore[misc]"
	}
	if doc == "" && len(shown) == 0 {
		w.line(head, ": ...", ignore)
		w.anchor(s, m, since)
		return
	}
	w.line(head, ":", ignore)
	w.depth++
	if doc != "" {
		w.writeDocstring(doc)
	}
	w.anchor(s, m, since)
	outer := w.inner
	w.inner = members
	for i, inner := range shown {
		if i > 0 {
			w.separate(shown[i-1], inner)
		} else if doc != "" {
			w.line()
		}
		w.writeMember(scope{m: s.m, file: inner.loc.File, class: class}, inner)
	}
	w.inner = outer
	w.depth--
}

// isField reports a member that is also a parameter of the constructor, so that
// leaving it out would shift the others.
func isField(class *resolve.Class, m *member) bool {
	return m.annotation != nil && (class.Dataclass != nil || hasSpecialBase(class, " NamedTuple TypedDict ")) ||
		m.attr != nil && class.Dataclass != nil
}

func hasSpecialBase(class *resolve.Class, names string) bool {
	for _, base := range class.Bases {
		if generic, ok := base.(*syntax.Subscript); ok {
			base = generic.X
		}
		if inWords(names, special(pathOf(class.Module, base))) {
			return true
		}
	}
	return false
}

func (w *writer) bases(s scope, class *resolve.Class) []string {
	var items []string
	unknown := false
	for _, base := range class.Bases {
		if h := s.annotation(base, outward); h.form != named || h == incompleteHint {
			unknown = true
		} else if h.path != "builtins.object" {
			items = append(items, w.spell(s, h))
		}
	}
	if len(class.Bases) == 0 && class.Base != nil && class.Base.Kind != resolve.Object {
		items = append(items, w.spell(s, s.pythonType(class.Base, outward)))
	}
	if unknown {
		items = append(items, w.spell(s, incompleteHint))
	}
	for _, keyword := range class.Node.Keywords {
		if keyword.Name.Text != "" && s.printable(keyword.Value, false) {
			items = append(items, keyword.Name.Text+"="+w.value(s, keyword.Value))
		}
	}
	return items
}

func (w *writer) classMembers(class *resolve.Class, file *syntax.File) *namespace {
	members := &namespace{}
	c := collector{writer: w, scope: scope{m: w.module, file: file, class: class}, into: members}
	for _, visibility := range [...]resolve.Visibility{resolve.Public, resolve.Readonly} {
		for _, attr := range class.Attrs {
			// A dataclass's attributes are fields: all count, in order, and the annotated ones are read from its body.
			shown := attr.Visibility == visibility
			if class.Dataclass != nil {
				shown = attr.Annotation == nil && !isDunder(attr.Name)
			}
			if shown && attr.Name != "__dict__" && !isKeyword(attr.Name) && !members.has(attr.Name) {
				members.add(&member{name: attr.Name, loc: attr.Loc, attr: attr})
			}
		}
	}
	attrs := len(members.list)
	if class.Node != nil {
		c.body(class.Node.Body)
	} else {
		c.body(pastedMembers(class))
	}
	if class.Dataclass != nil && attrs > 0 {
		members.list = inSourceOrder(members.list[:attrs], members.list[attrs:])
	}
	if class.Type != nil {
		w.renameSlots(class, members)
	} else if class.Dataclass == nil {
		addInstanceAttributes(class, members)
		addSlots(members)
	}
	return members
}

// inSourceOrder merges C attributes into the other members. A .pxd's come first.
func inSourceOrder(attrs, others []*member) (merged []*member) {
	for _, m := range others {
		for len(attrs) > 0 && (attrs[0].loc.File != m.loc.File || attrs[0].loc.Span.Start < m.loc.Span.Start) {
			merged, attrs = append(merged, attrs[0]), attrs[1:]
		}
		merged = append(merged, m)
	}
	return append(merged, attrs...)
}

// pastedMembers is the body of the class that is assumed around pasted methods.
func pastedMembers(class *resolve.Class) (body []syntax.Stmt) {
	end := int32(0)
	for _, f := range class.Module.Funcs {
		if f.Class == class {
			end = max(end, f.Loc.Span.End)
		}
	}
	for _, stmt := range class.Loc.File.Body {
		if at := stmt.Range(); at.Start >= class.Loc.Span.Start && at.Start < end {
			body = append(body, stmt)
		}
	}
	return body
}

// addInstanceAttributes declares what a Python class's __init__ assigns to self.
func addInstanceAttributes(class *resolve.Class, members *namespace) {
	init := ownMethod(class, "__init__")
	if init == nil || init.Node == nil || len(init.Params) == 0 || isEnum(class, 0) {
		return
	}
	methods := len(members.list)
	sig := signatureOf(init)
	hints := namespace{}
	for _, p := range sig.params {
		if p.kind < resolve.StarArgs && p.hint != nil && !syntax.IsNone(p.Default) && !p.translated {
			hints.add(&member{name: p.name, typed: p.hint})
		}
	}
	add := func(target, annotation, value syntax.Expr) {
		attr, ok := target.(*syntax.Attribute)
		if !ok || dotted(attr.X) != init.Params[0].Name || isDunder(attr.Name.Text) || isKeyword(attr.Name.Text) ||
			members.has(attr.Name.Text) || findMember(class, attr.Name.Text, 0).found() {
			return
		}
		m := &member{name: attr.Name.Text, loc: resolve.Loc{File: init.Loc.File, Span: attr.Span}, typed: incompleteHint}
		if annotation != nil {
			m.typed = sig.annotation(annotation, outward)
		} else if param := hints.byName[dotted(value)]; param != nil && basesAreSeen(class, 0) && len(parentsOf(class)) == 0 {
			m.typed = param.typed
		}
		members.add(m)
	}
	syntax.InspectBody(init.Node.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			for _, targets := range n.Targets {
				for _, target := range itemsOf(targets) {
					if target == targets {
						add(target, nil, n.Value)
					} else {
						add(target, nil, nil)
					}
				}
			}
		case *syntax.AnnAssign:
			add(n.Target, n.Annotation, nil)
		case *syntax.FuncDef, *syntax.ClassDef, syntax.Expr:
			return false
		}
		return true
	})
	members.list = append(members.list[methods:], members.list[:methods]...)
}

// addSlots declares the attributes that only __slots__ names.
func addSlots(members *namespace) {
	slots := members.byName["__slots__"]
	if slots == nil {
		return
	}
	items, _ := itemsOfDisplay(slots.value)
	for _, item := range items {
		if name, ok := item.(*syntax.String); ok && isName(name.Value()) && !isDunder(name.Value()) && !members.has(name.Value()) {
			members.add(&member{name: name.Value(), loc: slots.loc, typed: incompleteHint})
		}
	}
}

// isEnum reports a Python class that derives from one of the enum module's.
func isEnum(class *resolve.Class, depth int) bool {
	for _, base := range class.Bases {
		if path := pathOf(class.Module, base); firstName(path) == "enum" && !strings.HasSuffix(path, "Meta") && path != "enum.EnumType" {
			return true
		}
	}
	parents := parentsOf(class)
	return len(parents) > 0 && depth < maxAncestors && isEnum(parents[len(parents)-1], depth+1)
}
