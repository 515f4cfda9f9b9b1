package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store/sources"
)

// maxShards is above what any CI service allows in a matrix.
const maxShards = 10_000

// ParseShard reads I/N.
func ParseShard(text string) (trace.Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(i)
	count, err2 := strconv.Atoi(n)
	if err1 != nil || err2 != nil || index < 1 || index > count || count > maxShards {
		return trace.Shard{}, fmt.Errorf("--shard %q is not I/N with I from 1 to N and N up to %d; "+
			"the first of four is 1/4", text, maxShards)
	}
	return trace.Shard{Index: index, Count: count}, nil
}

// Divide returns a shard's scenarios, in the suite's order, and notes in the shard
// what was divided. Shards get runs of neighbouring files, and a file is split only
// if it is more than one shard's share: a scenario may need the ones before it.
func Divide(all []trace.Scenario, shard *trace.Shard) (own []trace.Scenario) {
	sorted := slices.SortedFunc(slices.Values(all), func(a, b trace.Scenario) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Suite, b.Suite))
	})
	type place struct {
		file string
		line int
	}
	sizes, first := map[string]int{}, map[place]int{}
	listing := sha256.New()
	for i, s := range slices.Backward(sorted) {
		sizes[s.File]++
		first[place{s.File, s.Line}], first[place{file: s.File}] = i, i
		_, _ = fmt.Fprintf(listing, "%q %d %q\n", s.File, s.Line, s.Suite)
	}
	shard.Listing = fmt.Sprintf("%x", listing.Sum(nil)[:12])
	for _, s := range all {
		at := first[place{s.File, s.Line}]
		if size := sizes[s.File]; size*shard.Count <= len(all) {
			at = first[place{file: s.File}] + size/2
		}
		if at*shard.Count/len(all) == shard.Index-1 {
			own = append(own, s)
		}
	}
	return own
}

// whole returns an error unless the parts are no shards, or all the shards of one run.
func whole(parts []Part) error {
	i := slices.IndexFunc(parts, func(p Part) bool { return p.Shard.Count > 0 })
	if i < 0 {
		return nil
	}
	first, seen := parts[i], map[int]string{}
	for _, p := range parts {
		differ, file := "", otherFile(first.Sources, p.Sources)
		switch s := p.Shard; {
		case s.Count == 0:
			return fmt.Errorf("%s is a shard and %s is a whole run; give the shards of one run, and nothing else",
				first.Path, p.Path)
		case s.Count != first.Shard.Count:
			return fmt.Errorf("%s is one of %d shards and %s one of %d; give the shards of one run",
				first.Path, first.Shard.Count, p.Path, s.Count)
		case seen[s.Index] != "":
			return fmt.Errorf("shard %d/%d is given twice, as %s and %s; give each once",
				s.Index, s.Count, seen[s.Index], p.Path)
		case file != "":
			differ = "another " + file
		case p.Settings != first.Settings:
			differ = "another test command, --api, --glue or bddup"
		case s.Listing != first.Shard.Listing:
			differ = "other scenarios in the suite"
		}
		if seen[p.Shard.Index] = p.Path; differ != "" {
			return fmt.Errorf("%s was recorded with %s than %s; record all shards from one commit, in the same way",
				p.Path, differ, first.Path)
		}
	}
	var missing []string
	for i := 1; i <= first.Shard.Count && len(missing) < 10; i++ {
		if seen[i] == "" {
			missing = append(missing, fmt.Sprintf("%d/%d", i, first.Shard.Count))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%d of %d shards are given, and shard %s is missing; give --traces the file of every shard",
			len(seen), first.Shard.Count, strings.Join(missing, ", "))
	}
	return nil
}

// otherFile names a file in which two recordings differ, or returns "".
func otherFile(a, b trace.Sources) string {
	for _, pair := range [][2]map[string]string{{a.Files, b.Files}, {b.Files, a.Files}} {
		for _, file := range slices.Sorted(maps.Keys(pair[0])) {
			if a.Keyed[file] != b.Keyed[file] && a.Files[file] != "" && b.Files[file] != "" {
				continue // it holds the value of a variable that only one job has
			}
			// A feature file that git ignores is noted only by the shard that runs it.
			own := pair[0][file]
			sum, known := pair[1][file]
			if own != "" && own != sum && (sum != "" || !known && !sources.IsFeature(file)) {
				return file
			}
		}
	}
	return ""
}
