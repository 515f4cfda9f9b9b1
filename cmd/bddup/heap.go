package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// memoryAim fits a small CI runner. Left alone, Go lets the heap grow to twice what is in use.
const memoryAim = 950e6

// aimAt has the collector stay within so many bytes. Once what is in use comes close
// to that, it would do little but collect, so the heap may then grow by a third at a time.
func aimAt(bytes int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() > uint64(bytes)/10*9 {
		debug.SetMemoryLimit(math.MaxInt64)
		debug.SetGCPercent(33)
		return
	}
	debug.SetMemoryLimit(bytes)
	runtime.AddCleanup(new(*int), aimAt, bytes) // after the next collection
}
