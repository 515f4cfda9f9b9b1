// Package toggle runs inside a program that was built with mutants, and switches
// one of them on. The overlay places it in the standard library, so it may use
// only that, as of Go 1.21. Its callers may be too old for generics.
//
// A mutant is named by its description. Each function takes that name, and
// changes nothing unless BDDUP_MUTANT holds it.
package toggle

import (
	"errors"
	"os"
	"runtime/metrics"
	"sync"
	"time"
)

// The settings are read once, because a suite may clear its environment.
var (
	chosen    = os.Getenv("BDDUP_MUTANT")
	reachFile = os.Getenv("BDDUP_REACHED")
)

func init() {
	if chosen != "" || reachFile != "" {
		watchMemory()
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

var (
	mu      sync.Mutex
	reached = map[string]bool{}
)

// On reports whether a mutant is switched on, and notes that it was reached.
// Callers ask only when the answer would make a difference.
func On(mutant string) bool {
	if reachFile != "" {
		note(mutant)
	}
	return mutant == chosen
}

// note writes at once, since the process may be killed. A mutant that cannot be noted is not tried.
func note(mutant string) {
	mu.Lock()
	defer mu.Unlock()
	if reached[mutant] {
		return
	}
	reached[mutant] = true
	if f, err := os.OpenFile(reachFile, os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = f.WriteString(mutant + "\n")
		_ = f.Close()
	}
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
