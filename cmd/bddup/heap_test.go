package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

// limitAfter collects so many times, or until the limit changes.
func limitAfter(collections int) int64 {
	before := debug.SetMemoryLimit(-1)
	for i := 0; i < collections && debug.SetMemoryLimit(-1) == before; i++ {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	return debug.SetMemoryLimit(-1)
}

func TestTheAimIsGivenUpOnlyWhenItCannotBeMet(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	const aim = 64 << 20
	aimAt(aim)
	if got := limitAfter(5); got != aim {
		t.Errorf("with a small heap, the limit is %d", got)
	}
	large := make([]byte, aim)
	if got := limitAfter(10_000); got != math.MaxInt64 {
		t.Errorf("with a large heap, the limit is %d", got)
	}
	runtime.KeepAlive(large)
}
