package main

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"strings"

	"github.com/a-h/templ/generator"
	"github.com/a-h/templ/parser/v2"

	"pyxlens/build/tstypes"
)

const (
	templatePattern = "web/pages/*.templ"
	typesFile       = "web/src/analyzer/types.ts"
)

// generate refreshes the templates' Go, which is committed so that `go vet` and
// editors work in a fresh clone, and the report's TypeScript types, which are not.
func generate() error {
	stale, err := staleTemplates()
	if err != nil {
		return err
	}
	for name, code := range stale {
		if err := os.WriteFile(name, code, 0o644); err != nil {
			return err
		}
	}
	return generateTypes()
}

func generateTypes() error {
	types, err := tstypes.Generate("playground/report")
	if err != nil {
		return err
	}
	return os.WriteFile(typesFile, types, 0o644)
}

func checkGenerated() error {
	stale, err := staleTemplates()
	for name := range stale {
		return fmt.Errorf("%s is out of date: run `go run ./build generate`", name)
	}
	return err
}

// staleTemplates maps each generated file that is out of date to its right content.
func staleTemplates() (map[string][]byte, error) {
	templates, err := filepath.Glob(templatePattern)
	if err != nil {
		return nil, err
	}
	stale := map[string][]byte{}
	for _, template := range templates {
		code, err := compileTemplate(template)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", template, err)
		}
		name := strings.TrimSuffix(template, ".templ") + "_templ.go"
		if current, err := os.ReadFile(name); err != nil || !bytes.Equal(current, code) {
			stale[name] = code
		}
	}
	return stale, nil
}

func compileTemplate(name string) ([]byte, error) {
	template, err := parser.Parse(name)
	if err != nil {
		return nil, err
	}
	var code bytes.Buffer
	if _, err := generator.Generate(template, &code, generator.WithFileName(name)); err != nil {
		return nil, err
	}
	return format.Source(code.Bytes())
}
