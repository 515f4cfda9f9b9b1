package record

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/trace"
)

// This file reads the event stream that docs/architecture.md describes.

const streamVersion = 1

// line is any line of the stream.
type line struct {
	Ev string
	// start
	Version   int
	ID        json.RawMessage
	Parent    string
	PID, PPID int
	Dir       string
	// warning, problem
	Text string
	// replay
	Command, Env []string
	// suite
	Scenarios []*announced
	Blind     []string
	// function, block, begin, step
	Function *trace.Function
	Block    *block
	Scenario *announced
	Step     *rawStep
	// end, calls, exit
	Status      trace.Status
	Context     string
	Time        int64
	Nanoseconds time.Duration
	Stray       *place
	Calls       string
	Cut         bool
	Blocks      []int
}

// place is how a probe identifies a scenario.
type place struct {
	Suite string `json:"suite"`
	Dir   string `json:"dir"`
	URI   string `json:"uri"`
	Line  int    `json:"line"`
}

type announced struct {
	place
	Name, Language, Content string
	Tags                    []string
}

// block is a stretch of production code, and the places that it touches.
type block struct {
	At                                                             string
	Reads, Writes, Adds, Tallies, KeyedReads, KeyedWrites, Creates []string
	Opaque, MayWrite                                               bool
}

type rawStep struct {
	Role                                                      trace.Role
	Line                                                      int
	Keyword, Text, Argument, Definition, Untraced, Incomplete string
	Time                                                      int64
	Calls                                                     string
	Events                                                    []*rawEvent
}

type rawEvent struct {
	Kind                      trace.Kind
	Name, Input, Effect, Text string
	From                      []string
	Within                    *int
	Outputs                   map[string]string
	Blocks                    []int
	Touches                   []touch
	Coarse, Strayed           bool
	Time, End                 int64
}

type touch struct {
	Place, Instance string
	Write           bool
}

// execution is a scenario as far as the stream has told of it.
type execution struct {
	*announced
	status   trace.Status
	context  string
	end      int64
	duration time.Duration
	stray    *place
	steps    []*rawStep
}

// process is what one traced process has sent.
type process struct {
	id, parent, dir string
	pid, ppid       int
	start, exit     int64
	replay, env     []string
	suites          int
	blind, warnings []string
	problem         string
	functions       map[int]*trace.Function
	blocks          map[int]*block
	announced       map[place]*announced
	executions      []*execution
	waiting         map[place]*execution
	current         *execution
	done            int
	// batches and exitBlocks are what it did as a scenario's subprocess, and cut
	// is the time from which it told no more of its calls.
	batches    []batch
	exitBlocks []int
	cut        int64

	file    *os.File
	reader  *bufio.Reader
	partial []byte
	lines   int
}

// streams follows the files that the probes of one pass write.
type streams struct {
	dir       string
	processes []*process
	seen      map[string]bool
	err       error
}

func newStreams(dir string) *streams { return &streams{dir: dir, seen: map[string]bool{}} }

// poll reads the lines that are complete by now.
func (s *streams) poll() {
	entries, _ := os.ReadDir(s.dir) // a folder that is gone has no new files
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), ".ndjson") || s.seen[e.Name()] {
			continue
		}
		f, err := os.Open(filepath.Join(s.dir, e.Name()))
		if s.seen[e.Name()], s.err = true, cmp.Or(s.err, err); err == nil {
			s.processes = append(s.processes, &process{
				file: f, reader: bufio.NewReaderSize(f, 1<<16), functions: map[int]*trace.Function{}, blocks: map[int]*block{},
				announced: map[place]*announced{}, waiting: map[place]*execution{},
			})
			s.err = cmp.Or(s.err, s.processes[len(s.processes)-1].read())
		}
	}
	for _, p := range s.processes {
		s.err = cmp.Or(s.err, p.read())
	}
}

func (s *streams) count() (done, total int) {
	for _, p := range s.processes {
		done, total = done+p.done, total+len(p.executions)
	}
	return done, total
}

// kill ends the processes that are in the middle of a scenario.
func (s *streams) kill() {
	s.poll()
	for _, p := range s.processes {
		if running, err := os.FindProcess(p.pid); err == nil && p.current != nil && p.pid > 1 {
			_ = running.Kill() // it may have ended by itself
		}
	}
}

// take returns the processes so far, in an order that does not depend on timing.
func (s *streams) take() []*process {
	s.close()
	processes := s.processes
	s.processes = nil
	slices.SortStableFunc(processes, func(a, b *process) int { return cmp.Or(cmp.Compare(a.dir, b.dir), cmp.Compare(a.start, b.start)) })
	return processes
}

func (s *streams) close() {
	for _, p := range s.processes {
		p.close()
	}
}

func (p *process) close() {
	if p.file != nil {
		_ = p.file.Close() // it was only read
		p.file, p.reader = nil, nil
	}
}

// read takes the new lines of a stream. A last line without its end is one
// that the process is writing, or died in.
func (p *process) read() error {
	for p.reader != nil {
		text, err := p.reader.ReadBytes('\n')
		if p.partial = append(p.partial, text...); errors.Is(err, io.EOF) {
			return nil
		}
		l := new(line)
		if p.lines++; err == nil {
			err = json.Unmarshal(p.partial, l)
		}
		if p.partial = p.partial[:0]; err == nil {
			err = p.apply(l)
		}
		if err != nil {
			return fmt.Errorf("line %d of the probe's event stream is damaged: %w; check that the temporary folder has room", p.lines, err)
		}
	}
	return nil
}

func (p *process) apply(l *line) error {
	var id int
	switch {
	case l.Ev == "start":
		if l.Version != streamVersion {
			return fmt.Errorf("it has version %d, not %d", l.Version, streamVersion)
		}
		p.parent, p.pid, p.ppid, p.dir, p.start = l.Parent, l.PID, l.PPID, l.Dir, l.Time
		return json.Unmarshal(l.ID, &p.id)
	case l.Ev == "warning":
		p.warnings = append(p.warnings, l.Text)
	case l.Ev == "problem":
		p.problem = l.Text
	case l.Ev == "replay":
		p.replay, p.env = l.Command, l.Env
	case l.Ev == "suite" && !slices.Contains(l.Scenarios, nil):
		p.suites, p.blind = p.suites+1, l.Blind
		for _, a := range l.Scenarios {
			p.announce(a)
		}
	case l.Ev == "function" && l.Function != nil && json.Unmarshal(l.ID, &id) == nil:
		p.functions[id] = l.Function
	case l.Ev == "block" && l.Block != nil && json.Unmarshal(l.ID, &id) == nil:
		p.blocks[id] = l.Block
	case l.Ev == "begin" && l.Scenario != nil:
		if p.current = p.waiting[l.Scenario.place]; p.current == nil {
			p.current = p.announce(l.Scenario)
		}
		delete(p.waiting, l.Scenario.place)
		p.current.status = trace.Interrupted
	case l.Ev == "step" && l.Step != nil && p.current != nil && !slices.Contains(l.Step.Events, nil):
		p.current.steps = append(p.current.steps, l.Step)
	case l.Ev == "end" && p.current != nil:
		e := p.current
		e.status, e.context, e.end, e.duration, e.stray = l.Status, l.Context, l.Time, l.Nanoseconds, l.Stray
		p.current, p.done = nil, p.done+1
	case l.Ev == "calls":
		if p.batches = append(p.batches, batch{l.Time, l.Calls, p}); l.Cut {
			p.cut = l.Time
		}
	case l.Ev == "exit":
		p.exit, p.exitBlocks = l.Time, l.Blocks
		p.close()
	default:
		return fmt.Errorf("%q is out of place or incomplete", l.Ev)
	}
	return nil
}

func (p *process) announce(a *announced) *execution {
	e := &execution{announced: a, status: trace.NotRun}
	p.announced[a.place], p.waiting[a.place], p.executions = a, e, append(p.executions, e)
	return e
}
