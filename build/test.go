package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"pyxlens/build/toolchain"
)

// A step is one part of the test command. It gets the arguments after "--".
type step struct {
	name string
	run  func(args []string) error
}

// steps come quickest first, so that a slip shows early.
var steps = []step{
	{"generated", func([]string) error { return checkGenerated() }},
	{"biome", biome},
	{"tsc", typeScript},
	{"ruff", ruff},
	{"mypy", mypy},
	{"golangci-lint", golangciLint},
	{"go", goTests},
	{"browser", browserTests},
}

// test runs the named steps, or all of them, and goes on after a failure so
// that one run shows everything that is wrong.
func test(args []string) error {
	chosen, passed, err := chooseSteps(args)
	if err != nil {
		return err
	}
	var summary strings.Builder
	var failed []string
	for _, step := range chosen {
		fmt.Printf("== %s\n", step.name)
		start, verdict := time.Now(), "ok"
		if err := step.run(passed); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", step.name, err)
			failed, verdict = append(failed, step.name), "FAILED"
		}
		fmt.Fprintf(&summary, "%-14s %-7s %s\n", step.name, verdict, time.Since(start).Round(time.Second))
	}
	fmt.Print("\n", summary.String())
	if len(failed) > 0 {
		return fmt.Errorf("to repeat what failed: go run ./build test %s", strings.Join(failed, " "))
	}
	return nil
}

func chooseSteps(args []string) (chosen []step, passed []string, err error) {
	if dashes := slices.Index(args, "--"); dashes >= 0 {
		args, passed = args[:dashes], args[dashes+1:]
		if len(args) != 1 {
			return nil, nil, errors.New("name exactly one step before --")
		}
	}
	if len(args) == 0 {
		return steps, nil, nil
	}
	var names []string
	for _, step := range steps {
		names = append(names, step.name)
	}
	for _, name := range args {
		at := slices.Index(names, name)
		if at < 0 {
			return nil, nil, fmt.Errorf("unknown step %q; the steps are: %s", name, strings.Join(names, " "))
		}
		chosen = append(chosen, steps[at])
	}
	return chosen, passed, nil
}

// goPackages leaves out web/node_modules, where a package may ship Go files.
var goPackages = []string{"./build/...", "./playground/...", "./web/pages/..."}

func goTests(args []string) error {
	// The first run installs five compilers, which the default timeout does not allow for.
	return run("go", append([]string{"test", "-timeout=45m"}, orElse(args, goPackages)...)...)
}

func browserTests(args []string) error {
	chromium, noChromium := toolchain.Chromium()
	firefox, noFirefox := toolchain.Firefox()
	corpus, noCorpus := toolchain.Python("corpus")
	docs, noDocs := toolchain.Python("docs")
	if err := errors.Join(noChromium, noFirefox, noCorpus, noDocs); err != nil {
		return err
	}
	server, url, err := startServer("127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()

	playwright := nodeTool("playwright", append([]string{"test"}, args...)...)
	playwright.Env = append(os.Environ(),
		"PYXLENS_URL="+url,
		"PYXLENS_CHROMIUM="+chromium,
		"PYXLENS_FIREFOX="+firefox,
		"PYXLENS_CORPUS="+corpus.SitePackages(),
		"PYXLENS_DOCS_TOOLS="+docs.Bin(""),
	)
	return playwright.Run()
}

func orElse(args, defaults []string) []string {
	if len(args) > 0 {
		return args
	}
	return defaults
}
