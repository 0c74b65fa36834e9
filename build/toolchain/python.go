// Package toolchain installs the pinned outside tools that builds and tests use.
// They live in the user's cache directory, so that every clone shares one copy
// and none is committed.
package toolchain

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// pythonVersion is the CPython whose messages the recordings hold, and the last
// one that Cython 0.29 compiles for.
const pythonVersion = "3.12"

//go:embed requirements/*.txt
var requirements embed.FS

// Env is a Python virtual environment.
type Env struct{ Dir string }

// Bin is the path of a program in the environment, such as "python".
func (e Env) Bin(name string) string { return filepath.Join(e.Dir, "bin", name) }

// SitePackages is the directory that holds the installed packages.
func (e Env) SitePackages() string {
	return filepath.Join(e.Dir, "lib", "python"+pythonVersion, "site-packages")
}

// Python returns the environment that requirements/NAME.txt describes,
// installing it on first use.
func Python(name string) (Env, error) {
	pins, err := requirements.ReadFile("requirements/" + name + ".txt")
	if err != nil {
		return Env{}, err
	}
	dir, err := Cached(name, pins, func(dir string) error {
		venv := exec.Command("python"+pythonVersion, "-m", "venv", dir)
		// A pyenv shim runs only the versions that are selected.
		venv.Env = append(os.Environ(), "PYENV_VERSION="+pythonVersion)
		if err := quietly(venv); err != nil {
			return fmt.Errorf("python%s must be on PATH, with its venv module: %w", pythonVersion, err)
		}
		pip := exec.Command(Env{dir}.Bin("python"), "-m", "pip", "install", "--no-compile", "-r", "/dev/stdin")
		pip.Stdin = strings.NewReader(string(pins))
		return quietly(pip)
	})
	return Env{dir}, err
}

// Cached returns a directory that install has filled for these pins. Test
// binaries run side by side, so a file lock lets one of them install.
func Cached(name string, pins []byte, install func(dir string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "pyxlens", fmt.Sprintf("%s-%.6x", name, sha256.Sum256(pins)))
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	done := filepath.Join(dir, ".installed")
	if _, err := os.Stat(done); err == nil {
		return dir, nil
	}
	fmt.Fprintln(os.Stderr, "installing", name)
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := install(dir); err != nil {
		return "", fmt.Errorf("installing %s: %w", name, err)
	}
	return dir, os.WriteFile(done, nil, 0o644)
}

// quietly runs a command and shows its output only if it fails.
func quietly(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
