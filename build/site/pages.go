package main

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/a-h/templ"

	"pyxlens/playground"
	"pyxlens/playground/examples"
	"pyxlens/web/pages"
)

// A page makes its content once it knows where it is in the site.
type page func(pages.Site) templ.Component

func (f files) addPages(assets *pages.Assets) error {
	all := map[string]page{"index.html": playgroundPage}
	for path, page := range all {
		site := pages.Site{Root: strings.Repeat("../", strings.Count(path, "/")), Assets: assets}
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
