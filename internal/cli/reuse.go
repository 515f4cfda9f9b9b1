package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/internal/cache"
	"github.com/bddup/bddup/internal/record"
	"github.com/bddup/bddup/internal/sources"
	"github.com/bddup/bddup/internal/stored"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// settings digests what, besides the sources, makes two recordings comparable.
func settings(o record.Options) string {
	return cache.Key(program(), fmt.Sprintf("%q %q %q", o.API, o.Glue, o.Command))
}

// readCurrent loads the stored traces, unless they are stale against the project.
// It returns the feature files that have changed, as they may with --since.
func readCurrent(ctx context.Context, c *comparison) (parts []stored.Part, changed map[string]bool, err error) {
	if parts, err = stored.Read(c.traces); err != nil {
		return nil, nil, err
	}
	changed = map[string]bool{}
	for _, p := range parts {
		// Later shards have the sources of the first.
		if p.Shard.Index > 1 || !c.refresh && !sources.AreIn(c.Dir, p.Sources) {
			continue
		}
		files := sources.Changed(ctx, c.Dir, p.Sources)
		if err := stale(p, files, c.refresh); err != nil {
			return nil, nil, err
		}
		for _, file := range files {
			changed[file] = true
		}
	}
	return parts, changed, nil
}

// fromStored returns the stored traces, with the changed feature files traced anew.
func (a *app) fromStored(ctx context.Context, c *comparison, v *verdict) (*trace.Set, error) {
	parts, changed, err := readCurrent(ctx, c)
	if err != nil {
		return nil, err
	}
	if s := parts[0].Sources; len(s.Files) > 0 && !sources.AreIn(c.Dir, s) {
		a.say("bddup: the traced project is not in %s, so its traces are taken as they are", c.Dir)
	}
	set := stored.Merge(parts)
	if len(changed) == 0 {
		v.warnings = append(v.warnings, shortfalls(set, parts[0].Shard.Count > 1 && c.mode == "semantic")...)
		return set, nil
	}
	if slices.ContainsFunc(parts, func(p stored.Part) bool { return p.Settings != settings(c.Options) }) {
		v.warnings = append(v.warnings, "the stored traces were recorded with another test command, --api, --glue or bddup, so the whole suite was traced anew")
	} else {
		c.Known = slices.DeleteFunc(set.Scenarios, func(s trace.Scenario) bool { return changed[s.File] })
	}
	return a.fresh(ctx, c, v)
}

// stale refuses traces whose code has changed, or whose features have and cannot be traced anew.
func stale(p stored.Part, changed []string, refresh bool) error {
	code := slices.DeleteFunc(slices.Clone(changed), sources.IsFeature)
	switch {
	case len(p.Sources.Files) == 0:
		return fmt.Errorf("%s does not say which sources it comes from; record it again with bddup trace", p.Path)
	case len(code) > 0:
		return fmt.Errorf("%s is stale: %s changed since it was recorded; record it again, or leave --traces out", p.Path, some(code))
	case len(changed) > 0 && !refresh:
		return fmt.Errorf("%s is stale: %s changed since it was recorded; record it again, or use check --since REF, which traces the changed features anew", p.Path, some(changed))
	}
	return nil
}

func some(files []string) string {
	if len(files) > 1 {
		return fmt.Sprintf("%s and %d more", files[0], len(files)-1)
	}
	return files[0]
}

// shortfalls says what stored traces lack that a run would have had.
func shortfalls(set *trace.Set, sharded bool) (warnings []string) {
	if set.Aborted != "" {
		warnings = append(warnings, aborted(set).Error())
	}
	if !sharded {
		return warnings
	}
	looks := map[pat.Place]int{}
	for _, s := range set.Scenarios {
		place := pat.Place{File: s.File, Line: s.Line}
		looks[place] = max(looks[place], s.Look)
	}
	var unsettled []string
	for _, s := range pat.Doubts(set, pat.Options{}) {
		if place := (pat.Place{File: s.File, Line: s.Line}); looks[place] < pat.MaxLooks {
			unsettled = append(unsettled, place.String())
		}
	}
	if len(unsettled) > 0 {
		warnings = append(warnings, some(unsettled)+" differ from a scenario of another shard in what may be noise, so they do not gate; a run without --shard would look again")
	}
	return warnings
}
