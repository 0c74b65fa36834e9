package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func git(dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), "git", args...)
	var complaint bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &complaint
	out, err := cmd.Output()
	if err != nil {
		first, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "fatal: "), "\n")
		return "", errors.New("git: " + cmp.Or(first, err.Error()))
	}
	return string(out), nil
}

// treeAt is the repository around dir as it was where HEAD's history left rev's.
// Its overlay holds the source files that have changed since, and nothing else.
func treeAt(dir, rev string) (*tree, error) {
	up, err := git(dir, "rev-parse", "--show-cdup")
	if err != nil {
		return nil, err
	}
	top := filepath.Join(dir, strings.TrimSpace(up))
	commit, err := git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("--since %s: this repository has no such commit; a shallow clone may need to fetch it", rev)
	}
	// What has happened on rev since the branch left it is not the branch's doing.
	// A shallow clone may not have that point.
	if base, err := git(top, "merge-base", strings.TrimSpace(commit), "HEAD"); err == nil {
		commit = base
	}
	changed, err := git(top, "diff", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-relative",
		strings.TrimSpace(commit), "--")
	if err != nil {
		return nil, err
	}
	untracked, err := git(top, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	old := &tree{overlay: map[string][]byte{}}
	for name := range strings.SplitSeq(untracked, "\x00") {
		if isSource(name) {
			old.overlay[filepath.Join(top, name)] = nil
		}
	}
	// Each entry is ":OLDMODE NEWMODE OLDBLOB NEWBLOB STATUS", then the path.
	for entry := range slices.Chunk(strings.Split(changed, "\x00"), 2) {
		if len(entry) < 2 || !isSource(entry[1]) {
			continue
		}
		fields, path := strings.Fields(entry[0]), filepath.Join(top, entry[1])
		old.overlay[path] = nil
		if wasRegularFile := strings.HasPrefix(fields[0], ":100"); wasRegularFile {
			text, err := git(top, "cat-file", "blob", fields[2])
			if err != nil {
				return nil, err
			}
			old.overlay[path] = append([]byte{}, text...)
		}
	}
	return old, nil
}

func isSource(name string) bool {
	return slices.Contains([]string{".pyx", ".pxd", ".pxi", ".py"}, filepath.Ext(name))
}
