package stub

import (
	"strings"

	"pyxlens/playground/syntax"
)

// A guard is a test that a type checker can decide. If it is the else arm of
// another, otherwise is that one.
type guard struct{ test, otherwise string }

// maxGuardedArms bounds a ladder of guards, each of which repeats those before it.
const maxGuardedArms = 8

// conditional collects from an if statement. A test that a type checker can
// decide stays in the stub; for any other, the first binding of each name stands.
func (c *collector) conditional(stmt *syntax.If) {
	inner := *c
	for i, clause := range stmt.Clauses {
		arm := inner
		test, opposite := c.platformTest(clause.Cond)
		switch known, holds := c.decided(clause.Cond); {
		case known && holds:
			arm.checking = arm.checking || special(pathOf(c.m, clause.Cond)) == "TYPE_CHECKING"
			arm.body(clause.Body)
			c.realise(stmt.Else)
			return
		case known:
			continue
		case test != "" && i < maxGuardedArms:
			arm.guard, inner.guard = guard{test: both(inner.guard.test, test)}, guard{test: both(inner.guard.test, opposite)}
			if arm.guard.test == test {
				inner.guard.otherwise = test
			}
			arm.maybe = true
		default:
			arm.maybe = arm.maybe || !stmt.CompileTime
		}
		arm.body(clause.Body)
		inner.maybe = true
	}
	inner.body(stmt.Else)
}

// realise notes which names of `if TYPE_CHECKING:` its else arm binds at run time.
func (c *collector) realise(body []syntax.Stmt) {
	for _, stmt := range body {
		name := ""
		switch stmt := stmt.(type) {
		case *syntax.Assign:
			name = dotted(stmt.Targets[0])
		case *syntax.FuncDef:
			name = stmt.Name.Text
		case *syntax.ClassDef:
			name = stmt.Name.Text
		}
		if m := c.into.byName[name]; m != nil {
			m.unreal = false
		}
	}
}

// decided reports the tests that are the same for every importer of a compiled module.
func (c *collector) decided(test syntax.Expr) (known, holds bool) {
	switch test := test.(type) {
	case *syntax.Const:
		return true, test.Kind == syntax.True
	case *syntax.Unary:
		known, holds = c.decided(test.X)
		return known && test.Op == "not", !holds
	case *syntax.Compare:
		return dotted(test.X) == "__name__" && test.Rest[0].Op == "==" && literal(c.file, test.Rest[0].Y) == `"__main__"`, false
	}
	path := pathOf(c.m, test)
	return path == "cython.compiled" || special(path) == "TYPE_CHECKING", true
}

// platformTest spells a test of sys.platform or sys.version_info, and its opposite.
func (c *collector) platformTest(test syntax.Expr) (text, opposite string) {
	if c.class != nil {
		return "", ""
	}
	if call, ok := test.(*syntax.Call); ok && dotted(call.Func) == "sys.platform.startswith" && len(call.Args) == 1 {
		if prefix := literal(c.file, call.Args[0].Value); strings.HasPrefix(prefix, `"`) {
			text = "sys.platform.startswith(" + prefix + ")"
			return text, "not " + text
		}
	}
	compare, ok := test.(*syntax.Compare)
	if !ok || len(compare.Rest) != 1 {
		return "", ""
	}
	subject, op, operand := dotted(compare.X), compare.Rest[0].Op, compare.Rest[0].Y
	value := literal(c.file, operand)
	if tuple, ok := operand.(*syntax.Tuple); ok && subject == "sys.version_info" && len(tuple.Items) > 0 && c.printable(tuple, false) {
		value = c.value(c.scope, tuple)
	} else if subject != "sys.platform" || value == "" {
		return "", ""
	}
	ops := [...]string{"==", "!=", "<", ">=", ">", "<="}
	for i := range ops {
		if ops[i] == op {
			return subject + " " + op + " " + value, subject + " " + ops[i^1] + " " + value
		}
	}
	return "", ""
}

func both(first, second string) string {
	if first == "" {
		return second
	}
	return first + " and " + second
}
