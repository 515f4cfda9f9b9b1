package pat

import (
	"iter"
	"slices"
)

// withGaps is the containment that allows gaps. No index is known that makes it fast for
// all inputs: it tries the sequences that have the shorter one's rarest call.
func withGaps(sequences []*sequence) containment {
	holders := map[symbol][]*sequence{}
	for _, s := range sequences {
		for _, call := range s.calls {
			if known := holders[call]; len(known) == 0 || known[len(known)-1] != s {
				holders[call] = append(known, s)
			}
		}
	}
	return func(once bool) iter.Seq2[*sequence, *sequence] {
		return func(yield func(short, long *sequence) bool) {
			for _, short := range sequences {
				rarest := slices.MinFunc(short.calls, func(a, b symbol) int { return len(holders[a]) - len(holders[b]) })
				for _, long := range holders[rarest] {
					if len(long.calls) <= len(short.calls) || !isSubsequence(short.calls, long.calls) {
						continue
					}
					if !yield(short, long) {
						return
					} else if once {
						break
					}
				}
			}
		}
	}
}

func isSubsequence(short, long []symbol) bool {
	for ; len(short) > 0 && len(long) >= len(short); long = long[1:] {
		if short[0] == long[0] {
			short = short[1:]
		}
	}
	return len(short) == 0
}
