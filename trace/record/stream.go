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
	"github.com/bddup/bddup/trace/wire"
)

// execution is a scenario as far as the stream has told of it.
type execution struct {
	*wire.Scenario
	status   trace.Status
	context  string
	end      int64
	duration time.Duration
	stray    *wire.Place
	steps    []*wire.Step
	used     trace.Usage
	// position counts the scenarios that its process had begun by then, and events its own.
	position, events int
}

// process is what one traced process has sent.
type process struct {
	id, parent, dir    string
	pid                int
	start, exit        int64
	replay, env        []string
	suites             int
	unprobed, warnings []string
	problem            string
	surveys            []*wire.Line
	functions          map[int]*trace.Function
	blocks             map[int]wire.Block
	names              *branchNames
	announced          map[wire.Place]*wire.Scenario
	executions         []*execution
	waiting            map[wire.Place]*execution
	current            *execution
	done               int
	between            []trace.Usage
	outlines           map[string]trace.Outline
	// batches and exitBlocks are what it did as a scenario's subprocess, and cut
	// is the time from which it told no more of its calls.
	batches    []batch
	exitBlocks wire.IDs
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
				file: f, reader: bufio.NewReaderSize(f, 1<<16),
				functions: map[int]*trace.Function{}, blocks: map[int]wire.Block{},
				announced: map[wire.Place]*wire.Scenario{}, waiting: map[wire.Place]*execution{},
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
	slices.SortStableFunc(processes, func(a, b *process) int {
		return cmp.Or(cmp.Compare(a.dir, b.dir), cmp.Compare(a.start, b.start))
	})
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
		var l *wire.Line
		if p.lines++; err == nil {
			l, err = wire.Decode(p.partial)
		}
		if p.partial = p.partial[:0]; err == nil {
			err = p.apply(l)
		}
		if err != nil {
			return fmt.Errorf("line %d of the probe's event stream is damaged: %w; "+
				"check that the temporary folder has room", p.lines, err)
		}
	}
	return nil
}

// expects reports whether a kind of line may come next.
func (p *process) expects(ev string) bool {
	return (ev == "start") == (p.lines == 1) && (ev != "step" && ev != "end" || p.current != nil)
}

func (p *process) apply(l *wire.Line) (err error) {
	var id int
	if !p.expects(l.Ev) {
		return fmt.Errorf("%q is out of place", l.Ev)
	}
	switch l.Ev {
	case "start":
		p.parent, p.pid, p.dir, p.start = l.Parent, l.PID, l.Dir, l.Time
		return json.Unmarshal(l.ID, &p.id)
	case "warning":
		p.warnings = append(p.warnings, l.Text)
	case "problem":
		p.problem = l.Text
	case "definitions":
		p.surveys = append(p.surveys, l)
	case "replay":
		p.replay, p.env = l.Command, l.Env
	case "suite":
		p.suites, p.unprobed = p.suites+1, l.Blind
		for _, a := range l.Scenarios {
			p.announce(a)
		}
	case "function":
		err = json.Unmarshal(l.ID, &id)
		p.functions[id] = l.Function
	case "block":
		err = json.Unmarshal(l.ID, &id)
		p.blocks[id] = *l.Block
	case "begin":
		p.begin(l.Scenario)
	case "step":
		return p.current.addStep(l.Step)
	case "end":
		e := p.current
		e.status, e.context, e.end, e.duration, e.stray = l.Status, l.Context, l.Time, *l.Nanoseconds, l.Stray
		e.used, p.current, p.done = usageOf(l), nil, p.done+1
	case "between":
		p.between = append(p.between, usageOf(l))
	case "outlines":
		p.outlines = l.Outlines
	case "calls":
		if p.batches = append(p.batches, batch{l.Time, l.Calls, p}); l.Cut {
			p.cut = l.Time
		}
	case "exit":
		p.exit, p.exitBlocks = l.Time, l.Blocks
		p.close()
	}
	return err
}

func (p *process) announce(a *wire.Scenario) *execution {
	e := &execution{Scenario: a, status: trace.NotRun}
	p.announced[a.Place], p.waiting[a.Place], p.executions = a, e, append(p.executions, e)
	return e
}

func (p *process) begin(a *wire.Scenario) {
	if p.current = p.waiting[a.Place]; p.current == nil {
		p.current = p.announce(a)
	}
	delete(p.waiting, a.Place)
	p.current.status, p.current.position = trace.Interrupted, p.done+1
}

func (e *execution) addStep(step *wire.Step) error {
	for _, event := range step.Events {
		if slices.ContainsFunc(event.From, func(r trace.Ref) bool { return !r.Before(e.events) }) {
			return fmt.Errorf("event %d refers to a later event", e.events)
		}
		e.events++
	}
	e.steps = append(e.steps, step)
	return nil
}
