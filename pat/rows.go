package pat

import "slices"

// Two scenarios are aligned as a reader would: steps of one wording face each other, and between
// those the events do, whatever steps caused them. Both are heaviest common subsequences.

// item is a cell with what it is matched by.
type item struct {
	Cell
	name           string
	ordered, loose fact
	// quiet marks a step that only keeps values, which show in the events that use them.
	quiet bool
}

// aligner collects the rows of two lists of items.
type aligner struct {
	rows []Row
	// inA and inB have the loose facts of each list.
	inA, inB map[fact]bool
}

func rows(a, b []item) []Row {
	al := &aligner{inA: looseFacts(a), inB: looseFacts(b)}
	these, those := orderedFacts(a), orderedFacts(b)
	n := min(len(these), len(those))
	if n > 0 && slices.Equal(these[:n], those[:n]) {
		al.addTwins(a, b)
		return al.rows
	}
	stepsA, stepsB := stepsOf(a), stepsOf(b)
	i, j := 0, 0
	for _, at := range likeSteps(stepsA, stepsB) {
		al.addEvents(slices.Concat(stepsA[i:at[0]]...), slices.Concat(stepsB[j:at[1]]...))
		al.addFacing(stepsA[at[0]], stepsB[at[1]])
		i, j = at[0]+1, at[1]+1
	}
	al.addEvents(slices.Concat(stepsA[i:]...), slices.Concat(stepsB[j:]...))
	return al.rows
}

func looseFacts(items []item) map[fact]bool {
	facts := make(map[fact]bool, len(items))
	for _, x := range items {
		facts[x.loose] = true
	}
	return facts
}

func orderedFacts(items []item) (facts []fact) {
	for _, x := range items {
		if !x.quiet {
			facts = append(facts, x.ordered)
		}
	}
	return facts
}

// addTwins is for lists of which one has the events of the other, or the first of them. As far
// as both go they do the same, whichever steps keep the values.
func (al *aligner) addTwins(a, b []item) {
	for len(a) > 0 && len(b) > 0 {
		row := Row{Status: Same}
		takesA, takesB := a[0].quiet || !b[0].quiet, b[0].quiet || !a[0].quiet
		if takesA {
			row.A, a = a[0].Cell, a[1:]
		}
		if takesB {
			row.B, b = b[0].Cell, b[1:]
		}
		al.rows = append(al.rows, row)
	}
	left, right := OnlyA, OnlyB
	if len(orderedFacts(a))+len(orderedFacts(b)) == 0 {
		left, right = Same, Same
	}
	for _, x := range a {
		al.rows = append(al.rows, Row{A: x.Cell, Status: left})
	}
	for _, y := range b {
		al.rows = append(al.rows, Row{B: y.Cell, Status: right})
	}
}

// stepsOf cuts a list where each step begins.
func stepsOf(items []item) (steps [][]item) {
	start := 0
	for i := range items {
		if i+1 == len(items) || items[i+1].Step != nil {
			steps, start = append(steps, items[start:i+1]), i+1
		}
	}
	return steps
}

// likeSteps pairs steps of one wording, and rather those that are equal.
func likeSteps(a, b [][]item) [][2]int {
	wordings := func(steps [][]item) (all []fact) {
		for _, s := range steps {
			all = append(all, text(wording(s[0].Step.Text)))
		}
		return all
	}
	these, those := wordings(a), wordings(b)
	return heaviest(len(a), len(b), func(i, j int) int32 {
		switch x, y := a[i][0].Step, b[j][0].Step; {
		case these[i] != those[j]:
			return 0
		case x.Text == y.Text && x.Argument == y.Argument:
			return best
		}
		return best - 1
	})
}

// addFacing aligns the events of two steps, which begin in one row.
func (al *aligner) addFacing(a, b []item) {
	start := len(al.rows)
	al.addEvents(a, b)
	added := al.rows[start:]
	if a[0].Event != nil || b[0].Event != nil {
		added = slices.DeleteFunc(added, func(r Row) bool { return r.A.Event == nil && r.B.Event == nil })
	}
	for i := range added {
		r := &added[i]
		r.A.Step, r.A.Written, r.B.Step, r.B.Written = nil, nil, nil, nil
	}
	first := &added[0]
	first.A.Step, first.A.Written, first.B.Step, first.B.Written = a[0].Step, a[0].Written, b[0].Step, b[0].Written
	al.rows = al.rows[:start+len(added)]
}

// worth is highest for equal events, then for equal inputs after other events, then for one name.
func worth(x, y *item) int32 {
	switch {
	case x.ordered == y.ordered || x.loose == y.loose:
		return best
	case x.name != y.name:
		return 0
	case x.Event != nil && y.Event != nil && x.Event.Input == y.Event.Input:
		return 2
	}
	return 1
}

func (al *aligner) addEvents(a, b []item) {
	i, j := 0, 0
	addAlone := func(endA, endB int) {
		for ; i < endA; i++ {
			al.rows = append(al.rows, Row{A: a[i].Cell, Status: alone(al.inB[a[i].loose], OnlyA)})
		}
		for ; j < endB; j++ {
			al.rows = append(al.rows, Row{B: b[j].Cell, Status: alone(al.inA[b[j].loose], OnlyB)})
		}
	}
	for _, at := range heaviest(len(a), len(b), func(i, j int) int32 { return worth(&a[i], &b[j]) }) {
		addAlone(at[0], at[1])
		row := Row{A: a[i].Cell, B: b[j].Cell, Status: Same}
		switch w := worth(&a[i], &b[j]); {
		case w == best:
		case al.inB[a[i].loose] && al.inA[b[j].loose]:
			row.Status = Moved
		default:
			row.Status, row.Note = Differs, map[int32]string{1: "other values", 2: "after other events"}[w]
		}
		al.rows, i, j = append(al.rows, row), i+1, j+1
	}
	addAlone(len(a), len(b))
}

func alone(elsewhere bool, status string) string {
	if elsewhere {
		return Moved
	}
	return status
}

const (
	// best is the most that a pair is worth.
	best = 3
	// maxCells bounds the table of a search. Beyond it, only items at the same index are paired.
	maxCells = 4_000_000
)

// heaviest returns the pairs of indexes, in order, that are worth most together. None of them is worth 0.
func heaviest(n, m int, worth func(i, j int) int32) (pairs [][2]int) {
	start := 0
	for ; start < min(n, m) && (worth(start, start) == best || (n-start)*(m-start) > maxCells); start++ {
		if worth(start, start) > 0 {
			pairs = append(pairs, [2]int{start, start})
		}
	}
	width := m - start + 1
	table := make([]int32, (n-start+1)*width)
	at := func(i, j int) *int32 { return &table[(i-start)*width+j-start] }
	for i := n - 1; i >= start; i-- {
		for j := m - 1; j >= start; j-- {
			*at(i, j) = max(*at(i+1, j), *at(i, j+1), *at(i+1, j+1)+worth(i, j))
		}
	}
	for i, j := start, start; i < n && j < m; {
		switch w := worth(i, j); {
		case w > 0 && *at(i, j) == *at(i+1, j+1)+w:
			pairs, i, j = append(pairs, [2]int{i, j}), i+1, j+1
		case *at(i, j) == *at(i+1, j):
			i++
		default:
			j++
		}
	}
	return pairs
}
