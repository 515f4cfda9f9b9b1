package inorder

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/check/mutation"
)

func sites(lines ...int) (all []mutation.Site) {
	for _, line := range lines {
		all = append(all, mutation.Site{File: "a.feature", Line: line})
	}
	return all
}

// fake kills a mutant if its rule returns the line of a scenario. It answers a number of times.
type fake struct {
	rules   map[string]func(runs func(line int) bool) int
	answers int
}

func (f *fake) InOrder(ctx context.Context, ms []mutation.Mutant, without []mutation.Site) ([]mutation.Replay, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var replays []mutation.Replay
	for _, m := range ms {
		line := f.rules[m.ID](func(line int) bool { return !slices.Contains(without, sites(line)[0]) })
		replay := mutation.Replay{Outcome: mutation.Survived}
		if f.answers--; f.answers < 0 {
			replay.Outcome = mutation.Untried
		} else if line > 0 {
			replay = mutation.Replay{Outcome: mutation.Killed, Killer: sites(line)[0]}
		}
		replays = append(replays, replay)
	}
	return replays, nil
}

func when(holds bool, line int) int {
	if holds {
		return line
	}
	return 0
}

var rules = map[string]func(func(int) bool) int{
	"plain":   func(func(int) bool) int { return 1 },
	"alive":   func(func(int) bool) int { return 0 },
	"after 3": func(runs func(int) bool) int { return when(runs(3), 6) },
	"2 or 4":  func(runs func(int) bool) int { return when(runs(2) || runs(4), 6) },
	"only 7":  func(runs func(int) bool) int { return when(runs(7), 7) },
	// Scenario 3 clears what 1 leaves behind, and 5 leaves it again.
	"hidden by 3": func(runs func(int) bool) int { return when(!runs(3) || runs(5), 6) },
}

func check(t *testing.T, answers int, ids ...string) (r *Result, needed []mutation.Site) {
	t.Helper()
	var mutants []mutation.Mutant
	for _, id := range ids {
		mutants = append(mutants, mutation.Mutant{ID: id})
	}
	r, err := Check(t.Context(), &fake{rules, answers}, Question{
		All: sites(1, 2, 3, 4, 5, 6, 7, 8), Without: sites(2, 3, 4, 5, 7, 8), Mutants: mutants,
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range r.Needed {
		needed = append(needed, n.Site)
	}
	return r, needed
}

func TestOnlyWhatAKillNeedsComesBack(t *testing.T) {
	for ids, want := range map[string][]int{
		"plain,alive":         nil,
		"plain,after 3":       {3},
		"2 or 4":              {4},
		"only 7,after 3":      {7, 3},
		"hidden by 3":         nil,
		"hidden by 3,after 3": {3, 5},
	} {
		list := strings.Split(ids, ",")
		if r, got := check(t, 1000, list...); !slices.Equal(got, sites(want...)) || r.Tried != len(list) {
			t.Errorf("%s: tried %d, and needs %v; want %v", ids, r.Tried, got, want)
		}
	}
}

func TestAMutantCountsAsTriedOnlyOnceItIsSettled(t *testing.T) {
	if r, needed := check(t, 2, "plain", "after 3"); r.Tried != 1 || needed != nil {
		t.Errorf("tried %d, and needs %v", r.Tried, needed)
	}
}

func TestExtrasAreTriedOnlyInTheirOwnTime(t *testing.T) {
	for limit, want := range map[time.Duration]int{0: 0, time.Hour: 1} {
		r, err := Check(t.Context(), &fake{rules, 1000}, Question{
			All: sites(1, 2, 3, 6), Without: sites(2, 3),
			Mutants: []mutation.Mutant{{ID: "plain"}}, Extras: []mutation.Mutant{{ID: "after 3"}}, ExtraTime: limit,
		})
		if err != nil || len(r.Needed) != want || r.Tried != 1+want {
			t.Errorf("in %v: %v, %+v", limit, err, r)
		}
	}
}

func TestAllSuspectsStayIfTheBudgetEndsAfterALoss(t *testing.T) {
	r, needed := check(t, 2, "after 3")
	if !slices.Equal(needed, sites(5, 4, 3, 2)) || !strings.Contains(r.Needed[0].Reason(), "budget ran out") {
		t.Errorf("needs %v", r.Needed)
	}
}

func TestFewestFindsExactlyWhatIsWantedInFewQuestions(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		candidates, asked := r.Perm(1000), 0
		wanted := r.Perm(1000)[:1+seed%3]
		got, _ := Fewest(candidates, func(some []int) (bool, error) {
			asked++
			return !slices.ContainsFunc(wanted, func(n int) bool { return !slices.Contains(some, n) }), nil
		})
		slices.Sort(got)
		if slices.Sort(wanted); !slices.Equal(got, wanted) || asked > 20*len(wanted) {
			t.Fatalf("seed %d: got %v after %d questions; want %v", seed, got, asked, wanted)
		}
	}
}
