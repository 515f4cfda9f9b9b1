package java

import (
	"fmt"

	"github.com/bddup/bddup/clone/equiv/subject"
)

const (
	leastInputs = 5
	// leastCoverage leaves room for the branches of helpers that no call from the method can take.
	leastCoverage = 0.6
)

func (*language) Lacks(e subject.Evidence) string {
	coverage := min(e.Coverage[0], e.Coverage[1])
	exhausted := e.Proved && len(e.OneSided) == 0
	switch {
	case e.OneSided[subject.Exited] > 0:
		return "on some inputs one of them exits and the other does not"
	case e.OneSided[subject.TimedOut]+e.OneSided[subject.Crashed] > 0:
		return "on some inputs only one of them finished, and the other may never end"
	case e.OneSided[subject.OverLimit] > 0 && coverage < 1:
		return "on some inputs only one of them finished, and the other may never end in a branch that no finished input took"
	case e.Compared < leastInputs && !exhausted:
		return fmt.Sprintf("both finished on only %d inputs, and %d are needed", e.Compared, leastInputs)
	case coverage < leastCoverage && !exhausted:
		return fmt.Sprintf("the inputs took only %.0f%% of one's branches, and %.0f%% are needed", 100*coverage, 100*leastCoverage)
	}
	return ""
}
