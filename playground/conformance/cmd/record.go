package main

import (
	"fmt"
	"reflect"
	"slices"

	"pyxlens/playground/conformance/sheet"
	"pyxlens/playground/release"
)

// record asks again each release that a sheet was recorded with, and prints what has changed.
func record(path string, sheets []*sheet.Sheet) error {
	changes := 0
	for _, s := range sheets {
		for _, r := range releases() {
			before := observations(s, r)
			if !slices.ContainsFunc(before, isRecorded) {
				continue
			}
			if err := observe(s, r); err != nil {
				return err
			}
			for i, now := range observations(s, r) {
				if isRecorded(before[i]) && !reflect.DeepEqual(before[i], now) {
					changes++
					fmt.Printf("%s %s has changed on %s:\n  was %q\n  now %q\n", s.ID, s.Cases[i].ID, r, before[i], now)
				}
			}
		}
	}
	fmt.Printf("%s: %d cases changed\n", path, changes)
	if *newest {
		return nil
	}
	return sheet.Write(path, sheets...)
}

func observations(s *sheet.Sheet, r release.Release) (list []sheet.Observation) {
	for _, c := range s.Cases {
		list = append(list, c.Observed[r.String()])
	}
	return list
}

func isRecorded(o sheet.Observation) bool { return o.Outcomes != nil || o.CompileError != "" }
