package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

// percentAfterCollections gives the watcher the chance to act, and returns the setting.
func percentAfterCollections(times int) uint64 {
	setting := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for range times {
		runtime.GC()
		time.Sleep(time.Millisecond)
		if metrics.Read(setting); setting[0].Value.Uint64() != 100 {
			break
		}
	}
	return setting[0].Value.Uint64()
}

func TestOnlyALargeHeapIsCollectedMoreOften(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	watchHeap()
	if got := percentAfterCollections(5); got != 100 {
		t.Errorf("a small heap may grow by %d%%", got)
	}
	large := make([]byte, largeHeap)
	if got := percentAfterCollections(10_000); got != 33 {
		t.Errorf("a large heap may grow by %d%%", got)
	}
	runtime.KeepAlive(large)
}
