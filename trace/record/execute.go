package record

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"slices"
	"time"

	child "github.com/bddup/bddup/internal/sys/process"
	"github.com/bddup/bddup/trace/runner"
)

// pollEvery is how often the event streams are read while a command runs.
const pollEvery = 100 * time.Millisecond

// execute runs a command, calling tick now and then, and ends all that it
// started. To stop it early, it interrupts it, then kills the suite alone so
// that the build tool can clear up, then kills all.
func execute(ctx context.Context, c runner.Command, output io.Writer, killSuite, tick func()) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Dir, output, output
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.WaitDelay = 200 * time.Millisecond // a process that it left may hold the output open
	family, err := child.StartAlone(cmd)
	if err != nil {
		return err
	}
	defer family.Kill()
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	var grace, last <-chan time.Time
	for stop := ctx.Done(); ; {
		select {
		case err := <-done:
			if errors.Is(err, exec.ErrWaitDelay) {
				return nil
			}
			return err
		case <-ticker.C:
			tick()
		case <-stop:
			family.Interrupt()
			stop, grace = nil, time.After(2*time.Second)
		case <-grace:
			killSuite()
			last = time.After(2 * time.Second)
		case <-last:
			family.Kill()
		}
	}
}

// ignoreErrors keeps a full disk under bddup's own output from breaking the suite's pipe.
type ignoreErrors struct{ to io.Writer }

func (h ignoreErrors) Write(p []byte) (int, error) {
	_, _ = h.to.Write(p)
	return len(p), nil
}

// tail keeps the start and the end of a suite's output, which may run to gigabytes.
type tail struct {
	head, end []byte
	dropped   bool
}

const (
	headSize = 8 << 10
	endSize  = 48 << 10
)

func (t *tail) Write(p []byte) (int, error) {
	n := min(len(p), headSize-len(t.head))
	t.head, t.end = append(t.head, p[:n]...), append(t.end, p[n:]...)
	if len(t.end) > 2*endSize {
		t.end, t.dropped = t.end[:copy(t.end, t.end[len(t.end)-endSize:])], true
	}
	return len(p), nil
}

func (t *tail) bytes() []byte {
	if t.dropped {
		return slices.Concat(t.head, []byte("\n[… use --verbose to see all of the suite's output …]\n"), t.end)
	}
	return slices.Concat(t.head, t.end)
}
