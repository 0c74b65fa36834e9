//go:build !cgo

package highlight

import "errors"

// pre-commit installs the command line with `go install ./...`, so the whole
// module must compile without a C compiler.
var errNoCompiler = errors.New("building the site needs a C compiler, for tree-sitter")

// Python fails: see errNoCompiler.
func Python(string) (string, error) { return "", errNoCompiler }

// Cython fails: see errNoCompiler.
func Cython(string) (string, error) { return "", errNoCompiler }
