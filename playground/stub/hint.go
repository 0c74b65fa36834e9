package stub

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A hint is a Python type as the stub spells it. A nil hint is an absent one.
// Hints are shared: never change one.
type hint struct {
	form form
	// text is the spelling. If supplied is set, the source does not bind it, and
	// the stub imports path.
	text     string
	supplied bool
	// path is where the name is from, such as "builtins.int" or "typing.Optional".
	path string
	// args are a name's subscripts, or the parts of a union or a bracketed list.
	args []*hint

	// One of these is set for a name that the project defines. A ctype is a
	// cpdef enum, a struct or a fused type, and an alias is a variable.
	class *resolve.Class
	ctype *resolve.Type
	alias *resolve.Var

	// value is a verbatim hint's expression, in file.
	value syntax.Expr
	file  *syntax.File
}

type form uint8

const (
	named form = iota
	// keyword is None, "..." or "()".
	keyword
	union
	// bracketed is the list of parameters in Callable[[int], str].
	bracketed
	// verbatim is a value inside Literal or Annotated.
	verbatim
	// unpacked is *args[0].
	unpacked
)

var (
	noneHint       = &hint{form: keyword, text: "None"}
	ellipsisHint   = &hint{form: keyword, text: "..."}
	emptyTupleHint = &hint{form: keyword, text: "()"}

	boolHint       = library("builtins.bool")
	bytesHint      = library("builtins.bytes")
	complexHint    = library("builtins.complex")
	floatHint      = library("builtins.float")
	intHint        = library("builtins.int")
	objectHint     = library("builtins.object")
	strHint        = library("builtins.str")
	anyHint        = library("typing.Any")
	bufferHint     = library("typing_extensions.Buffer")
	incompleteHint = library("_typeshed.Incomplete")
)

// library is the hint for a dotted path that the stub imports by itself.
// It and the small helpers below have so many callers that inlining would swell the WASM.
//
//go:noinline
func library(path string, args ...*hint) *hint {
	return &hint{text: lastName(path), supplied: true, path: path, args: args}
}

//go:noinline
func lastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

//go:noinline
func firstName(dotted string) string {
	name, _, _ := strings.Cut(dotted, ".")
	return name
}

// with is h with other subscripts.
func (h *hint) with(args ...*hint) *hint {
	subscripted := *h
	subscripted.args = args
	return &subscripted
}

// maxMerged bounds the search for repeats in a union, which is quadratic.
const maxMerged = 32

// unionOf joins hints, without repeats: C's many integers are all int.
func unionOf(parts ...*hint) *hint {
	var members []*hint
	for i, part := range parts {
		alternatives := parts[i : i+1]
		if part.form == union {
			alternatives = part.args
		}
	next:
		for _, h := range alternatives {
			for _, seen := range members[:min(len(members), maxMerged)] {
				if seen.equals(h) {
					continue next
				}
			}
			members = append(members, h)
		}
	}
	switch len(members) {
	case 0:
		return incompleteHint
	case 1:
		return members[0]
	}
	return &hint{form: union, args: members}
}

func (h *hint) equals(other *hint) bool {
	if h.form != other.form || h.text != other.text || h.path != other.path ||
		h.value != other.value || len(h.args) != len(other.args) {
		return false
	}
	for i, arg := range h.args {
		if !arg.equals(other.args[i]) {
			return false
		}
	}
	return true
}

// special is the name of a typing construct, wherever it was imported from, or "".
func special(path string) string {
	dot := strings.LastIndexByte(path, '.')
	switch path[:max(dot, 0)] {
	case "typing", "typing_extensions", "collections.abc", "_typeshed":
		return path[dot+1:]
	}
	return ""
}

// inWords reports whether word is in a list that has a space on each side of every entry.
func inWords(list, word string) bool {
	for at := 0; word != ""; at++ {
		found := strings.Index(list[at:], word)
		if found < 0 {
			break
		}
		if at += found; list[at-1] == ' ' && list[at+len(word)] == ' ' {
			return true
		}
	}
	return false
}

// isBuiltin reports whether Python binds the name without an import.
func isBuiltin(name string) bool {
	const (
		names = " int str float bool bytes list dict tuple set frozenset object type complex bytearray" +
			" memoryview range slice property classmethod staticmethod enumerate filter map zip reversed" +
			" super NotImplemented Ellipsis abs all any ascii bin callable chr divmod format getattr hash" +
			" hex id isinstance iter len max min next oct open ord pow print repr round sorted sum vars" +
			" Exception BaseException ExceptionGroup BaseExceptionGroup GeneratorExit KeyboardInterrupt" +
			" StopIteration StopAsyncIteration SystemExit Warning "
		errors = " Arithmetic Assertion Attribute BlockingIO BrokenPipe Buffer ChildProcess Connection" +
			" ConnectionAborted ConnectionRefused ConnectionReset EOF Environment FileExists FileNotFound" +
			" FloatingPoint IO Import Indentation Index Interrupted IsADirectory Key Lookup Memory" +
			" ModuleNotFound Name NotADirectory NotImplemented OS Overflow Permission ProcessLookup" +
			" Recursion Reference Runtime Syntax System Tab Timeout Type UnboundLocal Unicode UnicodeDecode" +
			" UnicodeEncode UnicodeTranslate Value ZeroDivision "
		warnings = " Bytes Deprecation Encoding Future Import PendingDeprecation Resource Runtime Syntax Unicode User "
	)
	if kind, ok := strings.CutSuffix(name, "Error"); ok {
		return inWords(errors, kind)
	}
	if kind, ok := strings.CutSuffix(name, "Warning"); ok && kind != "" {
		return inWords(warnings, kind)
	}
	return inWords(names, name)
}

// isKeyword reports a word that Python reserves. Cython allows some of them as names.
func isKeyword(name string) bool {
	return inWords(" None True False and as assert async await break class continue def del elif else except finally for"+
		" from global if import in is lambda nonlocal not or pass raise return try while with yield ", name)
}

//go:noinline
func isDunder(name string) bool {
	return len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// isPrivate leaves out dunders, and an enum's hooks such as _missing_.
//
//go:noinline
func isPrivate(name string) bool {
	return strings.HasPrefix(name, "_") && (len(name) < 3 || !strings.HasSuffix(name, "_"))
}
