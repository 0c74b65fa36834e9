package resolve

import "pyxlens/playground/syntax"

type nameSet map[string]bool

// addBound adds the names that a node itself binds.
func (set nameSet) addBound(n syntax.Node) {
	add := func(name *syntax.Name) { set[name.Text] = true }
	var aliases []syntax.Alias
	switch n := n.(type) {
	case *syntax.Import:
		aliases = n.Names
	case *syntax.FromImport:
		aliases = n.Names
	case *syntax.ClassDef:
		set[n.Name.Text] = true
	case *syntax.FuncDef:
		set[n.Name.Text] = true
	case *syntax.TypeDef:
		set[n.Name.Text] = true
	case *syntax.FusedDef:
		set[n.Name.Text] = true
	case *syntax.TypeAlias:
		set[n.Name.Text] = true
	case *syntax.Assign:
		for _, target := range n.Targets {
			eachTarget(target, add)
		}
	case *syntax.AnnAssign:
		eachTarget(n.Target, add)
	case *syntax.For:
		eachTarget(n.Target, add)
	case *syntax.With:
		for _, item := range n.Items {
			eachTarget(item.Target, add)
		}
	case *syntax.Comprehension:
		for _, loop := range n.Loops {
			eachTarget(loop.Target, add)
		}
	}
	for _, alias := range aliases {
		set[boundName(alias).Text] = true
	}
}
