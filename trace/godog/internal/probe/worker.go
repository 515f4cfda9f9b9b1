package probe

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"sync/atomic"
	"time"
)

var jobsFile = os.Getenv("BDDUP_JOBS")

// switches are those of package toggle, in a build with mutants.
var switches interface {
	Set(mutant string, limit int64, noting bool)
	Take() (hits int64, entered []int, aborted bool)
}

// testFailed is set, in such a build, if any test has failed since the scenario began.
var testFailed atomic.Bool

// endMutated completes the last line of a scenario, and reports whether it has failed outside its steps.
func endMutated(line fields) (failed bool) {
	line["hits"], line["entered"], failed = switches.Take()
	return failed || testFailed.Load()
}

// job is a line of the file of jobs.
type job struct {
	Job         int
	Mutant      string
	Scenarios   []place
	Limits      []int64
	Reach, Stop bool
}

// worker runs the scenarios of a plan again and again, as jobs ask for them.
type worker struct {
	picks map[place]Pick
	jobs  *bufio.Reader
	// job has what is left of the one under way.
	job job
}

// offer makes the suite a worker for a scenario of the plan, if one is asked for.
func (s *Suite) offer(p place, pick Pick) {
	if jobsFile == "" || switches == nil || parentID != "" {
		return
	}
	if s.worker == nil {
		s.worker = &worker{picks: map[place]Pick{}}
	}
	s.worker.picks[p] = pick
}

// Serves reports whether the suite is to run what Next returns, in place of its plan.
func (s *Suite) Serves() bool { return s.worker != nil }

// Next waits for a scenario to run, and switches its mutant on. It returns false if the suite is to end.
func (s *Suite) Next() (Pick, bool) {
	w := s.worker
	if w.jobs == nil {
		file, _ := os.Open(jobsFile) // without it, the first read fails
		w.jobs = bufio.NewReader(file)
		_, entered, _ := switches.Take()
		send(fields{"ev": "ready", "entered": entered})
	}
	for len(w.job.Scenarios) == 0 {
		if w.job.Job > 0 {
			send(fields{"ev": "done", "job": w.job.Job})
		}
		if w.job = w.read(); w.job.Stop {
			switches.Set("", 0, false)
			return Pick{}, false
		}
	}
	switches.Set(w.job.Mutant, w.job.Limits[0], w.job.Reach)
	pick := w.picks[w.job.Scenarios[0]]
	w.job.Scenarios, w.job.Limits = w.job.Scenarios[1:], w.job.Limits[1:]
	return pick, true
}

// read waits for a job. It gives one that stops if the file is damaged.
func (w *worker) read() (j job) {
	var line []byte
	for began := time.Now(); ; {
		part, err := w.jobs.ReadBytes('\n')
		if line = append(line, part...); !errors.Is(err, io.EOF) {
			j.Stop = err != nil || json.Unmarshal(line, &j) != nil || j.Stop
			return j
		}
		time.Sleep(min(max(time.Since(began)/4, 100*time.Microsecond), 10*time.Millisecond))
	}
}

func send(line fields) {
	mu.Lock()
	defer mu.Unlock()
	emit(line)
	flush()
}

// Clone replaces what a pointer points to with a deep copy of its exported parts.
func Clone(pointer any) { unshare(reflect.ValueOf(pointer).Elem()) }

func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet():
	case kind == reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			unshare(v.Field(i))
		}
	case kind == reflect.Slice && v.Len() > 0:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := 0; i < v.Len(); i++ {
			unshare(v.Index(i))
		}
	case (kind == reflect.Pointer || kind == reflect.Interface) && !v.IsNil():
		own := reflect.New(v.Elem().Type())
		own.Elem().Set(v.Elem())
		if unshare(own.Elem()); kind == reflect.Interface {
			own = own.Elem()
		}
		v.Set(own)
	}
}
