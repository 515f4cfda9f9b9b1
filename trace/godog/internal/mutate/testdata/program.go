package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	clock "time"
)

const grace, fee = 3, 10 // none

var (
	calls   int
	errLate = errors.New("late")
)

func fine(days int) (owed int, state string, err error) {
	calls++            // shown
	if days >= grace { // shown
		owed = days + fee // shown
	}
	return owed, "due", nil // shown
}

func refuse() error { return errLate } // shown

func main() {
	owed, state, err := fine(3)
	fmt.Println(owed, state, err, calls, refuse())
	awkward()
	fmt.Println(truthy(1), zero(), shadows(2), ends(1), code(), rescue())
	fmt.Println(both())
}

type (
	truth bool
	cents uint8
	errno int
)

func (e errno) Error() string { return "errno" }

func code() error { return errno(2) }

func truthy(n int) truth { return n < 2 && truth(n > 0) || true }

func zero() float64 { return math.Copysign(0, -1) }

func both() (int, string, error) { return fine(4) }

func shadows(n int) cents {
	var c cents = 255
	int, cents, true, int64 := n, c, 0, 1
	if int > true && int64 < 2 {
		return cents - 1
	}
	return 0
}

func ends(n int) int {
	switch {
	case n > 0:
		return -n*2 - -1
	}
	(panic("never"))
}

func rescue() (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	panic(1)
}

func awkward() {
	var mu sync.Mutex
	mu.Lock()   // none
	mu.Unlock() // none
	_ = os.Getenv("NOTHING")
	os.Unsetenv("NOTHING") // none
	var grid [2 * grace]int
	keyed := [...]*[2]string{4: {1: "b"}, grace: nil}
	table := map[string][]float32{"a": {0.1, 2: 1e3}}
	var small float32 = 0.1
	var wide uint64 = math.MaxUint64
	var narrow, n int8 = 1, 7
	events := make(chan int, 1e1)
	events <- 1
	select {
	case grid[0] = <-events:
		grid[1]++
	default:
	}
again:
	for i := 0; i < len(grid); i++ {
		switch x := interface{}(i).(type) {
		case int:
			if grid[i] += x << 1; x%2 == 0 {
				continue again
			}
		}
	}
	wait := 2*clock.Second + clock.Duration(n)/
		2
	fmt.Println(grid, len(keyed), table, small <= 0.1, small > 0.1, wide > 1<<63, 1<<n < narrow, wait, wait.String() <
		"z", 'a'+rune(n), string(append([]byte("a"), "b"...)), complex(small, 2), 1.5*float64(n), math.NaN() >= 0, nil == errLate)
}
