// Package clang finds, runs and makes inputs for C functions.
//
// Types come from clang's debug information. Each file is compiled once, with the address and
// undefined-behaviour sanitizers and with probes that are spliced into its IR, and is called
// by a runner in the sandbox. Steps are counted, so an outcome does not depend on the machine's load.
// It cannot see input other than arguments and globals, nor errno.
package clang

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/process"
)

//go:embed runner/runner.c
var runnerSource []byte

const (
	install     = "run `apt install clang libclang-rt-dev z3` or `brew install llvm z3`"
	compileTime = 5 * time.Minute
)

type language struct {
	scratch  string
	limits   subject.Limits
	commands *commands
	// ctx ends at Close, and with it every process.
	ctx    context.Context
	cancel context.CancelFunc
	// runner waits for the runner to be built.
	runner func() (string, error)
	// files and probes number the units and libraries, and the probes of all units.
	files, probes atomic.Int64
	libraries     sync.Map // by the units in them, of func() (string, error)

	mu   sync.Mutex
	idle []*session
}

// Open starts the back end for C.
func Open(ctx context.Context, scratch string, limits subject.Limits) (subject.Language, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("bddup cannot run C functions on Windows: use WSL")
	}
	for _, program := range []string{"clang", "z3"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("%s is not installed: %s", program, install)
		}
	}
	scratch, err := filepath.Abs(scratch)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return nil, err
	}
	l := &language{scratch: scratch, limits: limits, commands: &commands{named: limits.CompileCommands}}
	l.ctx, l.cancel = context.WithCancel(ctx)
	l.runner = sync.OnceValues(l.buildRunner)
	go l.runner() //nolint:errcheck // Prepare gets the error
	return l, nil
}

func (l *language) buildRunner() (string, error) {
	path := filepath.Join(l.scratch, "runner")
	args := []string{"-x", "c", "-", "-o", path, "-w", "-O1", "-fno-builtin", "-fsanitize=address", "-rdynamic"}
	if runtime.GOOS == "linux" {
		// Older sanitizers collide with a position-independent program where addresses are widely randomised.
		args = append(args, "-no-pie", "-Wl,--no-as-needed", "-lm", "-ldl")
	}
	if _, err := l.clang(l.scratch, runnerSource, args...); err != nil {
		return "", fmt.Errorf("clang cannot build with its sanitizers: %s (%w)", install, err)
	}
	return path, nil
}

// refusal is what clang printed when it failed.
type refusal string

func (r refusal) Error() string {
	for line := range strings.Lines(string(r)) {
		if strings.Contains(line, "error") {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(string(r))
}

func (l *language) clang(dir string, stdin []byte, args ...string) ([]byte, error) {
	quiet := []string{"-fno-color-diagnostics", "-fno-caret-diagnostics", "-fno-crash-diagnostics"}
	return l.tool("clang", dir, stdin, append(quiet, args...)...)
}

// tool returns the output of the compiler or the linker. If it ran and failed, the error is a refusal.
func (l *language) tool(name, dir string, stdin []byte, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(l.ctx, compileTime)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := process.Command(ctx, name, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, bytes.NewReader(stdin), &stdout, &stderr
	cmd.Env = append(os.Environ(), "TMPDIR="+l.scratch)
	err := cmd.Run()
	switch _, ran := errors.AsType[*exec.ExitError](err); {
	case l.ctx.Err() != nil:
		return nil, l.ctx.Err()
	case ctx.Err() != nil:
		return nil, refusal(name + " took more than " + compileTime.String())
	case ran:
		return nil, refusal(stderr.String())
	}
	return stdout.Bytes(), err
}

func (l *language) Close() error {
	l.mu.Lock()
	idle := l.idle
	l.idle = nil
	l.mu.Unlock()
	for _, s := range idle {
		s.close()
	}
	l.cancel()
	_, _ = l.runner() // so that nothing writes to scratch afterwards
	return nil
}
