package toolchain

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// The Go programs that are run but not linked. They stay out of go.mod, where
// their many dependencies would burden everyone who installs the command line.
const (
	GolangciLint = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0"
	Templ        = "github.com/a-h/templ/cmd/templ@v0.3.1118"
)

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
