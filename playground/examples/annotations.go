package examples

import (
	"strings"

	"pyxlens/playground/report"
)

// A Family is a group of ways to declare a parameter, and the values that tell
// them apart. The reference tries each value on each form, on every release.
type Family struct {
	Title string
	// Preamble defines the names that the forms and values use.
	Preamble string
	// Forms declare a parameter named x.
	Forms []string
	// Values are expressions. A bool, int, float or str is written as its repr.
	Values []string
}

// Families lists the reference's table of annotations.
func Families() []Family {
	return []Family{
		{
			Title:    "Extension types",
			Preamble: "from typing import Optional, Union\n\n\ncdef class Ext:\n    pass\n\n\nclass Child(Ext):\n    pass\n",
			Forms: []string{
				"x: Ext", "x: Ext | None", "x: Optional[Ext]", "x: Union[Ext, None]", "x: Ext | dict | None",
				"x: Ext = None", `x: "Ext"`, `x: "Ext | None"`, "Ext x", "Ext x not None",
			},
			Values: []string{"Ext()", "Child()", "None", "{}"},
		},
		{
			Title:    "Numbers",
			Preamble: "from enum import IntEnum\n\nimport cython\n\n\nclass Level(IntEnum):\n    LOW = 1\n",
			Forms: []string{
				"x: int", "x: int | None", "x: float", "x: bool", "x: bool | None",
				"x: cython.int", "int x", "unsigned char x", "double x", "bint x",
			},
			Values: []string{"1", "-1", "4294967296", "1.5", "True", "Level.LOW", "np.int64(1)", "'1'", "None"},
		},
		{
			Title:  "Strings",
			Forms:  []string{"x: str", "x: str | None", "str x", "x: bytes"},
			Values: []string{"'a'", "np.str_('a')", "b'a'", "bytearray(b'a')", "None"},
		},
		{
			Title:    "Containers",
			Preamble: "from collections.abc import Mapping\n",
			Forms:    []string{"x: dict", "x: dict[str, int]", "x: Mapping", "dict x", "x: list", "x: list[int]"},
			Values:   []string{"{}", "OrderedDict()", "[1]", "['a']", "(1,)", "None"},
		},
		{
			Title: "Memoryviews",
			Forms: []string{"double[:] x", "double[:, ::1] x not None"},
			Values: []string{
				"np.zeros(3)", "np.zeros(3, dtype=np.float32)", "np.zeros((2, 3))",
				"np.zeros((2, 3), order='F')", "[1.0]", "None",
			},
		},
	}
}

// Example is a function that declares its parameter in one form and returns it,
// with a call for each value.
func (f Family) Example(form string) Example {
	source := strings.TrimLeft(f.Preamble+"\n\n", "\n") + "def f(" + form + "):\n    return x\n"
	example := Example{Workspace: report.Workspace{Files: []report.File{{Name: "m.pyx", Text: source}}, Fragment: true}}
	for _, value := range f.Values {
		example.Calls = append(example.Calls, "f("+value+")")
	}
	return example
}
