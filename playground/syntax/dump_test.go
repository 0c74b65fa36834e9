package syntax

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// dump writes a tree without its spans and zero fields.
func dump(tree any) string { return dumpValue(reflect.ValueOf(tree)) }

func dumpValue(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return dumpValue(v.Elem())
	case reflect.Slice:
		var items []string
		for i := range v.Len() {
			items = append(items, dumpValue(v.Index(i)))
		}
		return "[" + strings.Join(items, " ") + "]"
	case reflect.Struct:
		return dumpStruct(v)
	}
	return fmt.Sprint(v)
}

func dumpStruct(v reflect.Value) string {
	switch n := v.Interface().(type) {
	case Name:
		return n.Text
	case Ident:
		return n.Text
	case Number:
		return n.Text
	case Binary:
		return "(" + dump(n.X) + " " + n.Op + " " + dump(n.Y) + ")"
	case CType:
		return dumpType(&n)
	case StringPart:
		if n.X == nil {
			return fmt.Sprintf("%q", n.Value())
		}
	}
	var fields []string
	for field, value := range v.Fields() {
		switch {
		case !field.IsExported() || field.Type == reflect.TypeFor[Span]() || value.IsZero():
		case value.Kind() == reflect.Bool:
			fields = append(fields, field.Name)
		default:
			fields = append(fields, field.Name+"="+dumpValue(value))
		}
	}
	return v.Type().Name() + "{" + strings.Join(fields, " ") + "}"
}

// dumpType writes a C type from the outside in, as Go would.
func dumpType(t *CType) string {
	if t == nil {
		return "object"
	}
	text := t.Name
	switch t.Kind {
	case Named:
		if t.Complex {
			text += " complex"
		}
		if t.Args != nil {
			text += dump(t.Args)
		}
	case Pointer:
		text = "*" + dumpType(t.Elem)
	case Reference:
		text = "&" + dumpType(t.Elem)
	case Array:
		if text = "[]" + dumpType(t.Elem); t.Size != nil {
			text = "[" + dump(t.Size) + "]" + dumpType(t.Elem)
		}
	case Memoryview:
		text = "view" + dump(t.Axes) + dumpType(t.Elem)
	case CTuple:
		text = "tuple" + dump(t.Items)
	case Function:
		text = dump(t.Func) + dumpType(t.Elem)
	case Member:
		text = dumpType(t.Elem) + "." + t.Name
	}
	if t.Const {
		return "const " + text
	}
	return text
}

func mustParse(t *testing.T, source string) *File {
	t.Helper()
	f := Parse("m.pyx", source, Options{})
	if len(f.Errors) > 0 {
		t.Fatalf("%q: %v", source, f.Errors)
	}
	checkInvariants(t, f)
	return f
}

// outline lists the definitions, with "!" on a bad header and "?" on a bad body.
func outline(body []Stmt) string {
	var names []string
	mark := func(name Ident, badHeader, badBody bool) string {
		switch {
		case badHeader:
			return name.Text + "!"
		case badBody:
			return name.Text + "?"
		}
		return name.Text
	}
	for _, s := range body {
		switch s := s.(type) {
		case *FuncDef:
			names = append(names, mark(s.Name, s.BadHeader, s.BadBody))
		case *ClassDef:
			names = append(names, mark(s.Name, s.BadHeader, s.BadBody)+"("+outline(s.Body)+")")
		}
	}
	return strings.Join(names, " ")
}

// checkInvariants holds for the tree of any text: no span is out of range or
// reversed, no tree is too deep, and without errors each child is inside its parent.
func checkInvariants(t *testing.T, f *File) {
	t.Helper()
	valid := func(what any, s Span) {
		if s.Start < 0 || s.End < s.Start || int(s.End) > len(f.Source) {
			t.Fatalf("%T has the span %v in %.300q", what, s, f.Source)
		}
	}
	for _, e := range f.Errors {
		valid(e, e.Span)
		f.Position(e.End)
	}
	for _, c := range f.Comments {
		valid(c, c)
	}
	if deep := nodeBelow(f, MaxDepth); deep != nil {
		t.Fatalf("%T is deeper than MaxDepth", deep)
	}
	Inspect(f, func(parent Node) bool {
		valid(parent, parent.Range())
		for field, value := range reflect.ValueOf(parent).Elem().Fields() {
			if field.Type == reflect.TypeFor[Span]() || field.Type == reflect.TypeFor[Ident]() {
				valid(parent, value.Interface().(Node).Range())
			}
		}
		if s, ok := parent.(*String); ok {
			s.Value()
			f.ParseQuoted(s)
			f.ParseQuotedType(s)
		}
		Inspect(parent, func(child Node) bool {
			if len(f.Errors) == 0 && !parent.Range().Contains(child.Range()) {
				t.Fatalf("%T %q is outside %T %q", child, f.Text(child.Range()), parent, f.Text(parent.Range()))
			}
			return child == parent
		})
		return true
	})
}
