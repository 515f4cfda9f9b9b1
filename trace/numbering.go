package trace

// Numbering numbers branches from 0, in the order in which it meets them. A suite may take millions, but most
// of them follow the same one as they did the time before, so it tries that one before it looks a name up.
type Numbering struct {
	numbers map[string]int32
	names   []string
	next    []int32
	last    int32
}

// Of returns the number of a branch, and whether it is new.
func (n *Numbering) Of(name string) (number int32, isNew bool) {
	if len(n.names) == 0 {
		n.numbers = map[string]int32{}
	} else if guess := n.next[n.last]; n.names[guess] == name {
		n.last = guess
		return guess, false
	}
	number, known := n.numbers[name]
	if !known {
		number = int32(len(n.names))
		n.numbers[name], n.names, n.next = number, append(n.names, name), append(n.next, number)
	}
	n.next[n.last], n.last = number, number
	return number, !known
}
