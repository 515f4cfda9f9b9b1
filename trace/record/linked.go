package record

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/trace"
)

// markLinked keeps the scenarios of a file from gating if the suite reaches it by
// several paths. Each seems to have a duplicate, and deleting that would delete itself.
func (s *session) markLinked() {
	listed := map[string]bool{}
	for id := range s.origins {
		listed[id.file] = true
	}
	first, linked := map[string]string{}, map[string]string{}
	for _, file := range slices.Sorted(maps.Keys(listed)) {
		real, err := filepath.EvalSymlinks(filepath.Join(s.Dir, file))
		if other, taken := first[real]; err == nil && taken {
			linked[file], linked[other] = other, file
			s.warn("a link makes " + file + " the same file as " + other +
				", so none of its scenarios gates; remove the link")
		} else if err == nil {
			first[real] = file
		}
	}
	for _, e := range s.set.Scenarios {
		gap := trace.Gap{Reason: trace.Linked, Detail: "a link makes its file the same as " + linked[e.File]}
		for i := 0; linked[e.File] != "" && i < len(e.Steps); i++ {
			e.Steps[i].Gap.Widen(gap)
		}
	}
}
