// Command cmd asks the real compilers and compares the analyzer with them. It
// is run from the repository's root, as `go run ./build conformance`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"pyxlens/build/toolchain"
	"pyxlens/playground/conformance"
	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/conformance/sheet"
	"pyxlens/playground/release"
)

const (
	testdata = "playground/conformance/testdata"
	usage    = `usage: go run ./build conformance [flags] [record | replay | wide] [FILE...]

  record   compile and call the recorded programs afresh, and save what happens (the default)
  replay   compare the analyzer with recordings, without compiling
  wide     compare it on generated programs, until enough outcomes in a row agree

FILE is a recording; the default is all of them.
`
)

var (
	newest    = flag.Bool("newest", false, "use the newest patch of each release that has a newer one; record then saves nothing")
	seed      = flag.Uint64("seed", 0, "wide: the first seed (default: from the clock)")
	goal      = flag.Int("until", 100_000, "wide: how many decided outcomes in a row must agree")
	saveDir   = flag.String("save", "", "wide: a directory to save every sheet in, for replay")
	keep      = flag.Bool("keep", false, "wide, replay: add each disagreement to the tests")
	undecided = flag.Bool("undecided", false, "also list what was not decided")
)

// newestPatches are those newer than the pinned ones. Each has a requirements file.
var newestPatches = map[release.Release]string{release.V3_1: "3.1.8", release.V3_3: "3.3.2"}

func main() {
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage, "\n")
		flag.PrintDefaults()
	}
	flag.Parse()
	var err error
	switch flag.Arg(0) {
	case "", "record":
		err = eachRecording(record)
	case "replay":
		err = eachRecording(nil)
	case "wide":
		err = wide()
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// releases are the ones to ask.
func releases() (list []release.Release) {
	for _, r := range release.All() {
		if !*newest || newestPatches[r] != "" {
			list = append(list, r)
		}
	}
	return list
}

func observe(s *sheet.Sheet, r release.Release) error {
	name := r.String()
	if *newest {
		name = newestPatches[r]
	}
	env, err := toolchain.Python("cython-" + name)
	if err != nil {
		return err
	}
	return s.Observe(judge.Compiler{Env: env}, r.String())
}

// eachRecording replays the recordings, after refresh if that is not nil.
func eachRecording(refresh func(path string, sheets []*sheet.Sheet) error) error {
	paths := flag.Args()[min(1, flag.NArg()):]
	if len(paths) == 0 {
		var err error
		if paths, err = filepath.Glob(filepath.Join(testdata, "*.jsonl*")); err != nil {
			return err
		}
	}
	var total conformance.Tally
	for _, path := range paths {
		sheets, err := sheet.Read(path)
		if err == nil && refresh != nil {
			err = refresh(path, sheets)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		var tally conformance.Tally
		for _, s := range sheets {
			checks, err := compare(s)
			if err != nil {
				return err
			}
			tally.Add(checks)
			total.Add(checks)
		}
		fmt.Printf("%s: %s\n", path, &tally)
	}
	fmt.Println("in all:", &total)
	if total[conformance.Wrong] > 0 {
		return errors.New("the analyzer disagrees with Cython")
	}
	return nil
}

// compare replays a sheet and prints each case's first wrong answer.
func compare(s *sheet.Sheet) ([]conformance.Check, error) {
	checks := conformance.Replay(s)
	var last conformance.Check
	for _, c := range checks {
		notable := c.Grade == conformance.Wrong || *undecided && c.Grade != conformance.Exact
		if notable && (c.Case != last.Case || c.Grade > last.Grade) {
			fmt.Printf("%s\n\n", c)
			last = c
		}
	}
	if *keep {
		return checks, keepAsTests(conformance.Disagreements(checks))
	}
	return checks, nil
}

func keepAsTests(found *sheet.Sheet) error {
	if found == nil {
		return nil
	}
	path := filepath.Join(testdata, "disagreements.jsonl.gz")
	kept, err := sheet.Read(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return sheet.Write(path, append(kept, found)...)
}
