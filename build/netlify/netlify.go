// Package netlify serves a built site as Netlify would, so that development and
// the browser tests run under the headers that visitors get.
package netlify

import (
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

// Config is the part of netlify.toml that affects responses.
type Config struct {
	Headers []HeaderRule
}

// A HeaderRule sets headers on the paths that match a pattern.
type HeaderRule struct {
	For    string
	Values map[string]string
}

// Load reads a netlify.toml.
func Load(file string) (Config, error) {
	var config Config
	_, err := toml.DecodeFile(file, &config)
	return config, err
}

// HeadersFor returns the headers of every rule that matches a path. Like
// Netlify, it keeps both values when two rules set one header.
func (c Config) HeadersFor(urlPath string) http.Header {
	headers := http.Header{}
	for _, rule := range c.Headers {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(rule.For), `\*`, ".*")
		if regexp.MustCompile("^" + pattern + "$").MatchString(urlPath) {
			for name, value := range rule.Values {
				headers.Add(name, value)
			}
		}
	}
	return headers
}

// Handler serves dir, answering with its 404.html where there is no file.
func (c Config) Handler(dir string) http.Handler {
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "public, max-age=0, must-revalidate")
		for name, values := range c.HeadersFor(r.URL.Path) {
			header[name] = values
		}
		if isServed(filepath.Join(dir, filepath.FromSlash(path.Clean("/"+r.URL.Path)))) {
			files.ServeHTTP(w, r)
			return
		}
		page, err := os.ReadFile(filepath.Join(dir, "404.html"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page)
	})
}

// isServed reports whether name is a file, or a directory with an index page.
func isServed(name string) bool {
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		return isServed(filepath.Join(name, "index.html"))
	}
	return err == nil
}
