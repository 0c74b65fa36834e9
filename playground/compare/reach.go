package compare

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// reach is how far the edits between two versions can be felt. It goes by names
// alone, so it errs towards too far. Only what it reaches is worth calling.
type reach struct {
	// edits pairs the pieces whose code differs. One is nil if it was added or removed.
	edits [][2]*piece
	// users lists, for each name, the pieces of both sides that mention it.
	users   map[string][]*piece
	byStmt  map[syntax.Stmt]*piece
	touched map[*piece]bool
	names   map[string]bool
}

func newReach(modules [2]*resolve.Module) *reach {
	r := &reach{
		users: map[string][]*piece{}, byStmt: map[syntax.Stmt]*piece{},
		touched: map[*piece]bool{}, names: map[string]bool{},
	}
	var keys []string
	pairs := map[string][2]*piece{}
	for v, m := range modules {
		for _, file := range m.Project.Files() {
			if path.Ext(file.Name) == ".pyi" {
				continue
			}
			own := map[*piece]string{nil: roleOf(m, file)}
			repeats := map[string]int{}
			for _, p := range piecesOf(file) {
				r.index(p)
				key := own[p.owner] + "/" + p.label()
				repeats[key]++
				key += "#" + strconv.Itoa(repeats[key])
				own[p] = key
				pair, known := pairs[key]
				if !known {
					keys = append(keys, key)
				}
				pair[v] = p
				pairs[key] = pair
			}
		}
	}
	for _, key := range keys {
		if pair := pairs[key]; pair[older] == nil || pair[newer] == nil || !sameCode(pair[older].stretch(), pair[newer].stretch()) {
			r.edits = append(r.edits, pair)
			r.touch(pair[:]...)
		}
	}
	return r
}

// roleOf pairs the module's own files even if the module was renamed.
func roleOf(m *resolve.Module, file *syntax.File) string {
	switch file {
	case m.File:
		return ""
	case m.Pxd:
		return ".pxd"
	}
	return file.Name
}

func (p *piece) stretch() stretch { return stretch{p.file, p.stmt, p.span} }

// label tells a piece from its neighbours in a way that survives edits to it.
func (p *piece) label() string {
	if len(p.binds) > 0 {
		if _, isEnum := p.stmt.(*syntax.EnumDef); isEnum {
			return p.binds[0]
		}
		return strings.Join(p.binds, ",")
	}
	return p.stretch().essence()
}

func (r *reach) index(p *piece) {
	if r.byStmt[p.stmt] != nil {
		return // Two releases share one tree.
	}
	r.byStmt[p.stmt] = p
	if block, ok := p.stmt.(*syntax.If); ok {
		syntax.Inspect(block, func(n syntax.Node) bool {
			if stmt, ok := n.(syntax.Stmt); ok {
				r.byStmt[stmt] = p
			}
			return true
		})
	}
	for _, name := range p.mentions() {
		if users := r.users[name]; len(users) == 0 || users[len(users)-1] != p {
			r.users[name] = append(users, p)
		}
	}
}

// touch marks the pieces, and all that use them.
func (r *reach) touch(start ...*piece) {
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if p == nil {
			continue
		}
		if p = r.byStmt[p.stmt]; r.touched[p] {
			continue
		}
		r.touched[p] = true
		_, isFunc := p.stmt.(*syntax.FuncDef)
		// A field or a special method is used wherever its class is.
		if p.owner != nil && (!isFunc || slices.ContainsFunc(p.binds, isDunder)) {
			if _, isExtern := p.owner.stmt.(*syntax.ExternBlock); !isExtern {
				queue = append(queue, p.owner)
			}
		}
		for _, name := range p.binds {
			if !r.names[name] && !isDunder(name) {
				r.names[name] = true
				queue = append(queue, r.users[name]...)
			}
		}
	}
}

func (r *reach) touchFunc(f *resolve.Func) {
	if f.Node != nil {
		r.touch(r.byStmt[f.Node])
	} else if f.Class != nil && f.Class.Node != nil {
		r.touch(r.byStmt[f.Class.Node])
	}
}

func (r *reach) reachesFunc(f *resolve.Func) bool {
	if isConstructor(f) && r.names[f.Class.Name] {
		return true
	}
	if f.Node == nil {
		return false
	}
	p := r.byStmt[f.Node]
	return p == nil || r.touched[p]
}
