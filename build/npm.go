package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// installPackages runs `npm ci` unless node_modules came from this lock file.
func installPackages() error {
	lock, err := os.ReadFile(filepath.Join(webDir, "package-lock.json"))
	if err != nil {
		return err
	}
	stamp := filepath.Join(webDir, "node_modules", ".installed-lock.json")
	if installed, err := os.ReadFile(stamp); err == nil && bytes.Equal(installed, lock) {
		return nil
	}
	if err := command(webDir, "npm", "ci", "--include=dev", "--ignore-scripts", "--prefer-offline").Run(); err != nil {
		return fmt.Errorf("installing the page's packages, which needs Node 20 or later: %w", err)
	}
	return os.WriteFile(stamp, lock, 0o644)
}

// nodeTool prepares a program from web/package.json to run in web/.
func nodeTool(name string, args ...string) *exec.Cmd {
	return command(webDir, "./node_modules/.bin/"+name, args...)
}

func runNodeTool(name string, args ...string) error {
	if err := installPackages(); err != nil {
		return err
	}
	return nodeTool(name, args...).Run()
}
