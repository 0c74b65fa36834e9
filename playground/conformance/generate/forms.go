package generate

import "strings"

// A family is types that the same values are telling for.
type family struct {
	// hints can be written in an annotation, and cTypes before a name.
	hints, cTypes, values []string
}

// list splits a table at its semicolons.
func list(table string) (items []string) {
	for item := range strings.SplitSeq(table, ";") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

var (
	objectValues = list(`Options(); SubOptions(); PyOptions(); Other(); Plain(); Registry(); {}; {"size": 1};
		None; Options; object(); Failure(); KeyError("k"); ValueError; int; Level`)
	numberValues = list(`0; 1; -1; 127; 128; -129; 255; 256; 32768; 65535; 65536; 2**31 - 1; 2**31; -2**31 - 1; 2**32;
		2**53 + 1; 2**63 - 1; 2**63; -2**63; -2**63 - 1; 2**64 - 1; 2**64; 10**30; 10**400; 0x110000; True; False; None;
		1.5; -0.5; -2.7; 0.1; 1e10; 1e39; 1e300; float("nan"); float("inf"); 1j; "1"; "ab"; ""; b"1";
		Count(3); Ratio(2.5); Level.LOW; Level.HUGE; Colour.RED; HasIndex(); HasInt(); HasFloat(); BadInt(); BadIndex();
		BadFloat(); Falsy(); Empty(); Angry(); Handle(); Slot(); decimal.Decimal("2.5"); fractions.Fraction(7, 2);
		np.int8(-3); np.int64(300); np.uint64(2**63); np.float16(0.5); np.float32(0.1); np.float64(1.5); np.bool_(True);
		np.complex64(2); np.complex128(1j); np.array(3); np.array(2.5); np.zeros(1); np.ones(2); np.zeros(0); []; [0]`)
	textValues = list(`"a"; ""; "é"; "two words"; b"a"; b""; b"a\0b"; bytearray(b"a"); Text("a"); Blob(b"a"); Mood.CALM;
		np.str_("a"); np.bytes_(b"a"); memoryview(b"a"); None; 65`)
	containerValues = list(`[]; [1]; [1, 2]; [1, "a"]; [1.5, 2, 3]; [[1], [2]]; (); (1,); (1, 2); (1.5, 2**40); ("a", None); (1, 2, 3);
		{}; {"x": 1}; {"x": 1, "y": 2}; {"x": "a"}; {"y": None, "x": 1.5}; {1: 2}; {1}; set(); frozenset(); frozenset([1]);
		OrderedDict(); OrderedDict(x=1, y=2); defaultdict(int); Items(); Items([1, 2]); Pair((1, 2)); Table(); Registry();
		range(2); "ab"; b"ab"; np.zeros(2); np.arange(3); None; 3; collections.Counter(); collections.deque()`)
	bufferValues = list(`np.zeros(3); np.zeros(0); np.zeros(()); np.zeros((2, 3)); np.zeros((2, 3), order="F"); np.zeros((1, 3));
		np.zeros((2, 3)).T; np.zeros(6)[::2]; np.ones((4, 4))[:, ::2]; np.zeros((2, 2, 2)); np.zeros(3, dtype=np.float32);
		np.zeros((2, 2), dtype="float32"); np.arange(3); np.arange(4).reshape(2, 2); np.array([1, 2], dtype=np.int32);
		np.array([1.0, 2.0]); np.array([[1, 2], [3, 4]]); np.array([True]); np.zeros(2, np.uint8); np.zeros(2, dtype="i1");
		np.zeros(2, dtype=np.longlong); np.zeros(2, dtype=np.uint64); np.zeros(2, dtype=complex); np.zeros(2, dtype=np.complex64);
		np.zeros(2, dtype=np.float16); np.zeros(2, dtype=object); np.array(["a"]); np.ones(2).astype(np.int16); np.eye(2);
		np.asfortranarray(np.zeros((2, 2))); np.frombuffer(b"12345678"); np.frombuffer(b"12", dtype=np.uint8); np.float64(1);
		b"ab"; bytearray(b"ab"); memoryview(b"ab"); memoryview(bytearray(b"ab")); memoryview(np.zeros(4)[::2]);
		array.array("d", [1.0]); array.array("i", [1, 2]); array.array("B"); [1.0]; "ab"; None; 1`)

	// allValues is where each case also draws a few from, telling or not.
	allValues = [][]string{objectValues, numberValues, textValues, containerValues, bufferValues}
)

// everywhere are the families that a .py can spell as well as a .pyx.
var everywhere = []family{
	{
		list(`Options; Options; SubOptions; Other; Registry; Plain; Alias; object; Any; Mapping; Callable; type; Type[Options]; type[Options];
			Exception; ValueError; BaseException; KeyError; slice; Literal[1]; None; Level; Options | Other; Union[Options, dict]; list[Options]`),
		list(`Options; Options; SubOptions; Registry; object; type; Exception; options_t; slice`),
		objectValues,
	},
	{
		list(`int; int; float; float; bool; complex; int | float; Union[int, float]; cython.int; cython.uint; cython.char; cython.schar; cython.uchar;
			cython.short; cython.ushort; cython.long; cython.ulong; cython.longlong; cython.ulonglong; cython.size_t; cython.Py_ssize_t;
			cython.Py_hash_t; cython.Py_UCS4; cython.bint; cython.float; cython.double; cython.longdouble; cython.doublecomplex;
			cython.floatcomplex; port_t`),
		list(`int; unsigned; unsigned int; signed int; short; unsigned short; short int; long; unsigned long; long int; long long;
			unsigned long long; char; signed char; unsigned char; size_t; ssize_t; Py_ssize_t; Py_hash_t; ptrdiff_t; Py_UCS4; bint;
			float; double; long double; complex; float complex; double complex; const int; const double; int8_t; int16_t; int32_t; int64_t;
			uint8_t; uint16_t; uint32_t; uint64_t; intptr_t; uintptr_t; stdint.uint_fast8_t; port_t; socket_t; real_t; flag_t; index_t;
			Shade; Sign; Mode; state_t; cython.int`),
		numberValues,
	},
	{
		list(`str; str; bytes; bytearray; memoryview; str | bytes; Text; cython.p_char`),
		list(`str; bytes; bytearray; unicode; basestring; const char*; char*; const unsigned char*; name_t`),
		textValues,
	},
	{
		list(`list; dict; dict; tuple; set; frozenset; list[int]; List[int]; List; typing.List[str]; Dict[str, int]; Dict; dict[str, object];
			tuple[int, ...]; tuple[int, int]; Tuple[int, str]; Tuple; tuple[float, float]; tuple[cython.int, cython.double];
			Tuple[cython.int, cython.int]; (cython.int, cython.int); Set[int]; set[int]; FrozenSet[int]; frozenset[int]; Sequence[int];
			Mapping[str, int]; collections.OrderedDict; typing.OrderedDict; typing.DefaultDict[str, int]; typing.Deque[int];
			collections.defaultdict; collections.deque; Table; range`),
		list(`list; dict; tuple; set; frozenset; table_t; (int, int); (double, char); entry_t; Point`),
		containerValues,
	},
}

// declared are hints that name what only a .pyx can declare.
var declared = []family{
	{hints: list(`options_t`), values: objectValues},
	{hints: list(`uint8_t; int64_t; stdint.int16_t; socket_t; real_t; flag_t; index_t; Shade; Mode; double; long; size_t; Py_ssize_t; bint;
		"unsigned int"; "long long"; "double"`), values: numberValues},
	{hints: list(`table_t; entry_t; Point; unicode`), values: containerValues},
}

var buffers = family{
	list(`cython.double[:]; cython.double[::1]; cython.float[:, :]; cython.long[:]; cython.uchar[:]; "double[:]"; np.ndarray; cnp.ndarray;
		cnp.float64_t[:]; array.array`),
	list(`double[:]; double[::1]; const double[:]; const double[::1]; double[:, :]; double[:, ::1]; double[::1, :]; const double[:, ::1];
		double[:, :, ::1]; float[:]; float[:, ::1]; int[:]; long[:]; long[:, :]; long long[:]; short[:]; char[:]; const char[:];
		signed char[:]; unsigned char[:]; const unsigned char[::1]; const uint8_t[:]; int64_t[:]; size_t[:]; Py_ssize_t[::1]; real_t[:];
		double complex[:]; float complex[:]; object[:]; cnp.float64_t[:]; cnp.int32_t[:]; cnp.intp_t[::1]; cnp.uint8_t[:];
		cnp.npy_bool[:]; cnp.complex128_t[:]; cnp.ndarray; cnp.ndarray[double]; cnp.ndarray[cnp.float64_t, ndim=2];
		cnp.ndarray[cnp.float32_t, ndim=1]; cnp.ndarray[double, ndim=2, mode="c"]; cnp.ndarray[double, ndim=2, mode="fortran"];
		cnp.ndarray[cnp.int64_t, ndim=1, mode="c"]; cnp.ndarray[cnp.uint8_t, cast=True]; cnp.ndarray[object]; object[double]; array.array`),
	bufferValues,
}

var numpyNumbers = family{
	list(`cnp.int32_t; cnp.float32_t; np.int32; np.float64`),
	list(`cnp.int8_t; cnp.int16_t; cnp.int32_t; cnp.int64_t; cnp.uint8_t; cnp.uint16_t; cnp.uint32_t; cnp.uint64_t; cnp.intp_t; cnp.uintp_t;
		cnp.npy_intp; cnp.npy_bool; cnp.npy_int; cnp.npy_uint32; cnp.float32_t; cnp.float64_t; cnp.double_t; cnp.complex128_t; cnp.longlong_t`),
	numberValues,
}

var fusedFamilies = []family{
	{
		list(`number; anything; cython.numeric; cython.integral; cython.floating`),
		list(`number; whole; anything; flagged; sized; cython.numeric; cython.integral; cython.floating`),
		numberValues,
	},
	{list(`holder`), list(`holder; anything`), append(list(`[]; Items(); b"a"; "a"; Text("a"); OrderedDict(); 1.5`), objectValues...)},
	{
		list(`view; cython.floating[:]`),
		list(`view; number[:]; const number[::1]; sized[:]; cython.floating[:, ::1]; const cython.floating[:]; cnp.ndarray[number]`),
		bufferValues,
	},
}

var cpp = []family{
	{list(`string`), list(`string; const string&`), textValues},
	{list(`cbool`), list(`cbool`), numberValues},
	{
		list(`vector[int]; vector[cython.double]`),
		list(`vector[int]; vector[double]; vector[vector[int]]; vector[string]; pair[int, double]; map[int, int]; map[string, double];
			unordered_set[int]`),
		containerValues,
	},
}

var imported = []family{
	{
		list(`Part; Cog; lib.Part; l.Gear; lib.Wheel; Wheel; Hidden; lib.Hidden; Axle`),
		list(`Part; Cog; lib.Part; l.Gear; lib.Wheel; Axle`),
		list(`lib.Part(); lib.Gear(); lib.Axle(); Wheel(); Hidden(); Options(); {}; None`),
	},
	{list(`tag_t; lib.tag_t; Speed`), list(`tag_t; l.tag_t; Speed; lib.Speed`), numberValues},
}

// spellings wrap a hint, which stands at the %.
var spellings = list(`%; %; %; %; %; %; %; %; % | None; % | None; None | %; Optional[%]; Optional[%]; typing.Optional[%]; t.Optional[%]; Maybe[%];
	Union[%, None]; Union[None, %]; Union[%]; typing.Union[%, None]; '%'; '% | None'; Optional['%']; 'Optional[%]'; (%); Optional[Optional[%]];
	% | dict | None; Union[%, str, None]; Annotated[%, "note"]; Final[%]; Optional[%] | None`)
