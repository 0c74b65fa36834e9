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

// addAnalyzer adds the WASM and its worker.
func (f files) addAnalyzer() error {
	module, err := compileWASM()
	if err != nil {
		return err
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	// The glue must come from the Go that compiled the module.
	glue := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js")
	worker, err := bundleScript(sourceDir+"/analyzer/worker.ts", func(options *api.BuildOptions) {
		options.Alias = map[string]string{"go:wasm_exec": glue}
	})
	if err != nil {
		return err
	}
	shapes, err := os.ReadFile(sourceDir + "/analyzer/types.ts")
	if err != nil {
		return err
	}
	f[analyzerManifest], err = json.Marshal(map[string]string{
		"wasm":   path.Base(f.addHashed("pyxlens", ".wasm", module)),
		"worker": path.Base(f.addHashed("worker", ".js", worker)),
		"shapes": hash(shapes),
	})
	return err
}

func compileWASM() ([]byte, error) {
	// Go skips linking when the output is up to date, so it is kept between builds.
	const output = "web/node_modules/.cache/pyxlens.wasm"
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output}
	// These packages are large and have no hot loop. Without inlining they take
	// about a twelfth off the download, and add as much to an edit.
	for _, name := range []string{"compare", "rules", "stub", "trace"} {
		args = append(args, "-gcflags=pyxlens/playground/"+name+"=-l")
	}
	compile := exec.Command("go", append(args, "./wasm")...)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if messages, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling the WASM: %w\n%s", err, messages)
	}
	return os.ReadFile(output)
}
