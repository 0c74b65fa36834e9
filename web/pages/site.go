// Package pages holds the site's templates. They are rendered once, at build time.
package pages

import (
	"cmp"

	"pyxlens/playground/examples"
	"pyxlens/playground/report"
)

// Site tells a page where the rest of the site is. Every address is relative, so
// the site works from any sub-path.
type Site struct {
	// Root leads from the page to the site's top: "" or "../".
	Root   string
	Assets *Assets
}

// Assets are the hashed files, by their paths from the site's top.
type Assets struct {
	// Bundles maps X to what web/src/X/main.ts became.
	Bundles map[string]Bundle
	Theme   string
	Icon    string
}

// A Bundle is an entry script, the chunks that it imports, and its styles.
type Bundle struct {
	Script string
	Chunks []string
	Styles string
}

// URL is the address of a path from the site's top, such as "tour/".
func (s Site) URL(path string) string { return cmp.Or(s.Root+path, "./") }

// PlaygroundData ships in the playground's page, so that a result shows before
// the WASM arrives.
type PlaygroundData struct {
	Request  report.Request     `json:"request"`
	Report   report.Report      `json:"report"`
	Examples []examples.Example `json:"examples"`
}
