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
	if gcPercent == 0 || metric("/gc/cycles/total:gc-cycles") < manyCycles {
		return
	}
	wanted := max(100, int(100*headroom/max(metric("/gc/heap/live:bytes"), headroom/32)))
	switch {
	case metric("/gc/gogc:percent") != uint64(gcPercent):
		gcPercent = 0
	case 4*wanted < 3*gcPercent, wanted > 2*gcPercent: // a change stops the world, so a small one is not made
		gcPercent = wanted
		debug.SetGCPercent(wanted)
	}
}

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
