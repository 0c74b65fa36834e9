package stub

import (
	"strings"

	"pyxlens/playground/syntax"
)

// libraryCall infers a call of a class or a function of the standard library or NumPy.
func (c *checker) libraryCall(path string, e *syntax.Call, args []value) value {
	name := canonical(path)
	switch {
	case name == "type" && len(args) == 3 && len(args[1].items) <= 1:
		v := classValue(objectHint)
		if len(args[1].items) == 1 {
			v.denotes = args[1].items[0].denotes
		}
		v.dynamic = true
		return v
	case name == "type" && len(args) == 1:
		return value{hint: library("builtins.type")}
	case name == "setattr" || name == "delattr":
		return noneValue
	case name == "getattr":
		return value{hint: anyHint}
	case name == "repr" || name == "ascii":
		return value{hint: strHint}
	case name == "isinstance" || name == "hasattr" || name == "callable":
		return value{hint: boolHint}
	case inWords(" numpy.zeros numpy.ones numpy.empty numpy.full numpy.arange numpy.array numpy.asarray numpy.asfortranarray numpy.ascontiguousarray ", path):
		return value{hint: library("numpy.typing.NDArray", arrayItems(path, e, args))}
	case firstName(path) == "enum":
		// The functional API makes a class, which a type checker follows only in an assignment.
		return value{}
	case supertypes(name) == "" || name == "type":
		return value{}
	case inWords(" list tuple set frozenset deque dict OrderedDict defaultdict ", name):
		return container(path, e, args)
	}
	return value{hint: sharedHint(path)}
}

// sharedHint keeps the scalars comparable by address.
func sharedHint(path string) *hint {
	for _, h := range [...]*hint{intHint, floatHint, strHint, bytesHint, boolHint, complexHint} {
		if h.path == path {
			return h
		}
	}
	return library(path)
}

func arrayItems(path string, e *syntax.Call, args []value) *hint {
	for i, arg := range e.Args {
		if arg.Name.Text == "dtype" || i == 1 && arg.Name.Text == "" && path != "numpy.arange" && path != "numpy.full" {
			if item := args[i].denotes; item != nil && firstName(item.path) == "numpy" {
				return item
			}
			return anyHint
		}
	}
	if inWords(" numpy.zeros numpy.ones numpy.empty ", path) {
		return library("numpy.float64")
	}
	// Whether these are known depends on NumPy's own stubs.
	return &hint{text: "Any"}
}

// container infers `list([1])` or `OrderedDict(a=1)` as the display that it amounts to.
func container(path string, e *syntax.Call, args []value) value {
	v := value{hint: library(path), display: true, resized: true}
	pairs := strings.Contains(supertypes(canonical(path)), " Mapping ")
	for i, arg := range args {
		switch name := e.Args[i].Name.Text; {
		case name != "" && pairs:
			v.items = append(v.items, value{hint: strHint, literal: `"` + name + `"`}, arg)
		case i == 0 && canonical(path) == "defaultdict":
			if arg.denotes != nil {
				v.items = append(v.items, value{hint: anyHint}, value{hint: arg.denotes})
			}
		case arg.display && pairs == strings.Contains(supertypes(canonical(arg.hint.path)), " Mapping "):
			v.items = append(v.items, arg.items...)
		default:
			v.items = append(v.items, value{}, value{})
		}
	}
	return v
}
