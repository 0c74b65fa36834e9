package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"

	"pyxlens/build/toolchain"
)

func biome(args []string) error {
	return runNodeTool("biome", append([]string{"check", "--error-on-warnings"}, args...)...)
}

func typeScript(args []string) error {
	if err := generateTypes(); err != nil {
		return err
	}
	return runNodeTool("tsc", args...)
}

func ruff(args []string) error {
	return errors.Join(
		runPythonLinter("ruff", append([]string{"check"}, args...)...),
		runPythonLinter("ruff", "format", "--check"),
	)
}

// mypy checks each helper alone, since they are scripts and not one package.
func mypy(args []string) error {
	listed, err := exec.Command("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard",
		"*.py", ":!*/testdata/*", ":!web/tests/*").Output()
	if err != nil {
		return err
	}
	var failures error
	for _, helper := range orElse(args, strings.FieldsFunc(string(listed), func(r rune) bool { return r == 0 })) {
		failures = errors.Join(failures, runPythonLinter("mypy", "--strict", helper))
	}
	return failures
}

func runPythonLinter(name string, args ...string) error {
	env, err := toolchain.Python("lint")
	if err != nil {
		return err
	}
	return run(env.Bin(name), args...)
}

func golangciLint(args []string) error {
	program, err := toolchain.GoProgram(toolchain.GolangciLint)
	if err != nil {
		return err
	}
	native := run(program, append([]string{"run"}, orElse(args, goPackages)...)...)
	if len(args) > 0 {
		return native
	}
	wasm := command(".", program, "run", "./wasm")
	wasm.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	return errors.Join(native, wasm.Run())
}

func formatAll() error {
	return errors.Join(
		run("gofmt", "-w", "build", "playground", "wasm", "web/pages"),
		runNodeTool("biome", "check", "--write"),
		runPythonLinter("ruff", "format"),
	)
}
