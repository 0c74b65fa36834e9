package main

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"pyxlens/build/toolchain"
)

// A cost is the median time of some runs, and the last one's peak memory.
type cost struct {
	time time.Duration
	peak int64
}

func (c cost) String() string { return fmt.Sprintf("%.0f ms", float64(c.time.Microseconds())/1000) }

// A commandTimer keeps the first error, so that a table can be written straight through.
type commandTimer struct {
	inputs benchInputs
	err    error
}

func (t *commandTimer) measure(runs int, input, program string, args ...string) cost {
	var c cost
	times := make([]time.Duration, runs)
	for i := range times {
		cmd := exec.Command(program, args...)
		var complaints strings.Builder
		cmd.Dir, cmd.Stdin, cmd.Stderr = t.inputs.dir, strings.NewReader(input), &complaints
		start := time.Now()
		// Status 1 only says that errors were found.
		if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
			t.err = errors.Join(t.err, fmt.Errorf("%s: %w\n%s", cmd, err, complaints.String()))
			return c
		}
		times[i] = time.Since(start)
		c.peak = cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	}
	slices.Sort(times)
	c.time = times[runs/2]
	return c
}

func (t *commandTimer) ours(input string, args ...string) cost {
	return t.measure(7, input, t.inputs.binary, args...)
}

func benchCommandLine(inputs benchInputs) error {
	stubgen, err := toolchain.Python("stubs")
	if err != nil {
		return err
	}
	t := &commandTimer{inputs: inputs}
	t.packageTable(stubgen)
	t.featureTable()
	t.scaleTable()
	return t.err
}

func (t *commandTimer) packageTable(stubgen toolchain.Env) {
	check := t.ours("", "check", "sklearn")
	peer := t.measure(3, "", stubgen.Bin("stubgen-pyx"), "sklearn", "--continue-on-error", "--output-dir", "peer-stubs")
	stub := t.ours("", "stub", "--write", "--force", "sklearn")
	fmt.Println("\n| Over scikit-learn's sources | pyxlens | stubgen-pyx | Ratio |\n|---|---|---|---|")
	fmt.Printf("| `stub --write` | %s | %s | %.0fx |\n", stub, peer, float64(peer.time)/float64(stub.time))
	fmt.Printf("| `check` | %s | %s | %.0fx |\n", check, peer, float64(peer.time)/float64(check.time))
}

func (t *commandTimer) featureTable() {
	const large = "sklearn/tree/_tree.pyx"
	fmt.Println("\n| Command | The example | 2,000 real lines |\n|---|---|---|")
	row := func(name string, small, large cost) { fmt.Printf("| `%s` | %s | %s |\n", name, small, large) }
	for _, command := range []string{"check", "stub", "fix"} {
		row(command, t.ours("", command, "pool.pyx"), t.ours("", command, large))
	}
	row("call", t.ours(`Pool(0, {"max_size": 4})`, "call", "pool.pyx"), t.ours("Tree(1, np.zeros(1), 1)", "call", large))
	row("diff", t.ours("", "diff", "wide.pyx", "pool.pyx"), t.ours("", "diff", large, large))
	row("link", t.ours("", "link", "--base=http://localhost/", "pool.pyx"), t.ours("", "link", "--base=http://localhost/", large))
}

func (t *commandTimer) scaleTable() {
	fmt.Printf("\n| Command | %d classes | %d classes | Time | Memory |\n|---|---|---|---|---|\n", scaleSizes[0], scaleSizes[1])
	for _, words := range []string{"check sound", "check broken", "fix broken", "stub broken", "diff sound broken"} {
		var costs []cost
		for _, classes := range scaleSizes {
			args := strings.Fields(words)
			for i := 1; i < len(args); i++ {
				args[i] += strconv.Itoa(classes) + ".pyx"
			}
			costs = append(costs, t.measure(3, "", t.inputs.binary, args...))
		}
		small, large := costs[0], costs[1]
		fmt.Printf("| `%s` | %s | %s | %.1fx | %.1fx |\n", words, small, large, float64(large.time)/float64(small.time), float64(large.peak)/float64(small.peak))
	}
}
