// Package git runs git in a folder.
package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Run returns git's standard output. An error has its message.
func Run(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	if os.Getenv("GIT_WORK_TREE") == "" {
		// A hook gets GIT_DIR alone, with which git takes any folder for the top of the tree,
		// and an index that is not that of a submodule.
		cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool {
			return strings.HasPrefix(v, "GIT_DIR=") || strings.HasPrefix(v, "GIT_INDEX_FILE=")
		})
	}
	out, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = errors.New(strings.TrimSpace(stderr.String()))
	}
	return string(out), err
}

// List is Run for a command that prints names with -z.
func List(ctx context.Context, dir string, args ...string) ([]string, error) {
	out, err := Run(ctx, dir, "", args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}
