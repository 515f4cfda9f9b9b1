package js

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
)

const installNode = "install Node.js 18.19, 20.6 or later, or use --mode static"

type node struct{ path, version string }

// findNode returns the Node on PATH, if it has the hooks that the probe needs.
func findNode(ctx context.Context) (node, error) {
	path, err := exec.LookPath("node")
	if err != nil {
		return node{}, errors.New("node is not on PATH; " + installNode)
	}
	output, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return node{}, fmt.Errorf("%s does not start (%w); %s", path, err, installNode)
	}
	n := node{path, strings.TrimPrefix(strings.TrimSpace(string(output)), "v")}
	major, minor := versionOf(n.version)
	if hasHooks := major > 20 || major == 20 && minor >= 6 || major == 18 && minor >= 19; !hasHooks {
		return node{}, fmt.Errorf("%s is version %.20s, which is too old; %s", path, n.version, installNode)
	}
	return n, nil
}

// versionOf gives zeros for what it cannot read.
func versionOf(version string) (major, minor int) {
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor)
	return major, minor
}

// standIn is a node for PATH. It brings the probe back if a script has overwritten NODE_OPTIONS.
const standIn = `#!/bin/sh
probe=%s
case $NODE_OPTIONS in *"$probe"*) ;; *) export NODE_OPTIONS="$probe $NODE_OPTIONS" ;; esac
exec %s "$@"
`

// enter returns the variables that make each Node process load the probe first.
func enter(n node, probe, scratch string) ([]string, error) {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(filepath.Join(probe, "preload.js"))
	option := `--require "` + quoted + `"`
	all := strings.TrimSpace(option + " " + os.Getenv("NODE_OPTIONS"))
	env := []string{"NODE_OPTIONS=" + all, "BDDUP_NODE_OPTION=" + option}
	if runtime.GOOS == "windows" {
		return env, nil
	}
	bin := filepath.Join(scratch, "bin")
	script := fmt.Appendf(nil, standIn, inert.Shell(option), inert.Shell(n.path))
	//nolint:gosec // it is a program
	err := cmp.Or(os.MkdirAll(bin, 0o700), os.WriteFile(filepath.Join(bin, "node"), script, 0o700))
	return append(env, "BDDUP_BIN="+bin, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH")), err
}
