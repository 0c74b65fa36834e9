package main

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/a-h/templ"

	"pyxlens/playground"
	"pyxlens/playground/examples"
	"pyxlens/playground/patch"
	"pyxlens/web/pages"
)

// A page makes its content once it knows where it is in the site.
type page func(pages.Site) templ.Component

// A sitemap holds the pages by their paths.
type sitemap map[string]page

const notFoundPage = "404.html"

func (f files) addPages(assets *pages.Assets) error {
	all := sitemap{"index.html": playgroundPage, "embed.html": pages.Embed, notFoundPage: pages.NotFound}
	if err := all.addTour(); err != nil {
		return err
	}
	if err := all.addReference(); err != nil {
		return err
	}
	for path, page := range all {
		site := pages.Site{Root: strings.Repeat("../", strings.Count(path, "/")), Assets: assets}
		if path == notFoundPage {
			// It is served at any depth, and only by a host whose root is the site's.
			site.Root = "/"
		}
		var html bytes.Buffer
		if err := page(site).Render(context.Background(), &html); err != nil {
			return fmt.Errorf("rendering %s: %w", path, err)
		}
		f[path] = html.Bytes()
	}
	return nil
}

func playgroundPage(site pages.Site) templ.Component {
	request := examples.Opening().Request()
	return pages.Playground(site, pages.PlaygroundData{
		Request:  request,
		Report:   playground.Analyze(request),
		Examples: examples.All(),
	})
}

// diffOf is the text of a diff for people to read, without file or hunk headers.
func diffOf(before, after string) string {
	var text strings.Builder
	for _, line := range patch.Lines(before, after, 1) {
		if line.Op == "@" {
			text.WriteString(" ⋯\n")
		} else {
			text.WriteString(line.Op + line.Text + "\n")
		}
	}
	return text.String()
}
