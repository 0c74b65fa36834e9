// Command build builds, serves and tests pyxlens. Run it from the repository's root.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

const usage = `usage: go run ./build [COMMAND]

  (none)                    write the site to dist/
  serve [-addr HOST:PORT]   build, then serve with the headers of netlify.toml
  test [STEP...] [-- ARG...]
                            run the tests and linters, or some steps of them
  generate                  refresh the Go made from templ and the TypeScript made from Go
  format                    format all Go, TypeScript, CSS and Python
  bench [cli|browser]       time the product beside real Cython and stubgen-pyx
  conformance [ARG...]      record what the real compilers do`

func main() {
	if err := dispatch(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func dispatch(args []string) error {
	if _, err := os.Stat(netlifyConfig); err != nil {
		return errors.New("run `go run ./build` from the repository's root")
	}
	if len(args) == 0 {
		return buildSite()
	}
	switch command, args := args[0], args[1:]; command {
	case "serve":
		return serve(args)
	case "test":
		return test(args)
	case "generate":
		return generate()
	case "format":
		return formatAll()
	case "conformance":
		return run("go", append([]string{"run", "./playground/conformance/cmd"}, args...)...)
	case "bench":
		return bench(args)
	case "help", "-h", "-help", "--help":
		fmt.Println(usage)
		return nil
	default:
		return fmt.Errorf("unknown command %q\n\n%s", command, usage)
	}
}

// buildSite writes dist/. The renderer is a program of its own because it links
// the generated templates, which must be fresh before it is compiled.
func buildSite() error {
	if err := installPackages(); err != nil {
		return err
	}
	if err := generate(); err != nil {
		return err
	}
	return run("go", "run", "./build/site", distDir)
}

const (
	distDir       = "dist"
	webDir        = "web"
	netlifyConfig = "netlify.toml"
)

// command prepares a program to run in dir with this process's output.
func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	return cmd
}

func run(program string, args ...string) error {
	return command(".", program, args...).Run()
}
