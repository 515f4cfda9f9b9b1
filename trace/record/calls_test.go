package record

import (
	"fmt"
	"strings"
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

func TestCountedCallsCutTheStepsThatListedOnesDo(t *testing.T) {
	proc := &process{functions: map[int]*trace.Function{1: {Name: "Turn"}}}
	for _, lists := range []bool{true, false} {
		e, steps := &execution{}, make([]trace.Step, 3)
		for _, n := range []int{keptCalls, maxCalls - keptCalls, 0} {
			step := &wire.Step{Count: n}
			if lists {
				step = &wire.Step{Calls: strings.Repeat("1:0 ", n)}
			}
			e.steps = append(e.steps, step)
		}
		e.addCalls(steps, proc, nil, lists)
		got := fmt.Sprint(len(steps[0].Calls) > 0, steps[0].Gap.LacksCalls(), steps[1].Gap.LacksCalls(), steps[2].Gap.LacksCalls())
		if want := fmt.Sprint(lists, false, true, false); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
