package equiv

import (
	"hash/maphash"
	"math"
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

func shortName(f *subject.Function) string { return f.Name[strings.LastIndex(f.Name, ".")+1:] }

// fingerprint digests the outputs of an execution.
type fingerprint uint64

const noEvidence fingerprint = 0

var seed = maphash.MakeSeed()

func digestOf(o subject.Outcome, order []int) fingerprint {
	if o.Status != subject.Finished {
		return noEvidence
	}
	return fingerprint(maphash.String(seed, strings.Join(o.Outputs(order), "\x00")) | 1)
}

// percent rounds down, so that 100 means all.
func percent(part, whole int) float64 {
	return math.Floor(1000*float64(part)/float64(max(1, whole))) / 10
}

func inputsOf(all []execution) []subject.Input {
	inputs := make([]subject.Input, len(all))
	for i, e := range all {
		inputs[i] = e.Input
	}
	return inputs
}
