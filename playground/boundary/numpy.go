package boundary

// A Dtype is the type of a buffer's items.
type Dtype struct {
	// Name is NumPy's, such as "float64".
	Name string
	// cName is what Cython calls the item's format in an error.
	cName string
	// kind is NumPy's: b, i, u, f, c, or O for objects and U for strings.
	kind byte
	size int
}

// A Buffer is the layout of an array.
type Buffer struct {
	Dtype *Dtype
	// Strides count items, not bytes.
	Shape, Strides []int
	ReadOnly       bool
}

func numpyScalarType(name string) *LibType { return nil }
