// Command site writes the static site to a directory. `go run ./build` runs it,
// after installing the page's packages and refreshing the generated files.
package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./build/site DIRECTORY")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// files maps each path of the site to its content. Nothing is written until all
// of it is made, so a failed build leaves the last good one in place.
type files map[string][]byte

func build(dir string) error {
	site := files{}
	assets, err := site.addAssets()
	if err != nil {
		return err
	}
	if err := site.addPages(assets); err != nil {
		return err
	}
	return site.write(dir)
}

// addHashed adds a file that may be cached for ever, and returns its path.
func (f files) addHashed(name, extension string, content []byte) string {
	path := assetsDir + "/" + name + "-" + hash(content) + extension
	f[path] = content
	return path
}

func hash(content []byte) string { return fmt.Sprintf("%.5X", sha256.Sum256(content)) }

func (f files) write(dir string) error {
	// Only an earlier build is ever removed.
	if _, err := os.Stat(filepath.Join(dir, analyzerManifest)); err == nil {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(f)) {
		name := filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, f[path], 0o644); err != nil {
			return err
		}
	}
	fmt.Printf("wrote %d files to %s/\n", len(f), dir)
	return nil
}
