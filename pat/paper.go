package pat

import (
	"cmp"
	"index/suffixarray"
	"regexp"
	"slices"
	"sort"

	"github.com/bddup/bddup/trace"
)

// Paper is Algorithm 1 of Binamungu, Embury and Konstantinou (2018). It reports
// every pair whose sequences of call signatures are equal, or one within the
// other. With Gaps, the shorter may be any subsequence of the longer.
//
// Equal sequences are grouped by a map. The distinct ones are joined into one
// text with a suffix array, so that finding all that contain a sequence of m
// calls costs O(m log n) and the number of matches. For gaps, only sequences
// that have its rarest call are tried.
func Paper(set *trace.Set, o Options) *Result {
	r := &Result{Mode: "paper"}
	symbols := newAlphabet()
	var sequences []*sequence
	byText := map[string]*sequence{}
	subjects := gather(set.Scenarios, o, r)
	slices.SortStableFunc(subjects, func(a, b *subject) int { return b.age - a.age })
	for _, s := range subjects {
		text, calls, cut := symbols.spell(s)
		switch {
		case cut != "":
			r.Skipped = append(r.Skipped, Note{s.Place, cut})
		case calls == 0:
			r.Skipped = append(r.Skipped, Note{s.Place, "empty trace"})
		case byText[string(text)] == nil:
			seq := &sequence{text: string(text), calls: calls, subjects: []*subject{s}}
			byText[seq.text], sequences = seq, append(sequences, seq)
		default:
			seq := byText[string(text)]
			seq.subjects = append(seq.subjects, s)
		}
	}
	containing := bySuffixes
	if o.Gaps {
		containing = bySubsequence
	}
	find := containing(sequences)
	for _, short := range sequences {
		same := Finding{Kind: Identical, Gates: true, KeepReason: "it comes first", Reason: "Both make the same " + plural(short.calls, "public call") + "."}
		for i, s := range short.subjects {
			for _, earlier := range short.subjects[:i] {
				r.add(same, s, earlier)
			}
		}
		for _, long := range find(short) {
			within := Finding{
				Kind: Subsumed, Gates: true, KeepReason: "it makes more calls",
				Reason: "The other's " + plural(long.calls, "public call") + " include its " + plural(short.calls, "call") + ", in order.",
			}
			for _, s := range short.subjects {
				for _, keep := range long.subjects {
					r.add(within, s, keep)
				}
			}
		}
	}
	return r.finish(o)
}

// sequence is a trace that one or more scenarios have.
type sequence struct {
	text     string
	calls    int
	subjects []*subject
}

// alphabet spells signatures in bytes. Only the first byte of each has its top
// bit set, and it gives the length, so a match is always one of whole calls.
type alphabet struct {
	byFunction  map[*trace.Function]string
	bySignature map[string]string
	buffer      []byte
}

func newAlphabet() *alphabet {
	return &alphabet{byFunction: map[*trace.Function]string{}, bySignature: map[string]string{}}
}

func (a *alphabet) symbol(f *trace.Function) string {
	symbol, ok := a.byFunction[f]
	if ok {
		return symbol
	}
	if symbol, ok = a.bySignature[f.Signature()]; !ok {
		n := len(a.bySignature)
		spelling := []byte{0x80 | byte(n&0xf)}
		for n >>= 4; n > 0; n >>= 6 {
			spelling[0] += 0x10
			spelling = append(spelling, 0x40|byte(n&0x3f))
		}
		symbol = string(spelling)
		a.bySignature[f.Signature()] = symbol
	}
	a.byFunction[f] = symbol
	return symbol
}

// lacksCalls matches the reasons for incomplete evidence that concern calls, and not only values.
var lacksCalls = regexp.MustCompile(` cut\b|had no probes`)

// spell returns the calls of a scenario's own steps, in every suite that ran it.
func (a *alphabet) spell(s *subject) (text []byte, calls int, cut string) {
	a.buffer = a.buffer[:0]
	for _, looks := range s.suites {
		for _, step := range looks[0].Steps {
			if step.Role != trace.Own {
				continue
			}
			if calls += len(step.Calls); lacksCalls.MatchString(step.Incomplete) {
				cut = cmp.Or(cut, step.Incomplete)
			}
			for _, c := range step.Calls {
				a.buffer = append(a.buffer, a.symbol(c.Function)...)
			}
		}
	}
	return a.buffer, calls, cut
}

func bySuffixes(sequences []*sequence) func(*sequence) []*sequence {
	var text []byte
	starts := make([]int, len(sequences))
	longest := 0
	for i, s := range sequences {
		starts[i], text, longest = len(text), append(append(text, s.text...), 0), max(longest, len(s.text))
	}
	index := suffixarray.New(text)
	seen := make([]*sequence, len(sequences))
	return func(short *sequence) (found []*sequence) {
		if len(short.text) == longest {
			return nil
		}
		for _, at := range index.Lookup([]byte(short.text), -1) {
			if i := sort.SearchInts(starts, at+1) - 1; seen[i] != short && sequences[i] != short {
				seen[i], found = short, append(found, sequences[i])
			}
		}
		return found
	}
}

func bySubsequence(sequences []*sequence) func(*sequence) []*sequence {
	holders := map[string][]*sequence{}
	for _, s := range sequences {
		for rest := s.text; rest != ""; rest = rest[len(firstSymbol(rest)):] {
			if list := holders[firstSymbol(rest)]; len(list) == 0 || list[len(list)-1] != s {
				holders[firstSymbol(rest)] = append(list, s)
			}
		}
	}
	return func(short *sequence) []*sequence {
		fewest := sequences
		for rest := short.text; rest != ""; rest = rest[len(firstSymbol(rest)):] {
			if list := holders[firstSymbol(rest)]; len(list) < len(fewest) {
				fewest = list
			}
		}
		return slices.DeleteFunc(slices.Clone(fewest), func(long *sequence) bool {
			return long.calls <= short.calls || !isSubsequence(short.text, long.text)
		})
	}
}

func firstSymbol(text string) string { return text[:1+text[0]>>4&7] }

func isSubsequence(short, long string) bool {
	for short != "" && len(long) >= len(short) {
		symbol := firstSymbol(long)
		if long = long[len(symbol):]; firstSymbol(short) == symbol {
			short = short[len(symbol):]
		}
	}
	return short == ""
}
