package toolchain

import (
	"fmt"
	"os"
	"os/exec"
)

// Chromium returns the browser that PYXLENS_CHROMIUM names, or the first one on PATH.
func Chromium() (string, error) {
	return findBrowser("PYXLENS_CHROMIUM", "chromium", "chromium-browser", "google-chrome")
}

// Firefox returns the browser that PYXLENS_FIREFOX names, or the first one on PATH.
func Firefox() (string, error) {
	return findBrowser("PYXLENS_FIREFOX", "firefox-esr", "firefox")
}

// findBrowser looks for programs in turn. The first is also the Debian package's name.
func findBrowser(setting string, programs ...string) (string, error) {
	if chosen := os.Getenv(setting); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s: %w", setting, err)
		}
		return path, nil
	}
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("the browser tests need %[1]s: install it (on Debian, `apt-get install %[1]s`), or set %[2]s to its path",
		programs[0], setting)
}
