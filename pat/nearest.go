package pat

import (
	"fmt"
	"slices"
	"strconv"
)

// Likeness is how a scenario compares with one of its nearest.
type Likeness struct {
	Neighbour
	Reason      string
	Differences []string
}

// Nearest returns the scenario at a file and line, and up to n others from the nearest. It tries them all.
func (r *Result) Nearest(at Place, n int) (found Place, nearest []Likeness, err error) {
	g := r.ranking
	i, ok := slices.BinarySearchFunc(g.candidates, at, func(c *candidate, p Place) int { return c.compare(p) })
	if skipped := slices.IndexFunc(r.Skipped, func(n Note) bool { return n.compare(at) == 0 }); skipped >= 0 {
		return at, nil, fmt.Errorf("%s is not compared: %s", at, r.Skipped[skipped].Reason)
	} else if !ok {
		return at, nil, NoScenario(at, r.Places)
	}
	shown := map[int]bool{}
	for _, m := range g.All(i) {
		if len(nearest) < n && !shown[g.family[m.Other]] {
			c, other := g.candidates[i], g.candidates[m.Other]
			contrast := contrastOf(c.written, other.written)
			shown[g.family[m.Other]] = true
			nearest = append(nearest, Likeness{
				Neighbour{other.Place, m.Score()}, likeness(g.Account(i, m.Other), contrast), contrast.differences(),
			})
		}
	}
	return g.candidates[i].Place, nearest, nil
}

// maxLines is how many lines an error suggests.
const maxLines = 30

// NoScenario is the error for a place that is none of those given.
func NoScenario(at Place, places []Place) error {
	var lines []string
	for _, p := range places {
		if p.File == at.File {
			lines = append(lines, strconv.Itoa(p.Line))
		}
	}
	if len(lines) == 0 {
		return fmt.Errorf("%s: the suite has no scenario of that file; check the path, and the suite's tags", at)
	}
	return fmt.Errorf("%s: no scenario of the suite starts there; give the line of a title or an Examples row: %s",
		at, list(abridge(lines, maxLines)))
}
