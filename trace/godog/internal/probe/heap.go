package probe

import (
	"reflect"
	"runtime/debug"
	"runtime/metrics"
	"unsafe"
)

// godog keeps the function of each step that has run, to name it in a report. So it keeps all that the function
// captures, which is often the scenario's whole system. In a large suite that is most of the memory, and collecting
// garbage around it is much of the time.

// release takes the captured variables from the function in a match of godog's, and leaves its name.
func release(match reflect.Value) {
	handler := fieldAt(match, "Handler")
	if !handler.CanSet() || handler.Elem().Kind() != reflect.Func {
		return
	}
	closure := &struct{ code uintptr }{handler.Elem().Pointer()}
	bare := reflect.NewAt(handler.Elem().Type(), unsafe.Pointer(&closure)).Elem()
	handler.Set(bare)
	for _, name := range []string{"HandlerValue", "hv"} { // the second is godog 0.10's
		if field := fieldAt(match, name); field.IsValid() {
			readable(field).Set(reflect.ValueOf(bare))
		}
	}
}

// The probe makes garbage too, and a small heap is then collected all the time. After manyCycles,
// the heap may grow by headroom between two of them.
const manyCycles, headroom = 50, 256 << 20

// gcPercent is the setting that the probe expects, or 0 if the suite has its own.
var gcPercent = 100

// paceCollector is for the end of a scenario. The caller holds mu.
func paceCollector() {
	heap := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/gogc:percent"}}
	if metrics.Read(heap); heap[2].Value.Uint64() != uint64(gcPercent) {
		gcPercent = 0
	}
	wanted := max(100, int(100*headroom/max(heap[1].Value.Uint64(), headroom/32)))
	// A change stops the world, so a small one is not made.
	if gcPercent != 0 && heap[0].Value.Uint64() >= manyCycles && (4*wanted < 3*gcPercent || wanted > 2*gcPercent) {
		gcPercent = wanted
		debug.SetGCPercent(wanted)
	}
}
