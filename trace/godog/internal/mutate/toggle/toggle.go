// Package toggle runs inside a program that was built with mutants, and switches
// one of them on. The overlay places it in the standard library, so it may use
// only that, as of Go 1.21. Its callers may be too old for generics.
//
// A mutant is named by its description. Each function takes that name, and
// changes nothing unless that mutant is on.
package toggle

import (
	"errors"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// The settings are read once, because a suite may clear its environment.
var (
	reachFile = os.Getenv("BDDUP_REACHED")
	// marker is the file by which a program that the suite has started tells of itself.
	marker = filepath.Join(os.Getenv("BDDUP_STREAM"), "subprocess")
)

// setting is what the switches obey.
type setting struct {
	mutant string
	noting bool
	// inScenario is set only in a worker.
	inScenario bool
	// limit is the number of hits that counts as endless.
	limit int64
}

var (
	current atomic.Pointer[setting]
	// hits counts how often any switch was asked. An update that is lost in a race does no harm.
	hits    int64
	aborted atomic.Bool
)

func init() {
	s := &setting{os.Getenv("BDDUP_MUTANT"), reachFile != "", false, math.MaxInt64}
	if current.Store(s); s.mutant != "" || s.noting {
		watchMemory()
	}
	if os.Getenv("BDDUP_PARENT") != "" && os.Getenv("BDDUP_STREAM") != "" {
		_ = os.WriteFile(marker, nil, 0o600) // a full disk ends the run anyway
	}
}

// watchMemory ends a loop that allocates before it brings the machine down. It
// uses a timer because a suite may look for leaked goroutines.
func watchMemory() {
	const limit = 2 << 30
	time.AfterFunc(50*time.Millisecond, func() {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		if metrics.Read(sample); sample[0].Value.Uint64() > limit {
			panic("bddup: the heap has outgrown 2 GiB")
		}
		watchMemory()
	})
}

// On reports whether a mutant is switched on, and notes that it was reached.
// Callers ask only when the answer would make a difference.
//
//go:norace
func On(mutant string) bool {
	s := current.Load()
	if hits++; hits > s.limit {
		abort("the scenario seems endless")
	}
	if s.noting {
		note(mutant, s.inScenario)
	}
	return mutant == s.mutant
}

// Exit comes before a call that ends the process. Where a mutant has led there,
// it fails the scenario and spares the worker.
func Exit() {
	if s := current.Load(); s.mutant != "" && s.inScenario {
		abort("the process was about to exit")
	}
}

// abort switches the mutant off, so that the hooks can clear up.
func abort(why string) {
	current.Store(&setting{limit: math.MaxInt64})
	aborted.Store(true)
	panic("bddup: " + why)
}

var (
	mu      sync.Mutex
	reached = map[string]bool{}
	// unwritten has those that Take is to write.
	unwritten []byte
	// recent knows most of those by address, which spares the lock.
	recent [1024]atomic.Pointer[byte]
)

// note writes at once unless it may wait, since the process may be killed.
func note(mutant string, mayWait bool) {
	address := unsafe.StringData(mutant)
	slot := &recent[uintptr(unsafe.Pointer(address))/64%uintptr(len(recent))]
	if slot.Load() == address {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	if slot.Store(address); reached[mutant] {
		return
	}
	reached[mutant], unwritten = true, append(append(unwritten, mutant...), '\n')
	if !mayWait {
		writeNotes()
	}
}

// writeNotes is for a caller that holds mu. A mutant that cannot be noted is not tried.
func writeNotes() {
	if len(unwritten) == 0 {
		return
	}
	if f, err := os.OpenFile(reachFile, os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = f.Write(unwritten)
		_ = f.Close()
	}
	unwritten = unwritten[:0]
}

// Functions is the number of ids that functions can have.
const Functions = 1 << 15

var entered [Functions / 32]atomic.Uint32

// Enter notes that a function runs.
func Enter(id uint32) {
	word, bit := &entered[id/32], uint32(1)<<(id%32)
	for old := word.Load(); old&bit == 0 && !word.CompareAndSwap(old, old|bit); {
		old = word.Load()
	}
}

// Switches are how the probe works them.
type Switches struct{}

// Set switches one mutant on, or none, here and in the programs that start from now on.
// A limit of 0 is none. If noting is set, each mutant that is reached is noted anew.
//
//go:norace
func (Switches) Set(mutant string, limit int64, noting bool) {
	file := ""
	if noting {
		mu.Lock()
		file, reached = reachFile, map[string]bool{}
		for i := range recent {
			recent[i].Store(nil)
		}
		mu.Unlock()
	}
	if limit == 0 {
		limit = math.MaxInt64
	}
	_, _ = os.Setenv("BDDUP_MUTANT", mutant), os.Setenv("BDDUP_REACHED", file) // the names are valid
	hits = 0
	current.Store(&setting{mutant, file != "", true, limit})
}

// Take returns what has happened since it was last called, and lifts the limit. The
// functions are nil if another program may have entered some.
//
//go:norace
func (Switches) Take() (count int64, functions []int, wasAborted bool) {
	s := current.Load()
	current.Store(&setting{s.mutant, s.noting, false, math.MaxInt64})
	mu.Lock()
	writeNotes()
	mu.Unlock()
	count, hits, functions = hits, 0, []int{}
	for i := range entered {
		if entered[i].Load() != 0 {
			for word := entered[i].Swap(0); word != 0; word &= word - 1 {
				functions = append(functions, 32*i+bits.TrailingZeros32(word))
			}
		}
	}
	if _, err := os.Stat(marker); err == nil {
		functions = nil
	}
	return count, functions, aborted.Swap(false)
}

// Pick returns the mutant's number or the usual one.
func Pick(mutant string, changed, usual int) int {
	if On(mutant) {
		return changed
	}
	return usual
}

// Tail is what a mutant adds to a string. No host name may end so.
func Tail(mutant string) string {
	if On(mutant) {
		return "~"
	}
	return ""
}

// Swallow drops an error.
func Swallow(mutant string, err error) error {
	if err != nil && On(mutant) {
		return nil
	}
	return err
}

// Fail returns an error in place of nil.
func Fail(mutant string) error {
	if On(mutant) {
		return errors.New("mutant")
	}
	return nil
}

// The types of operands, under names that a program cannot have redefined.
type (
	Int     = int64
	Uint    = uint64
	Float32 = float32
	Float64 = float64
	String  = string
)

// The comparisons. A mutant gives the other answer for equal operands.
var (
	CompareInt     = compare[Int]
	CompareUint    = compare[Uint]
	CompareFloat32 = compare[Float32]
	CompareFloat64 = compare[Float64]
	CompareString  = compare[String]
)

func compare[T Int | Uint | Float32 | Float64 | String](mutant, operator string, a, b T) bool {
	switch {
	case a == b:
		return (len(operator) == 2) != On(mutant)
	case operator[0] == '<':
		return a < b
	}
	return a > b
}
