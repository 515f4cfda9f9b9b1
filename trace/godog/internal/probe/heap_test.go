package probe

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestTheCollectorIsPacedUntilTheSuiteHasItsOwnSetting(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	gcPercent = 100
	for metric("/gc/cycles/total:gc-cycles") < manyCycles {
		runtime.GC()
	}
	if paceCollector(); debug.SetGCPercent(77) <= 100 {
		t.Error("a small heap is collected as often as before")
	}
	if paceCollector(); debug.SetGCPercent(100) != 77 {
		t.Error("the suite's own setting is gone")
	}
	if paceCollector(); debug.SetGCPercent(100) != 100 {
		t.Error("it has begun again")
	}
}
