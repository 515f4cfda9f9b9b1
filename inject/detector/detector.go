// Package detector runs a code clone detector from the command line, and reads
// what it reports. A tool that crashes, hangs or prints something else is never
// taken to have found nothing.
package detector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Fragment is a run of lines, from 1, in a file whose path is relative to the job's folder.
type Fragment struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// Where returns "file:start-end".
func (f Fragment) Where() string { return fmt.Sprintf("%s:%d-%d", f.File, f.Start, f.End) }

// Class is two or more fragments, each a clone of the others.
type Class []Fragment

// Job is what a tool is to search.
type Job struct {
	Dir string
	// Language is c, csharp, gherkin, go or java.
	Language string
	// Granularity is function, if empty, block or sequence.
	Granularity string
	// MinTokens and MinLines are the size of the smallest clone, for the tools that ask.
	MinTokens, MinLines int
	// Timeout is no limit if it is 0.
	Timeout time.Duration
}

// Status says how a run ended.
type Status string

// The statuses. Only Finished has classes.
const (
	Finished Status = "finished"
	Crashed  Status = "crashed"
	TimedOut Status = "timed out"
)

// Outcome is the result of one run.
type Outcome struct {
	Status Status
	// Detail says why it did not finish.
	Detail    string
	Classes   []Class
	Time      time.Duration
	PeakBytes int64
}

// maxReport bounds what is read of a tool's report.
const maxReport = 1 << 30

// Run starts the tool. It returns an error if the tool could not
// be started, or ctx ended; what the tool does wrong is in the outcome.
func (t *Tool) Run(ctx context.Context, job Job) (o Outcome, err error) {
	if err := t.Check(job.Language); err != nil {
		return o, err
	}
	if job.Dir, err = tree.Absolute(job.Dir); err != nil {
		return o, err
	}
	dir, err := scratch.New()
	if err != nil {
		return o, err
	}
	defer dir.Remove()
	limited, cancel := context.WithTimeout(ctx, cmp.Or(job.Timeout, 1<<62))
	defer cancel()
	args, report := t.command(job, dir.Path)
	var stderr tail
	cmd := launch(limited, args[0], args[1:]...)
	stdout := &spool{stop: cancel}
	if cmd.Stderr = &stderr; report == filepath.Join(dir.Path, stdoutName) {
		if stdout.file, err = os.Create(report); err != nil {
			return o, scratch.NoRoom(err)
		}
		cmd.Stdout = stdout
	}
	start := time.Now()
	peak, failure := runWeighed(cmd)
	o.Time, o.PeakBytes = time.Since(start), peak
	// What a tool does on a full disk says nothing about the tool.
	if full := cmp.Or(stdout.close(), dir.Room()); ctx.Err() != nil {
		return o, ctx.Err()
	} else if full != nil {
		return o, scratch.NoRoom(full)
	}
	if cmd.Process == nil && limited.Err() == nil {
		return o, t.cannotStart(failure.Error())
	}
	switch {
	case stdout.size > maxReport:
		o.Status, o.Detail = Crashed, fmt.Sprintf("its report cannot be read: it is over %d MiB", maxReport>>20)
	case limited.Err() != nil:
		o.Status, o.Detail = TimedOut, fmt.Sprintf("it was stopped after %v", job.Timeout)
	case failure != nil && !errors.Is(failure, exec.ErrWaitDelay):
		o.Status, o.Detail = Crashed, strings.TrimSuffix(failure.Error()+": "+strings.TrimSpace(string(stderr)), ": ")
	default:
		o.Status = Finished
		if o.Classes, err = t.read(report, job.Dir); err != nil {
			o.Status, o.Detail = Crashed, "its report cannot be read: "+err.Error()
		}
	}
	return o, nil
}

func (t *Tool) read(report, dir string) ([]Class, error) {
	content, err := input.Read(report, maxReport)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("it wrote none")
	} else if err != nil {
		return nil, errors.New(input.Reason(err)) // the path is a temporary one
	}
	classes, err := t.parse(content)
	if err != nil {
		return nil, err
	}
	known := map[string]string{}
	for _, class := range classes {
		for i := range class {
			f := &class[i]
			if known[f.File] == "" {
				known[f.File] = within(dir, f.File)
			}
			if known[f.File] == "" || f.Start < 1 || f.End < f.Start {
				return nil, fmt.Errorf("%s, lines %d to %d, is no part of what it was given", f.File, f.Start, f.End)
			}
			f.File = known[f.File]
		}
	}
	return slices.DeleteFunc(classes, func(c Class) bool { return len(c) < 2 }), nil
}

// within returns a file's path from dir, or "" if no such file is there.
func within(dir, file string) string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	if _, missing := os.Stat(file); missing != nil || !tree.Within(file, dir) {
		return ""
	}
	return tree.Relative(dir, file)
}

// tail keeps the last of what is written to it.
type tail []byte

func (e *tail) Write(p []byte) (int, error) {
	const size = 1000
	*e = append(*e, p[max(0, len(p)-size):]...)
	*e = (*e)[max(0, len(*e)-size):]
	return len(p), nil
}
