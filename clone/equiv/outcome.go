package equiv

import (
	"encoding/json"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// reordered returns an input for a function whose parameter i takes argument order[i].
// A nil order changes nothing.
func reordered(in subject.Input, order []int) subject.Input {
	if order == nil {
		return in
	}
	args := make([]json.RawMessage, len(order))
	for i, argument := range order {
		args[i] = in.Args[argument]
	}
	return subject.Input{Args: args, Globals: in.Globals}
}

func inverse(order []int) []int {
	back := make([]int, len(order))
	for i, argument := range order {
		back[argument] = i
	}
	return back
}

// spell writes an input as the arguments of a call.
func spell(in subject.Input) string {
	var args []string
	for _, arg := range in.Args {
		args = append(args, string(arg))
	}
	text := "(" + strings.Join(args, ", ") + ")"
	for _, name := range slices.Sorted(maps.Keys(in.Globals)) {
		text += fmt.Sprintf(" with %s = %s", name, in.Globals[name])
	}
	return text
}

// outputs lists all that a finished execution did, with arguments counted in the input's order.
func outputs(o subject.Outcome, order []int) (all []string) {
	for _, part := range [][2]string{{"returns", o.Result}, {"throws", o.Thrown}} {
		if part[1] != "" {
			all = append(all, part[0]+" "+part[1])
		}
	}
	if o.Printed != "" {
		all = append(all, fmt.Sprintf("prints %q", o.Printed))
	}
	var changes []string
	for i, value := range o.Args {
		if order != nil {
			i = order[i]
		}
		if value != "" {
			changes = append(changes, fmt.Sprintf("leaves argument %d as %s", i+1, value))
		}
	}
	for name, value := range o.Globals {
		changes = append(changes, fmt.Sprintf("sets %s to %s", name, value))
	}
	slices.Sort(changes)
	return append(all, changes...)
}

// fingerprint digests the outputs of an execution.
type fingerprint uint64

const noEvidence fingerprint = 0

var seed = maphash.MakeSeed()

func printOf(o subject.Outcome, order []int) fingerprint {
	if o.Status != subject.Finished {
		return noEvidence
	}
	return fingerprint(maphash.String(seed, fmt.Sprintf("%q", outputs(o, order))) | 1)
}

// differ reports whether both executions are evidence, and did not do the same.
func differ(a, b subject.Outcome, order []int) bool {
	return a.Status == subject.Finished && b.Status == subject.Finished && !slices.Equal(outputs(a, nil), outputs(b, order))
}

// percent rounds down, so that 100 means all.
func percent(part, whole int) float64 {
	return math.Floor(1000*float64(part)/float64(max(1, whole))) / 10
}
