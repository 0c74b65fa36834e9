package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// analyzerManifest names the deployed analyzer. A tab that was opened before a
// deploy reads it when its own hashed files are gone.
const analyzerManifest = "analyzer.json"

// addAnalyzer adds the WASM and its worker, and returns the WASM's path.
func (f files) addAnalyzer() (string, error) {
	module, err := compileWASM()
	if err != nil {
		return "", err
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return "", err
	}
	// The glue must come from the Go that compiled the module.
	glue := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js")
	worker, err := bundleScript(sourceDir+"/analyzer/worker.ts", func(options *api.BuildOptions) {
		options.Alias = map[string]string{"go:wasm_exec": glue}
	})
	if err != nil {
		return "", err
	}
	shapes, err := os.ReadFile(sourceDir + "/analyzer/types.ts")
	if err != nil {
		return "", err
	}
	wasm := f.addHashed("pyxlens", ".wasm", module)
	f[analyzerManifest], err = json.Marshal(map[string]string{
		"wasm":   path.Base(wasm),
		"worker": path.Base(f.addHashed("worker", ".js", worker)),
		"shapes": hash(shapes),
	})
	return wasm, err
}

func compileWASM() ([]byte, error) {
	// Go skips linking when the output is up to date, so it is kept between builds.
	const output = "web/node_modules/.cache/pyxlens.wasm"
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "./wasm")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if messages, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling the WASM: %w\n%s", err, messages)
	}
	return os.ReadFile(output)
}
