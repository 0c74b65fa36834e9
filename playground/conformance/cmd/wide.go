package main

import (
	"fmt"
	"path/filepath"
	"time"

	"pyxlens/playground/conformance"
	"pyxlens/playground/conformance/generate"
	"pyxlens/playground/conformance/sheet"
)

const casesPerSheet = 150

// wide takes the releases in turn, with a new sheet for each, and stops at the
// goal or after the first sheet that has a disagreement.
func wide() error {
	first := *seed
	if first == 0 {
		first = uint64(time.Now().Unix())
	}
	var streak conformance.Tally
	for n := first; streak.Decided() < *goal; n++ {
		turns := releases()
		r := turns[n%uint64(len(turns))]
		s := generate.Sheet(n, r, casesPerSheet)
		if err := observe(s, r); err != nil {
			return err
		}
		if *saveDir != "" {
			if err := sheet.Write(filepath.Join(*saveDir, fmt.Sprintf("%d.jsonl.gz", n)), s); err != nil {
				return err
			}
		}
		checks, err := compare(s)
		if err != nil {
			return err
		}
		streak.Add(checks)
		fmt.Printf("seeds %d to %d: %s\n", first, n, &streak)
		if streak[conformance.Wrong] > 0 {
			return fmt.Errorf("the analyzer disagrees with Cython %s on seed %d", r, n)
		}
	}
	return nil
}
