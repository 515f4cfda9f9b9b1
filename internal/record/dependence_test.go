package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
)

// effects runs events, each one block with some touches, through the analysis.
func effects(events ...func(*rawEvent, *block)) string {
	proc := &process{blocks: map[int]*block{}}
	var d dependences
	steps := make([]trace.Step, 1)
	for i, fill := range events {
		raw := &rawEvent{Kind: trace.KindCall, Effect: "derive", Blocks: []int{i}}
		proc.blocks[i] = &block{At: fmt.Sprint(i)}
		fill(raw, proc.blocks[i])
		steps[0].Events = append(steps[0].Events, d.add(&steps[0], raw, proc, nil))
	}
	d.settle(steps)
	var all []string
	for _, e := range steps[0].Events {
		all = append(all, fmt.Sprint(e.Effect, e.After))
	}
	return strings.Join(all, " ")
}

func TestDependencesStayFewInALongScenario(t *testing.T) {
	var events []func(*rawEvent, *block)
	for range 3 * maxConflicts {
		events = append(events, func(_ *rawEvent, b *block) { b.Adds = []string{"T.x"} }, func(_ *rawEvent, b *block) { b.Reads = []string{"T.x"} })
	}
	got := strings.SplitAfter(effects(events...), "] ")
	// The first read with too many additions before it stands for all of them from then on.
	if first := 2*maxConflicts + 1; !strings.HasPrefix(got[first-2], "reads[") || !strings.HasPrefix(got[first], "writes[0 1 2 ") || got[first+1] != "writes[201] " {
		t.Errorf("got %q", got[first-2:first+2])
	}
	for i, e := range got {
		if n := strings.Count(e, " "); n > 2*maxConflicts+2 {
			t.Fatalf("event %d depends on %d others", i, n)
		}
	}
}

func TestDependences(t *testing.T) {
	type fill = func(*rawEvent, *block)
	reads := func(_ *rawEvent, b *block) { b.Reads = []string{"T.x"} }
	writes := func(_ *rawEvent, b *block) { b.Writes = []string{"T.x"} }
	entry := func(key string) fill {
		return func(e *rawEvent, b *block) { b.KeyedWrites, e.Touches = []string{"T.x"}, []touch{{"T.x", key, true}} }
	}
	tally := func(_ *rawEvent, b *block) { b.Tallies = []string{"T.x"} }
	pure := func(*rawEvent, *block) {}
	set := func(e *rawEvent, _ *block) { e.Kind, e.Effect, e.Blocks = trace.KindSet, "unknown", nil }
	callback := func(e *rawEvent, _ *block) { e.Kind, e.Effect, e.Within = trace.KindCallback, "part", new(1) }
	for name, c := range map[string]struct {
		events []fill
		want   string
	}{
		"a set of unknown reach":     {[]fill{reads, pure, set, pure, reads}, "reads[] reads[] writes[0] reads[] reads[2]"},
		"a call that asks glue":      {[]fill{set, pure, callback}, "writes[] reads[0] part[1]"},
		"a set within a call":        {[]fill{pure, pure, set, callback}, "reads[] unknown[] writes[] part[1]"},
		"reads commute":              {[]fill{reads, reads}, "reads[] reads[]"},
		"a read between two writes":  {[]fill{writes, reads, writes}, "writes[] reads[0] writes[0 1]"},
		"other entries":              {[]fill{entry("a"), entry("b"), entry("a")}, "writes[] writes[] writes[0]"},
		"the whole meets each entry": {[]fill{entry("a"), entry("b"), reads}, "writes[] writes[] reads[0 1]"},
		"too many touches":           {[]fill{entry("a"), func(e *rawEvent, b *block) { entry("b")(e, b); e.Coarse = true }}, "writes[] writes[0]"},
		"a tally that nobody reads":  {[]fill{tally, tally}, "reads[] reads[]"},
		"a tally that is read":       {[]fill{tally, reads}, "writes[] reads[0]"},
		"a refused action":           {[]fill{func(_ *rawEvent, b *block) { b.MayWrite = true }}, "writes[]"},
		"an object of its own":       {[]fill{func(e *rawEvent, b *block) { entry("a")(e, b); b.Creates = []string{"T"} }}, "reads[]"},
		"a call into a library":      {[]fill{func(_ *rawEvent, b *block) { b.Opaque = true }}, "unknown[]"},
		"a server without probes":    {[]fill{func(e *rawEvent, _ *block) { e.Kind, e.Effect, e.Blocks = trace.KindHTTP, "safe", nil }}, "unknown[]"},
		"a GET with a side effect":   {[]fill{func(e *rawEvent, b *block) { e.Kind, e.Effect, b.Adds = trace.KindHTTP, "safe", []string{"T.x"} }}, "writes[]"},
	} {
		if got := effects(c.events...); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
