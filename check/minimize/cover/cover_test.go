package cover

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(seed uint64, columns, rows, width int, dearest int64) (costs []int64, problem [][]int) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range columns {
		costs = append(costs, 1+r.Int64N(dearest))
	}
	for range rows {
		var one row
		for range 2 + r.IntN(width) {
			one = append(one, r.IntN(columns))
		}
		problem = append(problem, one)
	}
	return costs, problem
}

// cheapest tries every subset.
func cheapest(costs []int64, rows [][]int) int64 {
	masks := make([]int, len(rows))
	for i, r := range rows {
		for _, c := range r {
			masks[i] |= 1 << c
		}
	}
	best := int64(math.MaxInt64)
	for subset := range 1 << len(costs) {
		if slices.ContainsFunc(masks, func(mask int) bool { return mask&subset == 0 }) {
			continue
		}
		var sum int64
		for c, cost := range costs {
			sum += cost * int64(subset>>c&1)
		}
		best = min(best, sum)
	}
	return best
}

// verify fails unless each row is met, and each chosen column is the only one in some row.
func verify(t *testing.T, rows [][]int, chosen []int) {
	t.Helper()
	needed := map[int]bool{}
	for _, r := range rows {
		meeting := slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(r)), func(c int) bool {
			_, found := slices.BinarySearch(chosen, c)
			return !found
		}))
		if len(meeting) == 0 {
			t.Fatalf("no chosen column meets %v", r)
		} else if len(meeting) == 1 {
			needed[meeting[0]] = true
		}
	}
	if len(needed) != len(chosen) {
		t.Fatalf("only %d of %d chosen columns are needed", len(needed), len(chosen))
	}
}

func TestSmallProblemsCostWhatBruteForceFinds(t *testing.T) {
	greedyLoses := 0
	for seed := range uint64(1500) {
		n := int(seed)
		costs, rows := random(seed, 1+n%13, 1+n%31, 1+n%4, []int64{1, 4, 100}[n%3])
		chosen, exact := Solve(costs, rows)
		verify(t, rows, chosen)
		s, want := solver{costs: costs}, cheapest(costs, rows)
		if got := s.cost(chosen); got != want || !exact {
			t.Fatalf("seed %d: cost %d, exact %t; want %d", seed, got, exact, want)
		}
		for i, r := range rows {
			rows[i] = slices.Compact(slices.Sorted(slices.Values(r)))
		}
		if s.cost(Order(costs, rows)) > want {
			greedyLoses++
		}
	}
	if greedyLoses < 100 {
		t.Errorf("only %d cases need more than the greedy rule", greedyLoses)
	}
}

func TestTheFirstOfEqualColumnsIsChosen(t *testing.T) {
	if chosen, _ := Solve([]int64{2, 1, 1, 1}, [][]int{{3, 2, 1, 0}, {}}); !slices.Equal(chosen, []int{1}) {
		t.Errorf("chose %v", chosen)
	}
}

func TestALargeProblemHasOneAnswerInAnyOrderOfRows(t *testing.T) {
	costs, rows := random(1, 2000, 6000, 8, 50)
	chosen, exact := Solve(costs, rows)
	if verify(t, rows, chosen); exact {
		t.Error("the answer is called exact, though the search cannot have ended")
	}
	slices.Reverse(rows)
	if again, _ := Solve(costs, rows); !slices.Equal(chosen, again) {
		t.Error("the answer depends on the order of the rows")
	}
}

func TestOrderPutsTheMostRowsForTheCostFirst(t *testing.T) {
	got := Order([]int64{10, 1, 1, 1}, [][]int{{0, 1}, {0, 2}, {0, 2, 3}, {0}})
	if !slices.Equal(got, []int{2, 1, 0}) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, columns := range []int{3000, 30_000} {
		costs, rows := random(1, columns, 5*columns, 20, 50)
		b.Run(fmt.Sprint(columns), func(b *testing.B) {
			for b.Loop() {
				Solve(costs, rows)
			}
		})
	}
}
