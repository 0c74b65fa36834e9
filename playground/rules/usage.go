package rules

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
)

// maxCallers bounds the callers that are kept for one name.
const maxCallers = 4

// usage is how the module uses its own functions and classes. Few findings need it.
type usage struct {
	// callers lists a few functions that Python can reach and that call something of that name.
	callers map[string][]*resolve.Func
	// asValue holds the names that are mentioned other than to be called.
	asValue    map[string]bool
	subclassed map[*resolve.Class]bool
}

func (r *Result) uses() *usage {
	if r.usage != nil {
		return r.usage
	}
	u := &usage{map[string][]*resolve.Func{}, map[string]bool{}, map[*resolve.Class]bool{}}
	for _, class := range r.m.Classes {
		for _, parent := range class.Parents() {
			u.subclassed[parent] = true
		}
	}
	var called syntax.Expr
	for _, statement := range r.m.Statements() {
		syntax.Inspect(statement.Stmt, func(n syntax.Node) bool {
			if call, ok := n.(*syntax.Call); ok {
				called = call.Func
			} else if name, ok := n.(*syntax.Name); ok && called != syntax.Expr(name) {
				u.asValue[name.Text] = true
			}
			return true
		})
	}
	for _, f := range r.m.Funcs {
		if f.Node == nil || !f.Reachable() {
			continue
		}
		syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
			if call, ok := n.(*syntax.Call); ok {
				if name := flow.CalleeName(call); len(u.callers[name]) < maxCallers {
					u.callers[name] = append(u.callers[name], f)
				}
			}
			return true
		})
	}
	r.usage = u
	return u
}
