// Package judge asks real Cython: it compiles a program with a pinned release,
// makes calls, and reports how each ended. It knows nothing of the analyzer, so
// any package's tests can use it.
package judge

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gofrs/flock"

	"pyxlens/build/toolchain"
	"pyxlens/playground/release"
)

//go:embed judge.py
var helper string

// A Program is source to compile, at language level 3, and calls to make.
type Program struct {
	// Files maps relative paths to text. Main and every .pyx are compiled, as
	// C++ if any file asks for that or mentions libcpp.
	Files map[string]string `json:"files"`
	Main  string            `json:"main"`
	// Directives are the build's, as given to cython -X.
	Directives map[string]string `json:"directives,omitempty"`
	// Calls are Python expressions. They see the main module's names, np,
	// collections, OrderedDict and defaultdict.
	Calls []string `json:"calls"`
	// Stateless promises that no call affects another, so they can share a
	// process. Otherwise each starts from the module as it was imported.
	Stateless bool `json:"-"`
	// TranslateOnly stops before the C compiler, when only errors matter.
	TranslateOnly bool `json:"-"`
}

// Single is the program of one file, m.pyx.
func Single(source string, calls ...string) Program {
	return Program{Files: map[string]string{"m.pyx": source}, Main: "m.pyx", Calls: calls}
}

// An Error is one reason why a program did not compile. Line is 0 if it is not
// known. The message may start with "Compiler crash" or "C compiler".
type Error struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// A Result is what happened to a program: errors, an exception at import, or outcomes.
type Result struct {
	Errors      []Error `json:"errors,omitempty"`
	ImportError string  `json:"import_error,omitempty"`
	// ImportLine is where the main file raised ImportError, if that is known.
	ImportLine int `json:"import_line,omitempty"`
	// Outcomes has one entry a call: "ok", "ok: REPR" for an exact bool, int,
	// float or str, "Exception: message", "crash" or "timeout".
	Outcomes []string `json:"outcomes,omitempty"`
}

// CompileError is the compiler's first message, or "" if the program compiled.
func (r Result) CompileError() string {
	if len(r.Errors) == 0 {
		return ""
	}
	return r.Errors[0].Message
}

// A Compiler is one installed Cython.
type Compiler struct{ Env toolchain.Env }

// Pinned is the compiler that the recordings of a release were made with.
func Pinned(r release.Release) (Compiler, error) {
	env, err := toolchain.Python("cython-" + r.String())
	return Compiler{env}, err
}

// Run compiles and calls a program with a release's pinned compiler. The build
// is kept in the user's cache under a hash of the compiler and the source; the
// calls are made afresh.
func Run(p Program, r release.Release) (Result, error) {
	c, err := Pinned(r)
	if err != nil {
		return Result{}, err
	}
	dir, err := c.CacheDir(p)
	if err != nil {
		return Result{}, err
	}
	result, err := c.buildOnce(p, dir)
	if err != nil || result.Errors != nil || p.TranslateOnly {
		return result, err
	}
	return c.ask("call", p, dir)
}

// RunIn is Run without the cache. It leaves the sources, the C and the built
// modules in dir, for tools that import them under c.Env's Python.
func (c Compiler) RunIn(dir string, p Program) (Result, error) {
	result, err := c.build(p, dir)
	if err != nil || result.Errors != nil || p.TranslateOnly || len(p.Calls) == 0 {
		return result, err
	}
	return c.ask("call", p, dir)
}

// CacheDir is where Run keeps a program's build.
func (c Compiler) CacheDir(p Program) (string, error) {
	key, err := json.Marshal([]any{c.Env.Dir, helper, p.Files, p.Main, p.Directives, p.TranslateOnly})
	if err != nil {
		return "", err
	}
	dir := filepath.Join(filepath.Dir(c.Env.Dir), "judge", fmt.Sprintf("%.12x", sha256.Sum256(key)))
	return dir, os.MkdirAll(dir, 0o755)
}

func (c Compiler) buildOnce(p Program, dir string) (result Result, err error) {
	lock := flock.New(filepath.Join(dir, ".lock"))
	if err := lock.Lock(); err != nil {
		return result, err
	}
	defer func() { _ = lock.Unlock() }()

	record := filepath.Join(dir, ".built")
	if saved, err := os.ReadFile(record); err == nil && json.Unmarshal(saved, &result) == nil {
		return result, nil
	}
	if result, err = c.build(p, dir); err != nil {
		return result, err
	}
	saved, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	return result, os.WriteFile(record, saved, 0o644)
}

func (c Compiler) build(p Program, dir string) (Result, error) {
	for name, text := range p.Files {
		if !filepath.IsLocal(name) {
			return Result{}, fmt.Errorf("file name %q leaves the program's directory", name)
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return Result{}, err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return Result{}, err
		}
	}
	return c.ask("build", p, dir)
}

// ask runs one step of judge.py in dir.
func (c Compiler) ask(step string, p Program, dir string) (result Result, err error) {
	request, err := json.Marshal(map[string]any{
		"main": p.Main, "directives": p.Directives, "calls": append([]string{}, p.Calls...),
		"stateless": p.Stateless, "translateOnly": p.TranslateOnly,
	})
	if err != nil {
		return result, err
	}
	// -I keeps the program's files from shadowing the helper's imports, and lets
	// Python save Cython's bytecode whatever the environment says.
	cmd := exec.Command(c.Env.Bin("python"), "-I", "-c", helper, step)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "OPENBLAS_NUM_THREADS=1")
	cmd.Stdin = bytes.NewReader(request)
	var log bytes.Buffer
	cmd.Stderr = &log
	answer, err := cmd.Output()
	if err != nil {
		return result, fmt.Errorf("judge: %s %s: %w\n%s", step, p.Main, err, &log)
	}
	err = json.Unmarshal(answer, &result)
	return result, err
}
