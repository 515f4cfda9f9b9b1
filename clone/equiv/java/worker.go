package java

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/sandbox"
)

const (
	// stuckStatus is the exit status that Watchdog.java gives.
	stuckStatus = 124
	// maxWorkers bounds the memory, at about 600 MB each.
	maxWorkers = 8
	// requestsPerWorker are served before another JVM is worth its start.
	requestsPerWorker = 40
	// requestTime is a last resort, for a compiler that hangs.
	requestTime = 10 * time.Minute
)

// request is one line to Worker.java.
type request struct {
	Verb     string          `json:"verb"`
	Texts    []string        `json:"texts,omitempty"`
	Given    int             `json:"given"`
	Mode     subject.Mode    `json:"mode"`
	Unit     json.RawMessage `json:"unit,omitempty"`
	Programs []program       `json:"programs,omitempty"`
	Order    []int           `json:"order,omitempty"`
	Inputs   []subject.Input `json:"inputs,omitempty"`
}

// arguments are those of Worker.java.
func arguments(l subject.Limits) []string {
	return []string{fmt.Sprint(l.Seed), strconv.Itoa(l.Tests), strconv.Itoa(l.Elements), strconv.FormatBool(l.PaperFilters), fmt.Sprint(l.Timeout.Milliseconds())}
}

// death is the end of a JVM in the middle of a request.
type death struct {
	stuck bool
	cause string
}

func (d *death) Error() string {
	if d.stuck {
		return "an execution was over the time limit"
	}
	return "the JVM ended: " + d.cause
}

type worker struct {
	cmd    *exec.Cmd
	kill   context.CancelFunc
	stdin  io.WriteCloser
	out    *json.Decoder
	stderr head
}

// head keeps the start of what is written to it.
type head struct{ kept bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	h.kept.Write(p[:min(len(p), 2000-h.kept.Len())])
	return len(p), nil
}

// pool lends JVMs, each for one request at a time.
type pool struct {
	ctx     context.Context
	cancel  context.CancelFunc
	scratch string
	command []string
	most    int
	// idle holds a nil for each JVM that may be started.
	idle chan *worker

	mu              sync.Mutex
	requests, seats int
}

func newPool(ctx context.Context, scratch string, command []string) *pool {
	p := &pool{scratch: scratch, command: command, most: min(runtime.GOMAXPROCS(0), maxWorkers)}
	p.ctx, p.cancel = context.WithCancel(ctx)
	p.idle = make(chan *worker, p.most)
	return p
}

func (p *pool) take(ctx context.Context) (*worker, error) {
	p.mu.Lock()
	if p.requests++; len(p.idle) == 0 && p.seats < p.most && p.requests > p.seats*requestsPerWorker {
		p.seats++
		p.idle <- nil
	}
	p.mu.Unlock()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case w := <-p.idle:
		if w != nil {
			return w, nil
		}
	}
	w, err := p.start()
	if err != nil {
		p.idle <- nil
	}
	return w, err
}

func (p *pool) start() (*worker, error) {
	ctx, kill := context.WithCancel(p.ctx)
	w := &worker{cmd: sandbox.Command(ctx, p.scratch, p.command...), kill: kill}
	w.cmd.Stderr = &w.stderr
	in, err := w.cmd.StdinPipe()
	var out io.Reader
	if err == nil {
		out, err = w.cmd.StdoutPipe()
	}
	if err == nil {
		err = w.cmd.Start()
	}
	if err != nil {
		kill()
		return nil, fmt.Errorf("cannot start a JVM: %w", err)
	}
	w.stdin, w.out = in, json.NewDecoder(out)
	var ready string
	if w.out.Decode(&ready) != nil { // no code under study has run, so it is not to blame
		return nil, fmt.Errorf("cannot start %s: %s", p.command[0], w.bury().cause)
	}
	return w, nil
}

// bury waits for a JVM that no longer answers, and says how it ended.
func (w *worker) bury() *death {
	defer w.kill()
	defer time.AfterFunc(5*time.Second, w.kill).Stop()
	err := w.cmd.Wait()
	cause, _, _ := strings.Cut(strings.TrimSpace(w.stderr.kept.String()), "\n")
	if cause == "" {
		cause = fmt.Sprint(err)
	}
	return &death{w.cmd.ProcessState.ExitCode() == stuckStatus, cause}
}

// ask returns the items of an answer, and how a search ended. With a
// *death or a *subject.Unrunnable, it returns the items that came before.
func ask[T any](ctx context.Context, p *pool, r request) (items []T, end subject.Search, err error) {
	w, err := p.take(ctx)
	if err != nil {
		return nil, end, err
	}
	limited, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	spare := context.AfterFunc(limited, w.kill)
	for err = json.NewEncoder(w.stdin).Encode(r); err == nil; {
		var line struct {
			Item T
			Done bool
			subject.Search
			Refusal *subject.Unrunnable
		}
		if err = w.out.Decode(&line); err == nil && !line.Done {
			items = append(items, line.Item)
		} else if err == nil && spare() {
			if p.idle <- w; line.Refusal != nil {
				return items, end, line.Refusal
			}
			return items, line.Search, nil
		}
	}
	died := w.bury()
	if p.idle <- nil; ctx.Err() != nil {
		return nil, end, ctx.Err()
	}
	return items, end, died
}

// Close ends the JVMs.
func (p *pool) Close() error {
	defer p.cancel()
	for {
		select {
		case w := <-p.idle:
			if w != nil {
				_, _ = w.stdin.Close(), w.bury() // it ends with its input, or is killed
			}
		default:
			return nil
		}
	}
}
