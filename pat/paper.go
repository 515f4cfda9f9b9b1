package pat

import (
	"cmp"
	"iter"
	"slices"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/trace"
)

// MaxPairs is how many pairs Paper lists. 1,415 equal scenarios have more.
const MaxPairs = 1_000_000

// Paper is Algorithm 1 of Binamungu, Embury and Konstantinou (2018). It reports
// every pair whose sequences of call signatures are equal, or one within the
// other. With Gaps, the shorter may be any subsequence of the longer.
//
// Where there are over MaxPairs, the result is Abridged. Without Gaps, the cost
// is linear in the calls and the findings.
func Paper(set *trace.Set, o Options) *Result { return paper(set, o, MaxPairs) }

// sequence is a trace that one or more scenarios have.
type sequence struct {
	calls    []symbol
	tail     uint64
	subjects []*subject
}

// A containment yields each sequence with each longer one that holds it or, if once is set, with the first of those.
type containment func(once bool) iter.Seq2[*sequence, *sequence]

func paper(set *trace.Set, o Options, maxPairs int64) *Result {
	r := &Result{Mode: "paper"}
	subjects := gather(set.Scenarios, o, r)
	slices.SortStableFunc(subjects, func(a, b *subject) int { return b.age - a.age })
	sequences := sequencesOf(subjects, r)
	var contained containment
	if o.Gaps {
		contained = withGaps(sequences)
	} else {
		contained = newTrie(overlapping(sequences)).inARow
	}
	var pairs int64
	for _, s := range sequences {
		pairs += int64(len(s.subjects)) * int64(len(s.subjects)-1) / 2
	}
	var within [][2]*sequence
	for short, long := range contained(false) {
		if pairs += int64(len(short.subjects)) * int64(len(long.subjects)); pairs > maxPairs {
			break
		}
		within = append(within, [2]*sequence{short, long})
	}
	keepers := func(all []*subject) []*subject { return all }
	if r.Abridged = pairs > maxPairs; r.Abridged {
		within, keepers = nil, func(all []*subject) []*subject { return all[:min(1, len(all))] }
		for short, long := range contained(true) {
			within = append(within, [2]*sequence{short, long})
		}
	}
	for _, seq := range sequences {
		if len(seq.subjects) == 1 {
			continue
		}
		f := Finding{Kind: Identical, Gates: true, KeepReason: "it comes first", Reason: "Both make the same " + words.Plural(len(seq.calls), "public call") + "."}
		for i, s := range seq.subjects {
			for _, keep := range keepers(seq.subjects[:i]) {
				r.add(f, s, keep)
			}
		}
	}
	for _, pair := range within {
		short, long := pair[0], pair[1]
		f := Finding{
			Kind: Subsumed, Gates: true, KeepReason: "it makes more calls",
			Reason: "The other's " + words.Plural(len(long.calls), "public call") + " include its " + words.Plural(len(short.calls), "call") + ", in order.",
		}
		for _, s := range short.subjects {
			for _, keep := range keepers(long.subjects) {
				r.add(f, s, keep)
			}
		}
	}
	return r.finish(o)
}

// sequencesOf groups scenarios by the calls of their own steps, in every suite that
// ran them. It lists as skipped those with none, or with some missing.
func sequencesOf(subjects []*subject, r *Result) (sequences []*sequence) {
	symbols := alphabet{map[*trace.Function]symbol{}, map[string]symbol{}}
	byHash := map[uint64]*sequence{}
	var calls []symbol
	var h hashes
	for _, s := range subjects {
		cut := ""
		calls = calls[:0]
		for step := range s.eachOwnStep {
			if step.Gap.LacksCalls() {
				cut = cmp.Or(cut, step.Gap.Detail)
			}
			for _, c := range step.Calls {
				calls = append(calls, symbols.of(c.Function))
			}
		}
		if cut != "" || len(calls) == 0 {
			r.Skipped = append(r.Skipped, Note{s.Place, cmp.Or(cut, "empty trace")})
			continue
		}
		hash := h.of(calls)[len(calls)]
		for byHash[hash] != nil && !slices.Equal(byHash[hash].calls, calls) {
			hash++
		}
		if byHash[hash] == nil {
			sequences = append(sequences, &sequence{calls: slices.Clone(calls), tail: h.tail()})
			byHash[hash] = sequences[len(sequences)-1]
		}
		byHash[hash].subjects = append(byHash[hash].subjects, s)
	}
	return sequences
}

func (s *subject) eachOwnStep(yield func(*trace.Step) bool) {
	for _, looks := range s.suites {
		for i := range looks[0].Steps {
			if step := &looks[0].Steps[i]; step.Role == trace.Own && !yield(step) {
				return
			}
		}
	}
}

// symbol is the number of a signature.
type symbol uint32

type alphabet struct {
	byFunction  map[*trace.Function]symbol
	bySignature map[string]symbol
}

func (a alphabet) of(f *trace.Function) symbol {
	n, ok := a.byFunction[f]
	if !ok {
		if n, ok = a.bySignature[f.Signature()]; !ok {
			n = symbol(len(a.bySignature))
		}
		a.byFunction[f], a.bySignature[f.Signature()] = n, n
	}
	return n
}
