package pat

import (
	"math/bits"
	"slices"
)

// A trie of all sequences outgrows the processor's caches, though most lie within no other
// and hold none. Hashes rule those out first. A collision only lets one more through.

// overlapping returns, in their order, all that lie within another or hold one, and maybe more.
func overlapping(all []*sequence) []*sequence {
	var h hashes
	tails := tailsOf(all)
	for _, s := range all {
		tails.count(h.of(s.calls))
	}
	// Each has met its own tail once.
	tails = tailsOf(slices.DeleteFunc(slices.Clone(all), func(s *sequence) bool { return tails.met[s.tail] < 2 }))
	return slices.DeleteFunc(slices.Clone(all), func(s *sequence) bool { return tails.widths == 0 || !tails.count(h.of(s.calls)) })
}

// hashes has a polynomial hash of each start of a sequence, from which that of any run follows.
type hashes []uint64

const hashBase = 0x9e3779b97f4a7c15

// of reuses the memory of the call before.
func (h *hashes) of(calls []symbol) hashes {
	*h = slices.Grow((*h)[:0], len(calls)+1)[:len(calls)+1]
	starts, sum := *h, uint64(0)
	for i, call := range calls {
		sum = (sum + uint64(call) + 1) * hashBase
		starts[i+1] = sum
	}
	return starts
}

// tail is the hash of the last calls, as many as the largest power of two that fits.
func (h hashes) tail() uint64 {
	last, power := len(h)-1, uint64(hashBase)
	for range bits.Len(uint(last)) - 1 {
		power *= power
	}
	return h[last] - h[last-tailWidth(last)]*power
}

func tailWidth(calls int) int { return 1 << (bits.Len(uint(calls)) - 1) }

// tails counts how often each of some tails is met.
type tails struct {
	met map[uint64]int
	// widths is the sum of their distinct widths.
	widths int
	// filter is a Bloom filter, which spares most looks at the map.
	filter []uint64
}

func tailsOf(sequences []*sequence) *tails {
	t := &tails{met: make(map[uint64]int, len(sequences)), filter: make([]uint64, 1+len(sequences)/2)}
	for _, s := range sequences {
		word, mask := t.bitsOf(s.tail)
		*word |= mask
		t.met[s.tail], t.widths = 0, t.widths|tailWidth(len(s.calls))
	}
	return t
}

// bitsOf uses the upper bits, which depend on all others.
func (t *tails) bitsOf(hash uint64) (word *uint64, mask uint64) {
	at, rest := bits.Mul64(hash, uint64(len(t.filter)))
	return &t.filter[at], 1<<(rest>>58) | 1<<(rest>>52&63) | 1<<(rest>>46&63)
}

// count notes the tails in a sequence, and reports whether there is one.
func (t *tails) count(h hashes) (found bool) {
	for width, power := 1, uint64(hashBase); width < len(h); width, power = 2*width, power*power {
		if t.widths&width == 0 {
			continue
		}
		for i, upper := range h[width:] {
			hash := upper - h[i]*power
			if word, mask := t.bitsOf(hash); *word&mask == mask {
				if n, ok := t.met[hash]; ok {
					t.met[hash], found = n+1, true
				}
			}
		}
	}
	return found
}
