package patch

import (
	"slices"
	"strings"
)

// A change replaces the old lines [from, to) with the new lines [newFrom, newTo).
type change struct{ from, to, newFrom, newTo int }

// alignment is two texts as lines, each with its line end, and how they differ.
type alignment struct {
	old, new []string
	changes  []change
}

// maxRefinements bounds how often the stretch between two anchors is searched
// for anchors of its own, which keeps the work near linear.
const maxRefinements = 4

func align(before, after string) *alignment {
	a := &alignment{old: split(before), new: split(after)}
	a.compare(change{0, len(a.old), 0, len(a.new)}, maxRefinements)
	return a
}

func split(text string) []string {
	lines := strings.SplitAfter(text, "\n")
	if last := len(lines) - 1; lines[last] == "" {
		return lines[:last]
	}
	return lines
}

func (a *alignment) compare(c change, refinements int) {
	for c.from < c.to && c.newFrom < c.newTo && a.old[c.from] == a.new[c.newFrom] {
		c.from++
		c.newFrom++
	}
	for c.from < c.to && c.newFrom < c.newTo && a.old[c.to-1] == a.new[c.newTo-1] {
		c.to--
		c.newTo--
	}
	if c.from == c.to && c.newFrom == c.newTo {
		return
	}
	var anchors []anchor
	if refinements > 0 && c.from < c.to && c.newFrom < c.newTo {
		anchors = a.anchors(c)
	}
	if len(anchors) == 0 {
		a.changes = append(a.changes, c)
		return
	}
	for _, at := range anchors {
		a.compare(change{c.from, at.old, c.newFrom, at.new}, refinements-1)
		c.from, c.newFrom = at.old+1, at.new+1
	}
	a.compare(c, refinements-1)
}

// An anchor pairs equal lines. previous is the one before it in its longest run.
type anchor struct{ old, new, previous int }

// anchors pairs the lines that both sides have equally often, in order, and
// keeps the longest run of pairs that do not cross.
func (a *alignment) anchors(c change) []anchor {
	type tally struct{ first, surplus int }
	tallies := make(map[string]tally, c.newTo-c.newFrom)
	next := make([]int, c.newTo-c.newFrom)
	for i := c.newTo - 1; i >= c.newFrom; i-- {
		t := tallies[a.new[i]]
		next[i-c.newFrom] = t.first
		tallies[a.new[i]] = tally{i, t.surplus + 1}
	}
	for _, line := range a.old[c.from:c.to] {
		t := tallies[line]
		tallies[line] = tally{t.first, t.surplus - 1}
	}

	var pairs []anchor
	tails := []int{-1} // tails[n] ends the best run of n pairs
	for i := c.from; i < c.to; i++ {
		t := tallies[a.old[i]]
		if t.surplus != 0 {
			continue
		}
		tallies[a.old[i]] = tally{first: next[t.first-c.newFrom]}
		n, _ := slices.BinarySearchFunc(tails[1:], t.first, func(pair, line int) int { return pairs[pair].new - line })
		pairs = append(pairs, anchor{i, t.first, tails[n]})
		if n+1 == len(tails) {
			tails = append(tails, 0)
		}
		tails[n+1] = len(pairs) - 1
	}
	run := make([]anchor, len(tails)-1)
	for i, pair := len(run)-1, tails[len(run)]; i >= 0; i, pair = i-1, pairs[pair].previous {
		run[i] = pairs[pair]
	}
	return run
}

// hunks groups the changes whose context would touch.
func (a *alignment) hunks(context int) (hunks [][]change) {
	first := 0
	for i, c := range a.changes {
		if i+1 == len(a.changes) || a.changes[i+1].from-c.to > 2*context {
			hunks = append(hunks, a.changes[first:i+1])
			first = i + 1
		}
	}
	return hunks
}

// extent is what a hunk covers, with its context.
func (a *alignment) extent(hunk []change, context int) change {
	first, last := hunk[0], hunk[len(hunk)-1]
	above, below := min(context, first.from), min(context, len(a.old)-last.to)
	return change{first.from - above, last.to + below, first.newFrom - above, last.newTo + below}
}

// each gives a hunk's lines in order, with their numbers in the old text.
func (a *alignment) each(hunk []change, context int, line func(op, text string, number int)) {
	whole := a.extent(hunk, context)
	at := whole.from
	old := func(op string, end int) {
		for ; at < end; at++ {
			line(op, a.old[at], at+1)
		}
	}
	for _, c := range hunk {
		old(" ", c.from)
		old("-", c.to)
		for _, text := range a.new[c.newFrom:c.newTo] {
			line("+", text, 0)
		}
	}
	old(" ", whole.to)
}
