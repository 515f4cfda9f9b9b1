package solve

import (
	"fmt"
	"math/big"
	"testing"
)

// FuzzReadModel requires that a value is read as z3 meant it or not at all, whatever stands before it.
func FuzzReadModel(f *testing.F) {
	f.Add("((v0 #x00000001)\n (v2 #b1)", uint16(7), []byte{255, 0}, false)
	f.Add(`(error "line 3: model is not available")`, uint16(0), []byte{1}, true)
	f.Add("", uint16(1), []byte("over sixty-four bits"), false)
	f.Fuzz(func(t *testing.T, before string, index uint16, digits []byte, binary bool) {
		n, format := new(big.Int).SetBytes(digits), "%s\n (v%d #x%x))\n"
		if binary {
			format = "%s\n (v%d #b%b))\n"
		}
		want, known := readModel(before)[int(index)]
		if n.IsUint64() {
			want, known = n.Uint64(), true
		}
		if got, ok := readModel(fmt.Sprintf(format, before, index, n))[int(index)]; got != want || ok != known {
			t.Errorf("got %d, %t; want %d, %t", got, ok, want, known)
		}
	})
}
