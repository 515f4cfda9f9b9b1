package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// largeHeap is the live memory from which a doubling would matter.
const largeHeap = 128 << 20

// watchHeap lets a large heap grow by a third between collections, where Go would let it double.
// It looks after each collection, so a small run pays nothing.
func watchHeap() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() >= largeHeap {
		debug.SetGCPercent(33)
		return
	}
	runtime.AddCleanup(new(*int), func(struct{}) { watchHeap() }, struct{}{})
}
