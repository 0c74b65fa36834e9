package boundary

import (
	"strconv"
	"strings"
)

// A Dtype is the type of a buffer's items.
type Dtype struct {
	// Name is NumPy's, such as "float64".
	Name string
	// cName is what Cython calls the item's format in an error, or the one
	// character of a format that it does not know.
	cName string
	// kind is NumPy's: b, i, u, f, c, or O for objects and U for strings.
	kind byte
	// code is the type's letter in NumPy and in the array module.
	code byte
	size int
}

var dtypes = [...]Dtype{
	{"bool", "'bool'", 'b', '?', 1},
	{"int8", "'signed char'", 'i', 'b', 1},
	{"int16", "'short'", 'i', 'h', 2},
	{"int32", "'int'", 'i', 'i', 4},
	{"int64", "'long'", 'i', 'l', 8},
	{"longlong", "'long long'", 'i', 'q', 8},
	{"uint8", "'unsigned char'", 'u', 'B', 1},
	{"uint16", "'unsigned short'", 'u', 'H', 2},
	{"uint32", "'unsigned int'", 'u', 'I', 4},
	{"uint64", "'unsigned long'", 'u', 'L', 8},
	{"ulonglong", "'unsigned long long'", 'u', 'Q', 8},
	{"float16", "e", 'f', 'e', 2},
	{"float32", "'float'", 'f', 'f', 4},
	{"float64", "'double'", 'f', 'd', 8},
	{"longdouble", "'long double'", 'f', 'g', 16},
	{"complex64", "'complex float'", 'c', 'F', 8},
	{"complex128", "'complex double'", 'c', 'D', 16},
}

var (
	objectDtype = Dtype{"object", "Python object", 'O', 'O', 8}
	textDtype   = Dtype{"str", "w", 'U', 'U', 0}

	// scalarTypes are the classes of NumPy's numbers, in step with dtypes.
	scalarTypes = func() (types [len(dtypes)]LibType) {
		for i := range dtypes {
			t := LibType{Name: "numpy." + dtypes[i].Name, Kind: Number, Dtype: &dtypes[i]}
			switch t.Dtype.code {
			case 'd':
				t.Kind, t.Base = Float, FloatType
			case 'D':
				t.Kind, t.Base = Complex, ComplexType
			}
			types[i] = t
		}
		return types
	}()
)

func (d *Dtype) isInteger() bool { return d.kind == 'i' || d.kind == 'u' }

func (d *Dtype) isWhole() bool { return d.isInteger() || d.kind == 'b' }

// dtypeNamed reads a name such as "float32", "double", "f4" or "f", or returns nil.
func dtypeNamed(name string) *Dtype {
	switch name {
	case "object", "object_", "O":
		return &objectDtype
	case "bool_":
		name = "?"
	case "int", "int_", "intp", "long":
		name = "l"
	case "uint", "uintp", "ulong":
		name = "L"
	case "float", "double":
		name = "d"
	case "complex", "cdouble":
		name = "D"
	default:
		const aliases, codes = " byte ubyte short ushort intc uintc half single csingle ", "bBhHiIefF"
		if i := strings.Index(aliases, " "+name+" "); i >= 0 && !strings.Contains(name, " ") {
			name = codes[strings.Count(aliases[:i], " "):][:1]
		}
	}
	for i := range dtypes {
		d := &dtypes[i]
		if name == d.Name || len(name) == 1 && name[0] == d.code ||
			len(name) > 1 && name[0] == d.kind && name[1:] == strconv.Itoa(d.size) {
			return d
		}
	}
	return nil
}

// numpyScalarType is the class numpy.NAME, if that is a number's.
func numpyScalarType(name string) *LibType {
	if len(name) < 4 || name == "float" || name == "complex" {
		return nil
	}
	return scalarTypeOf(dtypeNamed(name))
}

func scalarTypeOf(d *Dtype) *LibType {
	for i := range scalarTypes {
		if scalarTypes[i].Dtype == d {
			return &scalarTypes[i]
		}
	}
	return nil
}

// dtypeOf reads a dtype argument: a name or a class.
func dtypeOf(v *Value) *Dtype {
	switch {
	case v.Kind == Str && !v.Vague:
		return dtypeNamed(v.Text)
	case v.Kind != ClassObject || v.Denotes.Class != nil:
		return nil
	case v.Denotes.Lib.Dtype != nil:
		return v.Denotes.Lib.Dtype
	case v.Denotes.Lib == StrType:
		return &textDtype
	}
	return dtypeNamed(v.Denotes.Lib.Name)
}

// scalar is a Python number as a NumPy one, or nil if that would raise or is not modelled.
func scalar(d *Dtype, v *Value) *Value {
	class := scalarTypeOf(d)
	if class == nil || v.Kind == Opaque || v.Class != nil || v.Vague || !v.isReal() && v.Kind != Complex {
		return nil
	}
	result := New(class)
	var c Context
	switch {
	case d.kind == 'b':
		result.Int = libraryTruth(v).Value.Int
	case v.Kind == Complex && d.kind != 'c':
		return nil
	case d.isInteger():
		n, _ := c.slotInt(v)
		if !n.OK() || !n.Value.Int.Fits(uint16(8*d.size), d.kind == 'i') {
			return nil
		}
		result.Int = n.Value.Int
	default:
		z := narrow(c.asComplex(v), d.code == 'f' || d.code == 'F')
		if !z.OK() || z.Value.Imag != 0 && d.kind != 'c' {
			return nil
		}
		result.Real, result.Imag = z.Value.Real, z.Value.Imag
		// Half and long precision are followed only where they plainly change nothing.
		if d.code == 'e' || d.code == 'g' {
			eighths := result.Real * 8
			result.Vague = eighths != float64(int16(eighths)) || eighths > 2048 || eighths < -2048
		}
	}
	return result
}
