package syntax

import "strings"

// IsNone reports whether an expression is the literal None.
func IsNone(e Expr) bool {
	c, ok := e.(*Const)
	return ok && c.Kind == None
}

// IsMangled reports whether Python renames a name that is written inside a class.
func IsMangled(name string) bool {
	return strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__")
}
