// Package build prepares the overlay with which the go command builds a godog
// suite with probes. It reads the user's tree and writes only to bddup's cache.
package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/process"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
)

// oldestGo is the oldest toolchain that can compile the probe.
const oldestGo = "go1.21"

// Progress matches the lines in which the go command tells of its downloads.
var Progress = regexp.MustCompile(`(?m)^go: (downloading|extracting|finding|found) .*\n`)

// toolchain is the go command as it behaves in one folder.
type toolchain struct {
	program, dir string
	// env is what must be added to the environment for the overlay to work.
	env []string

	GOROOT, GOMOD, GOWORK, GOMODCACHE, GOVERSION, GOFLAGS, GOOS, GOARCH, GOTMPDIR string
	CGO                                                                           string `json:"CGO_ENABLED"`
}

func findToolchain(ctx context.Context, r Request) (*toolchain, error) {
	t := &toolchain{program: r.Go, dir: r.Dir}
	out, err := t.run(ctx, "env", "-json", "GOROOT", "GOMOD", "GOWORK", "GOMODCACHE", "GOVERSION",
		"GOFLAGS", "GOOS", "GOARCH", "GOTMPDIR", "CGO_ENABLED")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, t); err != nil {
		return nil, fmt.Errorf("cannot read the output of go env: %w", err)
	}
	if v, _, _ := strings.Cut(t.GOVERSION, " "); version.IsValid(v) && version.Compare(v, oldestGo) < 0 {
		return nil, fmt.Errorf("tracing needs %s or later, and this is %s; upgrade Go, or use --mode static",
			oldestGo, v)
	}
	if t.GOTMPDIR != "" { // it may come from go env -w, and bddup's own must give way to it
		t.env = []string{"GOTMPDIR=" + t.GOTMPDIR}
	}
	if t.GOWORK == "off" {
		t.GOWORK = ""
	}
	if t.GOMOD == os.DevNull {
		t.GOMOD = ""
	}
	if t.GOMOD == "" && t.GOWORK == "" {
		return nil, fmt.Errorf("%s is in no Go module; run bddup where go.mod is, or use --mode static", r.Dir)
	}
	if !r.Programs && t.isLeftOut() { // a team's command may go on to other modules
		t.GOWORK, t.env = "", append(t.env, "GOWORK=off")
	}
	if tree.Within(t.GOROOT, t.GOMODCACHE) {
		return t, t.leaveModuleCache()
	}
	return t, nil
}

// isLeftOut reports whether the module lies below a workspace that does not use it.
func (t *toolchain) isLeftOut() bool {
	content, err := os.ReadFile(t.GOWORK)
	if err != nil || t.GOMOD == "" {
		return false
	}
	work, err := modfile.ParseWork(t.GOWORK, content, nil)
	own, missing := os.Stat(t.GOMOD)
	return err == nil && missing == nil && !slices.ContainsFunc(work.Use, func(use *modfile.Use) bool {
		dir := use.Path
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(t.GOWORK), dir)
		}
		used, err := os.Stat(filepath.Join(dir, "go.mod"))
		return err == nil && os.SameFile(own, used)
	})
}

// leaveModuleCache switches to a copy of a downloaded toolchain. The probe
// joins the standard library, and an overlay may not touch the module cache.
func (t *toolchain) leaveModuleCache() error {
	root, err := cache.Entry("toolchain", cache.Key(t.GOROOT), func(draft, _ string) error {
		return tree.Copy(t.GOROOT, draft, func(string) bool { return false })
	})
	t.GOROOT, t.program = root, filepath.Join(root, "bin", "go")
	t.env = append(t.env, "GOROOT="+root, "GOTOOLCHAIN=local")
	return err
}

func (t *toolchain) run(ctx context.Context, args ...string) ([]byte, error) {
	// Ctrl-C reaches the compilers as it is, and outside the terminal's process
	// group, fetching a private module could not ask for a passphrase.
	command := exec.CommandContext
	if _, limited := ctx.Deadline(); limited {
		command = process.Command
	}
	cmd := command(ctx, t.program, args...)
	cmd.Dir = t.dir
	// A go command that is stopped leaves its work folder behind.
	work, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer work.Remove()
	if cmd.Env = append(cmd.Environ(), t.env...); t.GOTMPDIR == "" && args[0] != "env" {
		cmd.Env = append(cmd.Env, "GOTMPDIR="+work.Path)
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cause := context.Cause(ctx); errors.Is(cause, context.Canceled) {
		return nil, errors.New("the run was interrupted before any scenario ran")
	} else if cause != nil {
		return nil, fmt.Errorf("%w before any scenario ran", cause)
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		cause := bytes.TrimSpace(Progress.ReplaceAll(stderr.Bytes(), nil))
		return nil, fmt.Errorf("go %s failed in %s: %w\n%s", args[0], t.dir, err, cause)
	}
	return out, nil
}

// list runs go list and decodes what it prints.
func list[T any](ctx context.Context, t *toolchain, args ...string) ([]*T, error) {
	out, err := t.run(ctx, append([]string{"list"}, args...)...)
	if err != nil {
		return nil, err
	}
	var items []*T
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		item := new(T)
		if err := decoder.Decode(item); errors.Is(err, io.EOF) {
			return items, nil
		} else if err != nil {
			return nil, fmt.Errorf("cannot read the output of go list: %w", err)
		}
		items = append(items, item)
	}
}
