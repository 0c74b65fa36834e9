// Package tstypes writes TypeScript declarations for the JSON form of a Go
// package's types, so that the shapes are written once.
package tstypes

import (
	"errors"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
)

// Generate declares every exported type of the package in dir. A struct becomes
// an interface, and a type with constants becomes the union of their values.
func Generate(dir string) ([]byte, error) {
	pkg, err := readPackage(dir)
	if err != nil {
		return nil, err
	}
	w := writer{declared: map[string]bool{}}
	for _, t := range pkg.Types {
		w.declared[t.Name] = true
	}
	fmt.Fprintf(&w, "// Generated from %s by `go run ./build generate`. Do not edit.\n", dir)
	for _, t := range pkg.Types {
		w.WriteString("\n")
		w.comment("", t.Doc)
		w.declare(t)
	}
	return []byte(w.String()), w.err
}

func readPackage(dir string) (*doc.Package, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return doc.NewFromFiles(fset, files, dir)
}

var number = regexp.MustCompile(`^(u?int|float)\d*$`)

type writer struct {
	strings.Builder
	declared map[string]bool
	err      error
}

func (w *writer) declare(t *doc.Type) {
	definition := t.Decl.Specs[0].(*ast.TypeSpec).Type
	if fields, ok := definition.(*ast.StructType); ok {
		fmt.Fprintf(w, "export interface %s {\n", t.Name)
		for _, field := range fields.Fields.List {
			w.field(t.Name, field)
		}
		w.WriteString("}\n")
		return
	}
	union := strings.Join(literals(t), " | ")
	if union == "" {
		union = w.typeOf(definition)
	}
	fmt.Fprintf(w, "export type %s = %s;\n", t.Name, union)
}

func (w *writer) field(owner string, field *ast.Field) {
	if field.Tag == nil || len(field.Names) != 1 {
		w.err = errors.Join(w.err, fmt.Errorf("each field of %s needs one name and a json tag", owner))
		return
	}
	name, options, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
	if name == "-" {
		return
	}
	if strings.Contains(options, "omit") {
		name += "?"
	}
	w.comment("  ", field.Doc.Text())
	fmt.Fprintf(w, "  %s: %s;\n", name, w.typeOf(field.Type))
}

func (w *writer) typeOf(expr ast.Expr) string {
	switch t := expr.(type) {
	case *ast.StarExpr:
		return w.typeOf(t.X)
	case *ast.ArrayType:
		return w.typeOf(t.Elt) + "[]"
	case *ast.MapType:
		return "Record<string, " + w.typeOf(t.Value) + ">"
	case *ast.Ident:
		switch {
		case w.declared[t.Name], t.Name == "string":
			return t.Name
		case t.Name == "bool":
			return "boolean"
		case number.MatchString(t.Name):
			return "number"
		}
	}
	w.err = errors.Join(w.err, fmt.Errorf("no TypeScript form for %s", types.ExprString(expr)))
	return "never"
}

func (w *writer) comment(indent, text string) {
	if text != "" {
		fmt.Fprintf(w, "%s/** %s */\n", indent, strings.Join(strings.Fields(text), " "))
	}
}

// literals lists the constants of a type that are written as literals.
func literals(t *doc.Type) (values []string) {
	for _, group := range t.Consts {
		for _, spec := range group.Decl.Specs {
			for _, value := range spec.(*ast.ValueSpec).Values {
				if literal, ok := value.(*ast.BasicLit); ok {
					values = append(values, literal.Value)
				}
			}
		}
	}
	return values
}
