// Package jstest gives tests the real cucumber-js, in each version, and the libraries that suites use with it.
package jstest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// Modules returns the node_modules that scripts/js-tools installs.
var Modules = sync.OnceValues(func() (string, error) {
	_, file, _, _ := runtime.Caller(0)
	cmd := exec.Command(filepath.Join(filepath.Dir(file), "..", "..", "..", "scripts", "js-tools"))
	var said strings.Builder
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("scripts/js-tools: %w\n%s", err, &said)
	}
	return strings.TrimSpace(string(out)), nil
})

// NewestNode returns a folder for PATH that has a Node on which every cucumber-js starts.
func NewestNode() (string, error) {
	modules, err := Modules()
	return filepath.Join(filepath.Dir(modules), "bin"), err
}

// Install gives a project a node_modules of links, with cucumber-js in a version. The usual one is "12".
func Install(dir, version string) error {
	modules, err := Modules()
	if err != nil {
		return err
	}
	cucumber, program := filepath.Join(modules, "cucumber-"+version), "cucumber.js"
	switch version {
	case "12":
		cucumber = filepath.Join(modules, "@cucumber", "cucumber")
	case "7.0", "7":
		program = "cucumber-js"
	}
	links := map[string]string{
		"@cucumber/cucumber": cucumber, ".bin/cucumber-js": filepath.Join(cucumber, "bin", program),
		".bin/tsc": filepath.Join(modules, "typescript", "bin", "tsc"),
	}
	for name := range strings.FieldsSeq(
		"@types axios chai expect playwright-core selenium-webdriver supertest ts-node tsx typescript") {
		links[name] = filepath.Join(modules, name)
	}
	for name, target := range links {
		link := filepath.Join(dir, "node_modules", name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(target, link))
	}
	return err
}
