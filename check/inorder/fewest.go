package inorder

import (
	"slices"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/trace"
)

// Fewest returns a part of the candidates that is enough, and from which none can go. It prefers
// the earlier ones. It takes it that all are enough, and that none are not. For k of n candidates it
// asks about 2k log(n/k) times. This is Junker's QuickXplain.
func Fewest[T any](candidates []T, enough func([]T) (bool, error)) ([]T, error) {
	return fewest(nil, false, candidates, enough)
}

// fewest returns the candidates that must join base. Grown says that base may be enough by now.
func fewest[T any](base []T, grown bool, candidates []T, enough func([]T) (bool, error)) ([]T, error) {
	if grown {
		if ok, err := enough(base); ok || err != nil {
			return nil, err
		}
	}
	if len(candidates) <= 1 {
		return candidates, nil
	}
	front, back := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	late, err := fewest(slices.Concat(base, front), true, back, enough)
	if err != nil {
		return nil, err
	}
	early, err := fewest(slices.Concat(base, late), len(late) > 0, front, enough)
	return slices.Concat(early, late), err
}

// Suspects returns those left out of a suite that can have acted on a scenario: itself and the
// earlier ones, the nearest first. If there is none, the order explains nothing, and it returns them all.
func Suspects(all, without []mutation.Site, scenario mutation.Site) []mutation.Site {
	earlier := all[:slices.Index(all, scenario)+1]
	suspects := Except(earlier, Except(earlier, without))
	if slices.Reverse(suspects); len(suspects) == 0 {
		return without
	}
	return suspects
}

// Except returns the sites that are not among others.
func Except(sites, others []mutation.Site) []mutation.Site {
	out := map[mutation.Site]bool{}
	for _, site := range others {
		out[site] = true
	}
	return slices.DeleteFunc(slices.Clone(sites), func(site mutation.Site) bool { return out[site] })
}

// Sites lists the scenarios of a recording in the order of its first run, each once.
func Sites(set *trace.Set) (all []mutation.Site) {
	seen := map[mutation.Site]bool{}
	for _, s := range set.Scenarios {
		if site := (mutation.Site{File: s.File, Line: s.Line}); s.Look == 1 && !seen[site] {
			seen[site], all = true, append(all, site)
		}
	}
	return all
}
