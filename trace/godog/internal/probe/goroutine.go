package probe

import (
	"context"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"
)

// A goroutine inherits its creator's profiler labels, which tells the probe
// in which scenario a goroutine was started.
//
//go:linkname profileLabels runtime/pprof.runtime_getProfLabel
func profileLabels() unsafe.Pointer

//go:linkname setProfileLabels runtime/pprof.runtime_setProfLabel
func setProfileLabels(unsafe.Pointer)

// Goroutine is the probe's state for one goroutine.
type Goroutine struct {
	id    uint64
	depth int
	// calls counts its public calls if they are not listed, and added those that a segment has got.
	calls, added int
	// hits counts the branches first taken on this goroutine.
	hits int
	// foreign marks the goroutine of a test that runs beside the suite.
	foreign bool
	// unfollowedDepth counts glue functions under way that are not followed.
	unfollowedDepth int
	frame           *Frame
	// runsSteps marks the scenario's own goroutine.
	runsSteps atomic.Bool
	// serves says whether it answers an HTTP request, once that was asked.
	serves *bool
}

// isBeside reports whether the calling goroutine works beside the scenario's, and not in its stead.
func (g *Goroutine) isBeside() bool {
	if g.runsSteps.Load() {
		return false
	}
	if g.serves == nil {
		serves := calledBy("http.(*conn).serve")
		g.serves = &serves
	}
	return !*g.serves
}

var (
	goroutines    = map[uint64]*Goroutine{}
	lastGoroutine = &Goroutine{}
	// births maps a label to the scenario that set it.
	births = map[unsafe.Pointer]*scenario{}
)

// self returns the state of the calling goroutine. The caller holds mu.
func self() *Goroutine {
	id := goroutineID()
	if lastGoroutine.id == id {
		return lastGoroutine
	}
	g := goroutines[id]
	if g == nil {
		g = &Goroutine{id: id, foreign: current != nil && births[profileLabels()] == nil && calledBy("testing.tRunner")}
		goroutines[id] = g
	}
	lastGoroutine = g
	return g
}

// forgetGoroutines keeps the table from growing with the length of the run.
func forgetGoroutines() {
	for id := range goroutines {
		counterOf(id).Store(nil)
	}
	goroutines, lastGoroutine = map[uint64]*Goroutine{}, &Goroutine{}
}

// calledBy reports whether a function with the given ending is on the stack.
func calledBy(suffix string) bool {
	return slices.ContainsFunc(callers(), func(name string) bool { return strings.HasSuffix(name, suffix) })
}

func callers() []string {
	var names []string
	pcs := make([]uintptr, 256)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		names = append(names, frame.Function)
	}
	return names
}

// label marks the calling goroutine, and all that it starts, as belonging to s.
func label(s *scenario) {
	s.outerLabels = profileLabels()
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("bddup", "scenario")))
	s.labels = profileLabels()
	births[s.labels] = s
}

// charged reports whether what g does now belongs to the current scenario.
// A goroutine left over from an earlier scenario counts only while glue waits
// for a reply, as it does when scenarios share a server.
func charged(g *Goroutine) bool {
	labels := profileLabels()
	if labels == current.labels {
		return true
	}
	if origin := births[labels]; origin != nil && !current.awaitsReply {
		current.strayFrom = origin.place
		return false
	}
	return !g.foreign
}
