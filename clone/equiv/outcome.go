package equiv

import (
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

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

// fingerprint digests the outputs of an execution.
type fingerprint uint64

const noEvidence fingerprint = 0

var seed = maphash.MakeSeed()

func digestOf(o subject.Outcome, order []int) fingerprint {
	if o.Status != subject.Finished {
		return noEvidence
	}
	return fingerprint(maphash.String(seed, fmt.Sprintf("%q", o.Outputs(order))) | 1)
}

// percent rounds down, so that 100 means all.
func percent(part, whole int) float64 {
	return math.Floor(1000*float64(part)/float64(max(1, whole))) / 10
}
