package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding"

	"pyxlens/playground/syntax"
)

// A tree is the files on disk, with some replaced. It reads and parses each
// once, and is safe for concurrent use. All its paths are absolute.
type tree struct {
	// overlay holds other contents for some paths; nil contents mean no file.
	overlay map[string][]byte
	sources sync.Map // by path
	parsed  sync.Map // by path and name
}

// A source is a decoded file.
type source struct {
	text  string
	codec encoding.Encoding
}

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", syntax.MaxSource>>20)

func memo[K comparable, V any](cache *sync.Map, key K, compute func() V) V {
	entry, _ := cache.LoadOrStore(key, sync.OnceValue(compute))
	once, _ := entry.(func() V)
	return once()
}

func (t *tree) bytes(path string) ([]byte, error) {
	if data, replaced := t.overlay[path]; replaced {
		if data == nil {
			return nil, fs.ErrNotExist
		}
		return data, nil
	}
	file, err := os.Open(path)
	if errors.Is(err, syscall.ENOTDIR) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	// The file may be a pipe, which has no size to ask for.
	data, err := io.ReadAll(io.LimitReader(file, syntax.MaxSource+1))
	if len(data) > syntax.MaxSource {
		return nil, errTooLarge
	}
	return data, err
}

// read returns an error that wraps fs.ErrNotExist if there is no such file.
func (t *tree) read(path string) (source, error) {
	type result struct {
		source
		err error
	}
	r := memo(&t.sources, path, func() (r result) {
		data, err := t.bytes(path)
		if err == nil {
			r.text, r.codec, err = decode(data)
		}
		r.err = about(path, err)
		return r
	})
	return r.source, r.err
}

func (t *tree) exists(path string) bool {
	if data, replaced := t.overlay[path]; replaced {
		return data != nil
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// parse reads the file at path, which the analyzer is to know by name.
func (t *tree) parse(path, name string) (*syntax.File, error) {
	src, err := t.read(path)
	if err != nil {
		return nil, err
	}
	return memo(&t.parsed, [2]string{path, name}, func() *syntax.File {
		return syntax.Parse(name, src.text, syntax.Options{})
	}), nil
}

// confined refuses a file that only a link or an include makes look like source,
// unless it is plainly in the project. Findings and permalinks quote what is
// read, so a pull request could otherwise publish any file on the machine.
func confined(path string, roots ...string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || isSource(target) || filepath.Ext(target) == ".pyi" {
		return nil
	}
	for _, root := range roots {
		root, _ = filepath.EvalSymlinks(root)
		relative, err := filepath.Rel(root, target)
		if err == nil && filepath.IsLocal(relative) && !strings.Contains("/"+filepath.ToSlash(relative), "/.") {
			return nil
		}
	}
	return about(path, errors.New("this is not a source file, and is hidden or outside the project, so it was not read"))
}

// about puts a file's name before an error.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w", shown(path), err)
}

// shown is a path as it is printed: relative, if it is below the current directory.
func shown(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

// write replaces a file in one step, and keeps its mode and any link to it.
func write(path, text string) error {
	target, err := filepath.EvalSymlinks(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		target = path
	} else if err != nil {
		return about(path, err)
	}
	if err := atomic.WriteFile(target, strings.NewReader(text)); err != nil || !isNew {
		return about(path, err)
	}
	// It was made as a temporary file, which only its owner may read.
	return about(path, os.Chmod(target, 0o644))
}
