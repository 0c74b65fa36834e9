package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"pyxlens/build/toolchain"
)

// benchInputs is a scratch directory that both halves of the benchmark read.
type benchInputs struct {
	dir, binary string
	corpus      toolchain.Env
}

const openingExample = "playground/examples/options-dict.pyx"

// scaleSizes are the numbers of generated classes: ten times the input, and the findings.
var scaleSizes = []int{200, 2000}

func (b benchInputs) path(name string) string { return filepath.Join(b.dir, name) }

func (b benchInputs) write() error {
	example, err := os.ReadFile(openingExample)
	if err != nil {
		return err
	}
	wide := strings.Replace(string(example), "PoolOptions | None", "PoolOptions | dict | None", 1)
	err = errors.Join(
		os.WriteFile(b.path("pool.pyx"), example, 0o644),
		os.WriteFile(b.path("wide.pyx"), []byte(wide), 0o644),
		b.copySources("sklearn"),
	)
	for _, classes := range scaleSizes {
		name := strconv.Itoa(classes) + ".pyx"
		err = errors.Join(err,
			os.WriteFile(b.path("broken"+name), repeatLastClass(string(example), classes), 0o644),
			os.WriteFile(b.path("sound"+name), repeatLastClass(wide, classes), 0o644),
		)
	}
	return err
}

// repeatLastClass copies the example's Pool under new names.
func repeatLastClass(example string, times int) []byte {
	head, class, _ := strings.Cut(example, "cdef class Pool:")
	text := []byte(head)
	for i := range times {
		text = append(text, "cdef class Pool"+strconv.Itoa(i)+":"+class+"\n"...)
	}
	return text
}

// copySources copies a package's Cython files, so that stubs can be written beside them.
func (b benchInputs) copySources(pkg string) error {
	root := b.corpus.SitePackages()
	return fs.WalkDir(os.DirFS(root), pkg, func(name string, entry fs.DirEntry, err error) error {
		switch extension := filepath.Ext(name); {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(b.path(name), 0o755)
		case entry.Name() == "__init__.py":
			return os.WriteFile(b.path(name), nil, 0o644)
		case extension != ".pyx" && extension != ".pxd" && extension != ".pxi":
			return nil
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		return errors.Join(err, os.WriteFile(b.path(name), text, 0o644))
	})
}
