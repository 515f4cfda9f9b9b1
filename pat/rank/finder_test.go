package rank

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bddup/bddup/gherkin"
)

func TestAFinderRanksAsAnIndexWithTheQueryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	step := func() gherkin.Step {
		text := fmt.Sprintf("w%dx does w%dx with %d", random.IntN(40), random.IntN(200), random.IntN(50))
		return gherkin.Step{Phase: gherkin.When, Text: text}
	}
	var written []*gherkin.Scenario
	var suite []Scenario
	for i := range 500 {
		s := &gherkin.Scenario{Name: fmt.Sprint("Case ", i), Steps: []gherkin.Step{step(), step(), step(), step()}}
		written, suite = append(written, s), append(suite, Scenario{Written: s, Family: i})
	}
	finder := NewFinder(written)
	for i := range 20 {
		query := &gherkin.Scenario{Name: "Typed", Steps: append([]gherkin.Step{step()}, written[i].Steps[1:]...)}
		want := New(append(suite[:len(suite):len(suite)], Scenario{Written: query, Family: -1})).All(len(suite))[0]
		got := finder.Find(query, func(int) bool { return true })[0]
		if got.Other != i || want.Other != i || math.Abs(got.Score()-want.Score()) > 0.1 {
			t.Errorf("query %d: got %+v, want %+v", i, got.Match, want)
		}
		for _, other := range finder.Find(query, func(j int) bool { return j != i }) {
			if other.Other == i {
				t.Errorf("query %d finds what is not admitted", i)
			}
		}
	}
}
