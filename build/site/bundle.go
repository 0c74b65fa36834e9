package main

import (
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"pyxlens/web/pages"
)

const (
	sourceDir = "web/src"
	assetsDir = "assets"
)

// addAssets adds everything that is not a page.
func (f files) addAssets() (assets *pages.Assets, err error) {
	assets = &pages.Assets{}
	if err = f.addAnalyzer(); err != nil {
		return nil, err
	}
	if assets.Bundles, err = f.addBundles(); err != nil {
		return nil, err
	}
	theme, err := bundleScript(sourceDir+"/theme.ts", nil)
	if err != nil {
		return nil, err
	}
	assets.Theme = f.addHashed("theme", ".js", theme)
	// Docs pages name the loader, so its address never changes.
	if f["embed.js"], err = bundleScript(sourceDir+"/embed/loader.ts", nil); err != nil {
		return nil, err
	}
	icon, err := os.ReadFile(sourceDir + "/icon.svg")
	assets.Icon = f.addHashed("icon", ".svg", icon)
	return assets, err
}

// addBundles bundles the pages' scripts together, so that they share chunks.
func (f files) addBundles() (map[string]pages.Bundle, error) {
	entries, err := filepath.Glob(sourceDir + "/*/main.ts*")
	if err != nil {
		return nil, err
	}
	result, err := bundle(func(options *api.BuildOptions) {
		for _, entry := range entries {
			name := filepath.Base(filepath.Dir(entry))
			options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, api.EntryPoint{InputPath: entry, OutputPath: name})
		}
		options.Format, options.Splitting, options.Metafile = api.FormatESModule, true, true
		options.Define = map[string]string{"ANALYZER_BUILD": string(f[analyzerManifest])}
	})
	if err != nil {
		return nil, err
	}
	for _, file := range result.OutputFiles {
		f[assetsDir+"/"+filepath.Base(file.Path)] = file.Contents
	}
	return readBundles(result.Metafile)
}

func readBundles(metafile string) (map[string]pages.Bundle, error) {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint, CSSBundle string
			Imports               []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return nil, err
	}
	bundles := map[string]pages.Bundle{}
	for script, output := range meta.Outputs {
		if !strings.HasPrefix(path.Base(output.EntryPoint), "main.ts") {
			continue
		}
		bundle := pages.Bundle{Script: script, Styles: output.CSSBundle}
		// esbuild has an entry import every chunk that it needs, so one level is all.
		for _, imported := range output.Imports {
			if imported.Kind == "import-statement" {
				bundle.Chunks = append(bundle.Chunks, imported.Path)
			}
		}
		bundles[path.Base(path.Dir(output.EntryPoint))] = bundle
	}
	return bundles, nil
}

// bundleScript makes one classic script that stands alone.
func bundleScript(entry string, adjust func(*api.BuildOptions)) ([]byte, error) {
	result, err := bundle(func(options *api.BuildOptions) {
		options.EntryPoints, options.Format = []string{entry}, api.FormatIIFE
		if adjust != nil {
			adjust(options)
		}
	})
	if err != nil {
		return nil, err
	}
	return result.OutputFiles[0].Contents, nil
}

func bundle(adjust func(*api.BuildOptions)) (api.BuildResult, error) {
	options := api.BuildOptions{
		Bundle:            true,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Outdir:            assetsDir,
		EntryNames:        "[name]-[hash]",
		Loader:            map[string]api.Loader{".svg": api.LoaderText, ".woff2": api.LoaderFile},
		// The oldest browsers supported: the colours need light-dark().
		Engines: []api.Engine{
			{Name: api.EngineChrome, Version: "123"},
			{Name: api.EngineFirefox, Version: "128"},
			{Name: api.EngineSafari, Version: "17.5"},
		},
	}
	adjust(&options)
	result := api.Build(options)
	if problems := append(result.Errors, result.Warnings...); len(problems) > 0 {
		return result, errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	return result, nil
}
