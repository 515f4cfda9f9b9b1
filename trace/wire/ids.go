package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
)

// Numbers are most of a stream, so a plain list of them is read without reflection.
type Numbers []int

// UnmarshalJSON takes valid JSON.
func (numbers *Numbers) UnmarshalJSON(text []byte) error {
	const tooLong = 100_000_000
	if len(text) <= len("[]") || text[0] != '[' {
		return json.Unmarshal(text, (*[]int)(numbers))
	}
	list, n, sign := make(Numbers, 0, bytes.Count(text, []byte(","))+1), 0, 1
	for _, c := range text[1:] {
		switch {
		case c >= '0' && c <= '9' && n < tooLong:
			n = 10*n + int(c-'0')
		case c == '-':
			sign = -1
		case c == ',' || c == ']':
			list, n, sign = append(list, sign*n), 0, 1
		default:
			return json.Unmarshal(text, (*[]int)(numbers))
		}
	}
	*numbers = list
	return nil
}

// maxRun bounds how many ids one number stands for.
const maxRun = 1000

// IDs are those of blocks. A negative number, -n, stands for the n ids after the one before it.
type IDs Numbers

// UnmarshalJSON takes valid JSON.
func (ids *IDs) UnmarshalJSON(text []byte) error {
	if err := (*Numbers)(ids).UnmarshalJSON(text); err != nil {
		return err
	}
	for i, n := range *ids {
		if n < -maxRun || n < 0 && i == 0 {
			return fmt.Errorf("%d is no block, and no run of them", n)
		}
	}
	return nil
}

// All spells the runs out.
func (ids IDs) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		id := 0
		for _, n := range ids {
			if n >= 0 {
				id, n = n-1, -1
			}
			for ; n < 0; n++ {
				if id++; !yield(id) {
					return
				}
			}
		}
	}
}
