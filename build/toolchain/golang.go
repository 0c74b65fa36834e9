package toolchain

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// GolangciLint stays out of go.mod, where its many dependencies would burden
// everyone who installs the command line.
const GolangciLint = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0"

// GoProgram returns the path of a pinned program, building it on first use.
func GoProgram(pinned string) (string, error) {
	pkg, _, _ := strings.Cut(pinned, "@")
	name := path.Base(pkg)
	// A program that reads Go source must be as new as the Go that it reads.
	dir, err := Cached(name, []byte(pinned+runtime.Version()), func(dir string) error {
		install := exec.Command("go", "install", "-trimpath", pinned)
		install.Env = append(os.Environ(), "GOBIN="+dir, "CGO_ENABLED=0")
		return quietly(install)
	})
	return filepath.Join(dir, name), err
}
