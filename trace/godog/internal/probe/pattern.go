package probe

import (
	"regexp"
	"sync"
)

// maxPatterns bounds the table for a suite that makes up new patterns as it goes.
const maxPatterns = 20_000

var (
	patternsMu sync.Mutex
	patterns   = map[string]*regexp.Regexp{}
)

// Pattern is regexp.MustCompile for step definitions. godog compiles all of them
// again for each scenario, which often takes longer than the scenario and its probes.
func Pattern(text string) *regexp.Regexp {
	patternsMu.Lock()
	defer patternsMu.Unlock()
	re := patterns[text]
	if re == nil {
		if re = regexp.MustCompile(text); len(patterns) < maxPatterns {
			patterns[text] = re
		}
	}
	own := *re // a formatter may call Longest on it
	return &own
}
