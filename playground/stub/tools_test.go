package stub

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
)

const pyrightPackage = "pyright@1.1.414"

func pythonTools() toolchain.Env { return must(toolchain.Python("stubs")) }

// run returns what a checker printed. One that finds errors exits with 1.
func run(t testing.TB, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

// mypy returns the error lines, and fails unless mypy got to the end.
func mypy(t testing.TB, dir string, args ...string) (found []string) {
	t.Helper()
	env := pythonTools()
	out := run(t, dir, nil, env.Bin("mypy"), append([]string{"--cache-dir", filepath.Join(env.Dir, "mypy-cache", t.Name())}, args...)...)
	if !strings.Contains(out, "Success: no issues") && !strings.Contains(out, "(checked ") {
		t.Fatalf("mypy stopped early:\n%s", out)
	}
	for line := range strings.Lines(out) {
		if strings.Contains(line, ": error: ") {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}

func pyright(t testing.TB, dir string) string {
	t.Helper()
	home := must(toolchain.Cached("pyright", []byte(pyrightPackage), func(home string) error {
		out, err := exec.Command("npm", "install", "--prefix", home, "--ignore-scripts", "--no-audit", "--omit=optional", pyrightPackage).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
		return nil
	}))
	// A stub's module is compiled, so it has no source to find.
	save(t, filepath.Join(dir, "pyrightconfig.json"), `{"reportMissingModuleSource": false}`)
	return run(t, dir, nil, filepath.Join(home, "node_modules", ".bin", "pyright"), "--pythonpath", pythonTools().Bin("python"))
}

// stubtest compares the stubs in dir with the modules in built, and returns a line for each difference.
func stubtest(t testing.TB, dir, built string, modules ...string) (found []string) {
	t.Helper()
	save(t, filepath.Join(dir, "mypy.ini"), "[mypy]\nignore_missing_imports = True\nfollow_imports = silent\n[mypy-lxml.objectify]\ndisable_error_code = misc\n")
	// Stubs leave out @disjoint_base, which most cdef classes would need and older type checkers refuse.
	args := append([]string{"-m", "mypy.stubtest", "--concise", "--ignore-disjoint-bases", "--mypy-config-file", "mypy.ini"}, modules...)
	// Safe paths keep the directory of stubs from passing for the packages that it describes.
	out := run(t, dir, []string{"MYPYPATH=" + dir, "PYTHONPATH=" + built, "PYTHONSAFEPATH=1"}, pythonTools().Bin("python"), args...)
	for line := range strings.Lines(out) {
		if !strings.HasPrefix(line, "Success: ") {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}
