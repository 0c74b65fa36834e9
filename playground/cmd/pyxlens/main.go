// Command pyxlens runs the playground's analyzer over files and repositories.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"pyxlens/playground/release"
)

// Exit statuses.
const (
	statusFine     = 0
	statusFound    = 1
	statusUnusable = 2
)

const description = `Shows what Cython does to a call before the function's body runs.

A playground link can stand in for a file, and brings its own settings.

Exit status: 0 fine, 1 errors found, 2 wrong usage or unreadable input.`

type commandLine struct {
	settings

	Check checkCommand `cmd:"" help:"Report findings, with source excerpts."`
	Call  callCommand  `cmd:"" help:"Answer calls such as 'Pool(0, {})', one a line from standard input."`
	Stub  stubCommand  `cmd:"" help:"Print a module's .pyi, or write those of a package."`
	Fix   fixCommand   `cmd:"" help:"Print the recommended fixes as a unified diff, or apply them."`
	Diff  diffCommand  `cmd:"" help:"Show what changed for callers. Status 1 if a call that worked now fails."`
	Link  linkCommand  `cmd:"" help:"Print a link that opens the files in the playground."`
}

func main() {
	// A run is short, and most of what it allocates stays in use.
	debug.SetGCPercent(400)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var names []string
	for _, r := range release.All() {
		names = append(names, r.String())
	}
	var line commandLine
	helped := false
	parser := kong.Must(&line,
		kong.Name("pyxlens"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Exit(func(int) { helped = true }),
		kong.Vars{"releases": strings.Join(names, ","), "newest": release.Newest.String()},
	)
	term := newTerminal(stdin, stdout, stderr)
	if len(args) == 0 {
		args, term.status = []string{"--help"}, statusUnusable
	}
	ctx, err := parser.Parse(args)
	switch {
	case helped:
	case err != nil:
		term.fail(fmt.Errorf("%w (see pyxlens --help)", err))
	default:
		term.fail(ctx.Run(term, &line.settings))
	}
	if err := term.out.Flush(); err != nil {
		term.fail(errors.Join(errors.New("writing the output"), err))
	}
	return term.status
}
