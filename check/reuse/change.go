package reuse

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/store/sources"
)

// change is what differs from the earlier recording.
type change struct {
	features map[string]bool
	// These say, for each function, file and variable that has changed, what to call it.
	bodies           map[int]string
	files, variables map[string]string
	// beyondFeatures is set if anything else has changed.
	beyondFeatures bool
}

// findChange returns the change, or why it can affect any scenario.
func (r *Recording) findChange(now *trace.Basis) (c *change, whole string) {
	before := &r.Set.Basis
	if before.Toolchain != "" && before.Toolchain != now.Toolchain {
		return nil, "the compiler or a library has changed"
	}
	c = &change{features: map[string]bool{}, bodies: map[int]string{}, beyondFeatures: r.Others}
	c.files, c.variables = r.Project.ChangedInputs(before, r.Key)
	for _, file := range r.Changed {
		if sources.IsFeature(file) {
			c.features[file] = true
		} else if c.beyondFeatures = true; !r.canFollow(file, now) {
			return nil, file + " has changed" + r.obstacle(file)
		}
	}
	if r.Others && (!isClear(before.Between) || r.runner().Sees.Has(runner.Outlines)) {
		return nil, "a file that is no source has changed, and the suite may read it"
	}
	if before.Between.Known {
		if file := c.compareOutlines(before.Outlines, now.Outlines); file != "" {
			return nil, "more than function bodies of production code has changed in " + file
		}
	}
	if what := c.touches(before.Between); what != "" {
		return nil, what + " has changed, and is used outside the scenarios"
	}
	if why := r.unfollowed(c, before.Between); why != "" {
		return nil, why // a build has caught up with an earlier edit
	}
	c.beyondFeatures = c.beyondFeatures || len(c.bodies)+len(c.files)+len(c.variables) > 0
	if file := builder(before); file != "" && slices.ContainsFunc(r.Set.Scenarios, c.isUsedBy) {
		return nil, "they may share the objects that " + file + " makes before them, and some use what has changed"
	}
	return c, ""
}

func isClear(u trace.Usage) bool { return u.Known && !u.Opaque }

func (r *Recording) runner() *runner.Runner {
	for _, each := range r.Project.Runners {
		if each.Name == r.Set.Runner {
			return each
		}
	}
	return &runner.Runner{}
}

// canFollow reports whether usages tell which scenarios an edit of a source can affect.
func (r *Recording) canFollow(file string, now *trace.Basis) bool {
	if !isClear(r.Set.Basis.Between) || !isClear(now.Between) {
		return false
	}
	if _, opened := r.Set.Basis.Files[file]; opened && !r.Project.Runners.IsInput(file) {
		return true
	}
	return r.isOutlined(file)
}

// isOutlined reports whether the outlines show all that an edit of a file does. Where those come only
// after a start of the suite, it does not wait to learn that new code or an edit of glue affects all.
func (r *Recording) isOutlined(file string) bool {
	own := r.runner()
	if own.Outlined == nil || !own.Outlined(file) {
		return false
	}
	for tail, more := file, true; more && own.Sees.Has(runner.Outlines); _, tail, more = strings.Cut(tail, "/") {
		if outline, known := r.Set.Basis.Outlines[tail]; known {
			return !outline.Glue || outline.Rest == ""
		}
	}
	return !own.Sees.Has(runner.Outlines)
}

const unseenState = ", and the scenarios may share state that bddup cannot follow"

// unfollowed says why the edits of functions cannot be followed after what ran between the scenarios, or returns "".
func (r *Recording) unfollowed(c *change, between trace.Usage) string {
	if len(c.bodies) > 0 && !isClear(between) && r.runner().Sees.Has(runner.Outlines) {
		return "code has changed" + unseenState
	}
	return ""
}

// obstacle says why an edit of a file that has an outline cannot be followed, or returns "".
func (r *Recording) obstacle(file string) string {
	if r.runner().Sees.Has(runner.Outlines) && r.isOutlined(file) {
		return unseenState
	}
	return ""
}

// compareOutlines notes the functions that were edited or removed. It returns a file in which more has changed, or "".
func (c *change) compareOutlines(before, now map[string]trace.Outline) string {
	for _, file := range slices.Sorted(maps.Keys(now)) {
		if _, known := before[file]; !known && now[file].Rest != "" {
			return file
		}
	}
	for _, file := range slices.Sorted(maps.Keys(before)) {
		if before[file].Rest != now[file].Rest {
			return file
		}
		for _, id := range lost(before[file], now[file]) {
			c.bodies[id] = "a function in " + file
		}
	}
	return ""
}

// touches names something that was used and has changed, or returns "".
func (c *change) touches(u trace.Usage) string {
	return cmp.Or(first(u.Entered, c.bodies), first(u.Files, c.files), first(u.Variables, c.variables))
}

func first[K comparable](used []K, changed map[K]string) string {
	for i := 0; i < len(used) && len(changed) > 0; i++ {
		if name := changed[used[i]]; name != "" {
			return name
		}
	}
	return ""
}

func (c *change) isUsedBy(s trace.Scenario) bool {
	return c.touches(s.Used) != "" || c.beyondFeatures && (!s.Used.Known || isRemote(&s))
}

// isRemote reports whether another program takes part in a scenario. If that
// reaches no production code, what it tests must run elsewhere.
func isRemote(s *trace.Scenario) bool {
	hasBranches, queries := false, false
	for _, step := range s.Steps {
		for i := range step.Events {
			hasBranches = hasBranches || len(step.Events[i].Branches) > 0
			queries = queries || step.Events[i].Kind == trace.KindSQL
		}
	}
	return s.Used.Opaque || !hasBranches || queries && !s.Used.Known
}

// builder returns a file of glue that has made objects outside the scenarios, or "".
func builder(b *trace.Basis) string {
	for _, file := range slices.Sorted(maps.Keys(b.Outlines)) {
		for _, body := range b.Outlines[file].Bodies {
			if body.Builds && slices.Contains(b.Between.Entered, body.ID) {
				return file
			}
		}
	}
	return ""
}

// reason says whether an execution that was carried over is stale, and why.
func (c *change) reason(s *trace.Scenario, wary bool) (why reason, stale bool) {
	restsOnOtherFiles := func(step trace.Step) bool {
		return step.Gap.Reason == trace.Linked || step.Gap.Reason == trace.LeftOver
	}
	switch {
	case s.Line < 0:
		return edited, true
	case c.isUsedBy(*s) || slices.ContainsFunc(s.Steps, restsOnOtherFiles):
		return affected, true
	case wentWrong(s.Status) || wary && s.Status != trace.Passed:
		return unsure, true
	}
	return remote, wary && isRemote(s)
}

// wentWrong is false for the ends that a scenario's steps and their definitions decide alone.
func wentWrong(status trace.Status) bool {
	return status == trace.Failed || status == trace.Interrupted || status == trace.NotRun
}
