package store_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store"
)

func TestEachScenarioIsInOneShardWhateverTheOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		sizes, count := make([]int, 1+random.IntN(12)), 1+random.IntN(9)
		for i := range sizes {
			sizes[i] = 1 + random.IntN(30)
		}
		var all []trace.Scenario
		for file, size := range sizes {
			for line := range size {
				all = append(all, trace.Scenario{File: fmt.Sprint(file), Line: line + 1})
			}
		}
		runs, shardsOf, listings := map[string]int{}, map[string][]int{}, map[string]bool{}
		for i := range count {
			shard := trace.Shard{Index: i + 1, Count: count}
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			own := store.Divide(all, &shard)
			if listings[shard.Listing] = true; len(own) > 2*len(all)/count+1 {
				t.Errorf("shard %d has %d of %d scenarios", i+1, len(own), len(all))
			}
			for _, s := range own {
				runs[fmt.Sprint(s.File, ":", s.Line)]++
				shardsOf[s.File] = append(shardsOf[s.File], i)
			}
		}
		for file, size := range sizes {
			for line := range size {
				if n := runs[fmt.Sprint(file, ":", line+1)]; n != 1 {
					t.Errorf("%d:%d runs %d times", file, line+1, n)
				}
			}
			if in := slices.Compact(shardsOf[fmt.Sprint(file)]); size*count <= len(all) && len(in) > 1 {
				t.Errorf("the small file %d is split over %v", file, in)
			}
		}
		if len(listings) != 1 {
			t.Errorf("the shards disagree on what they divided: %v", listings)
		}
	}
}
