package syntax

// slabs hold the commonest nodes and lists, to allocate many at a time.
type slabs struct {
	names      []Name
	numbers    []Number
	strings    []String
	attributes []Attribute
	subscripts []Subscript
	calls      []Call
	binaries   []Binary
	assigns    []Assign
	params     []Param
	types      []CType

	parts []StringPart
	args  []Arg
	exprs []Expr
	stmts []Stmt
}

// grown is the size of the slab after one of the given size: small texts stay small.
func grown(size int) int { return min(2*size+2, 64) }

func take[T any](slab *[]T) *T {
	n := len(*slab)
	if n == cap(*slab) {
		*slab, n = make([]T, 0, grown(n)), 0
	}
	*slab = (*slab)[:n+1]
	return &(*slab)[n]
}

// keep copies a list that was gathered on the stack.
//
//go:noinline
func keep[T any](slab *[]T, items []T) []T {
	if len(items) == 0 {
		return nil
	}
	n := len(*slab)
	if n+len(items) > cap(*slab) {
		*slab, n = make([]T, 0, max(len(items), grown(cap(*slab)))), 0
	}
	end := n + len(items)
	*slab = (*slab)[:end]
	copy((*slab)[n:], items)
	return (*slab)[n:end:end]
}
