package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"pyxlens/build/toolchain"
)

// The peer is what a user could have instead: the real compiler and
// stubgen-pyx, as pure Python wheels under Pyodide.
const (
	peerRuntime = "pyodide@314.0.8"
	peerWheels  = "cython==3.3.0 stubgen-pyx==0.3.0 isort==9.0.2 mypy-extensions==1.2.0"
)

// bench prints Markdown tables: the command line's, then the browser's. An
// argument of "cli" or "browser" runs one half; Playwright gets any after it.
func bench(args []string) error {
	half := ""
	if len(args) > 0 {
		half, args = args[0], args[1:]
	}
	scratch, err := os.MkdirTemp("", "pyxlens-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary := filepath.Join(scratch, "pyxlens")
	corpus, noCorpus := toolchain.Python("corpus")
	if err := errors.Join(noCorpus, run("go", "build", "-trimpath", "-o", binary, "./playground/cmd/pyxlens")); err != nil {
		return err
	}
	inputs := benchInputs{dir: scratch, binary: binary, corpus: corpus}
	if err := inputs.write(); err != nil {
		return err
	}
	if half != "browser" {
		if err := benchCommandLine(inputs); err != nil || half == "cli" {
			return err
		}
	}
	return benchBrowser(inputs, args)
}

func installPeer(python string) (string, error) {
	return toolchain.Cached("peer", []byte(peerRuntime+peerWheels), func(dir string) error {
		npm := exec.Command("npm", "install", "--ignore-scripts", "--prefix", dir, peerRuntime)
		download := []string{"-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--platform=any", "-d", filepath.Join(dir, "wheels")}
		pip := exec.Command(python, append(download, strings.Fields(peerWheels)...)...)
		npm.Stderr, pip.Stderr = os.Stderr, os.Stderr
		return errors.Join(npm.Run(), pip.Run())
	})
}

func benchBrowser(inputs benchInputs, args []string) error {
	chromium, noChromium := toolchain.Chromium()
	peer, noPeer := installPeer(inputs.corpus.Bin("python"))
	if err := errors.Join(noChromium, noPeer); err != nil {
		return err
	}
	server, url, err := startServer("127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()

	playwright := nodeTool("playwright", append([]string{"test", "--config=bench"}, args...)...)
	playwright.Env = append(os.Environ(),
		"PYXLENS_URL="+url,
		"PYXLENS_CHROMIUM="+chromium,
		"PYXLENS_CORPUS="+inputs.corpus.SitePackages(),
		"PYXLENS_PEER="+peer,
		"PYXLENS_INPUTS="+inputs.dir,
	)
	return playwright.Run()
}
