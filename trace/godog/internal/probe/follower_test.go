package probe

import (
	"os"
	"reflect"
	"slices"
	"testing"
)

// newUnit returns a unit in the first step of a scenario.
func newUnit() *unit {
	f := newFollower(&scenario{})
	f.beginSegment(&segment{Definition: "a step"}, &Goroutine{})
	return &unit{Frame: &Frame{follower: f, g: f.runner}, node: &Node{}}
}

// outerField is the location of the first field of a variable that is older than the scenario.
func outerField(variable any) location {
	v := reflect.ValueOf(variable).Elem()
	return location{v: v, cell: cellOf(v), holder: fieldKey("world"), outer: true, private: true}.member(0)
}

func requireKinds(t *testing.T, u *unit, want ...string) {
	t.Helper()
	var got []string
	for _, e := range u.events {
		got = append(got, e.Kind)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the events are %v, want %v", got, want)
	}
}

func TestAWriteIsAnEventOnceOtherCodeHasTheMemory(t *testing.T) {
	u, order := newUnit(), of(&struct{ N int }{})
	n := u.deref(order).field("N")
	u.store(n, of(0))
	if requireKinds(t, u); u.load(n).is(symbolic) {
		t.Error("glue's own value is not known")
	}
	u.handOver(&event{Kind: "call"}, order)
	before := u.load(n)
	u.store(n, of(0))
	requireKinds(t, u, "call", "set")
	_, then := u.encode(before, false)
	_, now := u.encode(u.load(n), false)
	if !slices.Equal(then, []string{"0", "@1"}) || !slices.Equal(now, []string{"0", "@2"}) {
		t.Errorf("the field was read from %v, and then from %v", then, now)
	}
}

func TestAWriteToOlderMemoryIsAnEventIfOtherCodeMayReachIt(t *testing.T) {
	type private struct{ n int }
	type exported struct{ N int }
	type read struct{ n int }
	type written struct{ n int }
	ReadOutside("read.n")
	WrittenOutside("written.n")
	for variable, kinds := range map[any][]string{
		&private{n: 1}: nil, &exported{}: {"set"}, &read{n: 1}: {"set"}, &written{n: 1}: {"set"},
	} {
		u := newUnit()
		u.store(outerField(variable), unknownTerm)
		requireKinds(t, u, kinds...)
	}
}

func TestAChangeThatNoHookSawLeavesAGap(t *testing.T) {
	u, n := newUnit(), 1
	l := u.deref(of(&n))
	u.store(l, of(1))
	if u.load(l); u.segment.hasGap() {
		t.Fatal("there is a gap before the change")
	}
	n++
	if u.load(l); !u.segment.hasGap() {
		t.Error("there is no gap")
	}
}

func TestACheckCountsOnlyIfItsErrorIsReturned(t *testing.T) {
	for returned, kind := range map[bool]string{true: "check", false: "decision"} {
		u := newUnit()
		size := u.record(&event{Kind: "call"}).text("0", reflect.Value{})
		if err := u.provisionally(equal(size, of("2"))); returned {
			u.check(err)
		}
		u.settleChecks()
		if requireKinds(t, u, "call", kind); u.segment.hasGap() == returned {
			t.Errorf("returned is %t, and so is the gap", returned)
		}
	}
}

func TestAnAssertionInAHookIsNoPlainCheck(t *testing.T) {
	for definition, plain := range map[string]bool{"a step": true, "": false} {
		u := newUnit()
		u.segment.Definition = definition
		fact := equal(u.record(&event{Kind: "call"}).text("0", reflect.Value{}), of("2"))
		u.check(fact)
		if u.asserted(fact, true); (len(u.events) == 2) != plain {
			t.Errorf("in %q there are %d events", definition, len(u.events))
		}
	}
}

func TestASkipAfterACheckLeavesAGap(t *testing.T) {
	u := newUnit()
	cond := equal(u.record(&event{Kind: "call"}).text("0", reflect.Value{}), of("2"))
	for _, wantsGap := range []bool{false, true} {
		if u.enter(&Region{Skips: true}, cond); u.segment.hasGap() != wantsGap {
			t.Errorf("after %d checks, the gap is %v", len(u.checked), u.segment.Gap)
		}
		u.leaveRegion()
		u.check(cond)
	}
}

func TestAMarkerCountsForOneProcess(t *testing.T) {
	defer func(dir string) { streamDir = dir }(streamDir)
	streamDir = t.TempDir()
	if err := os.WriteFile(markerOf("12"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	got := []bool{hadProbes("1"), hadProbes("12"), hadProbes("12")}
	if !slices.Equal(got, []bool{false, true, false}) {
		t.Errorf("got %v", got)
	}
}
