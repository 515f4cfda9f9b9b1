package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store"
)

// settings digests what, besides the sources, makes two recordings comparable.
// The command may have a secret among its arguments.
func (o *Options) settings(key *seal.Key) string {
	return key.Seal(cache.Key(o.Program(), fmt.Sprintf("%q %q %q", o.API, o.Glue, o.Command)))
}

// current is stored traces, set against the project.
type current struct {
	parts []store.Part
	// key is nil if it is not at hand.
	key *seal.Key
	// changed has the sources that have changed since.
	changed  []string
	warnings []string
}

// CheckTraces returns an error unless the stored traces can be read, and say which sources they come from.
func (o *Options) CheckTraces(ctx context.Context) error {
	_, err := o.readCurrent(ctx)
	return err
}

// readCurrent loads the stored traces, and finds what has changed since.
func (o *Options) readCurrent(ctx context.Context) (*current, error) {
	parts, err := store.Read(o.Traces)
	if err != nil {
		return nil, err
	}
	t := &current{parts: parts}
	if t.key, err = seal.Find(parts[0].Key); err != nil {
		return nil, err
	}
	for _, p := range parts {
		// Later shards have the sources of the first.
		if p.Shard.Index > 1 || o.Since == "" && !o.sources().Has(p.Sources) {
			continue
		}
		if len(p.Sources.Files) == 0 {
			return nil, fmt.Errorf("%s does not say which sources it comes from; record it again with bddup trace",
				p.Path)
		}
		files, unchecked := o.sources().Changed(ctx, p.Sources, t.key)
		if t.changed = append(t.changed, files...); len(unchecked) > 0 {
			t.warnings = append(t.warnings, fmt.Sprintf("without the key of %s, an edit of %s would not show; "+
				"commit such files, or give both jobs one %s", p.Path, some(unchecked), seal.Variable))
		}
	}
	return t, nil
}

// fromStored returns the stored traces, with what has changed traced anew.
func (o *Options) fromStored(ctx context.Context) (*Verdict, error) {
	t, err := o.readCurrent(ctx)
	if err != nil {
		return nil, err
	}
	first := t.parts[0]
	v := &Verdict{Set: store.Merge(t.parts), Warnings: t.warnings, elsewhere: !o.sources().Has(first.Sources)}
	if v.elsewhere && len(first.Sources.Files) > 0 {
		o.Say("the traced project is not in " + o.Dir + ", so its traces are taken as they are")
	}
	if len(t.changed) > 0 {
		if why := t.unfit(o); why != "" {
			return o.run(ctx, append(v.Warnings, why))
		}
		if o.CountCalls {
			dropCalls(v.Set)
		}
		earlier := o.recording(v.Set, t.key)
		earlier.Changed = t.changed
		return o.rerun(ctx, earlier, v.Warnings)
	}
	switch err := Aborted(v.Set); {
	case err != nil && o.Mode == Semantic: // the reruns are missing, so nothing can gate
		v.Failure = err
	case err != nil:
		v.Warnings = append(v.Warnings, err.Error())
	case first.Shard.Count > 1 && o.Mode == Semantic:
		v.Warnings = append(v.Warnings, shortfalls(v.Set)...)
	}
	return v, nil
}

// unfit says why new traces could not be compared with the stored ones, or returns "".
func (t *current) unfit(o *Options) string {
	const anew = ", so the whole suite was traced anew"
	otherSettings := func(p store.Part) bool { return p.Settings != o.settings(t.key) }
	switch {
	case t.key == nil && t.parts[0].Key != (trace.KeyID{}):
		return "the key of the stored traces is not at hand" + anew + "; " + seal.Remedy + " in both jobs"
	case t.key == nil || slices.ContainsFunc(t.parts, otherSettings):
		return "the stored traces were recorded with another test command, --api, --glue or bddup" + anew
	}
	return ""
}

func some(files []string) string {
	if len(files) > 1 {
		return fmt.Sprintf("%s and %d more", files[0], len(files)-1)
	}
	return files[0]
}

// shortfalls says what shards lack that one run would have had.
func shortfalls(set *trace.Set) (warnings []string) {
	runs := map[pat.Place]int{}
	for _, s := range set.Scenarios {
		place := pat.Place{File: s.File, Line: s.Line}
		runs[place] = max(runs[place], s.Look)
	}
	var unsettled []string
	for _, s := range pat.Doubts(set, pat.Options{}) {
		if place := (pat.Place{File: s.File, Line: s.Line}); runs[place] < pat.MaxLooks {
			unsettled = append(unsettled, place.String())
		}
	}
	if len(unsettled) > 0 {
		warnings = append(warnings, some(unsettled)+" differ from a scenario of another shard in what may be noise, "+
			"so they do not gate; a run without --shard would look again")
	}
	return warnings
}
