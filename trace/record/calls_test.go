package record

import (
	"fmt"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/wire"
)

// A server that outlives its limit tells later scenarios nothing, so they must not look whole.
func TestCutSubprocessMarksAllThatFollows(t *testing.T) {
	server := &process{functions: map[int]*trace.Function{1: {Name: "Serve"}}, cut: 25, exit: 45}
	server.batches = []batch{{15, "1:0 1:1 ", server}, {25, "1:0 ", server}}
	var got []string
	for start := int64(10); start <= 50; start += 10 {
		e, steps := &execution{steps: []*wire.Step{{Time: start}}, end: start + 10}, make([]trace.Step, 1)
		e.addCalls(steps, &process{}, []*process{server}, true)
		got = append(got, fmt.Sprint(len(steps[0].Calls), steps[0].Gap.LacksCalls()))
	}
	if want := "[2 false 1 true 0 true 0 true 0 false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
