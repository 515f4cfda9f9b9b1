package validate

import (
	"math/bits"
	"slices"
	"strings"
)

// Similarities are shares from 0 to 1, each of the larger fragment. None sees layout or comments.
type Similarities struct {
	// Text is of tokens in order, as written.
	Text float64 `json:"text"`
	// Structure is of tokens in order, with identifiers and literals disregarded.
	Structure float64 `json:"structure"`
	// Statements is of whole statements in order, with identifiers and literals disregarded.
	Statements float64 `json:"statements"`
	// Unordered is of the tokens in statements that the other has as written, in any order.
	Unordered float64 `json:"unordered"`
	// Vocabulary is of distinct identifiers and literals.
	Vocabulary float64 `json:"vocabulary"`
}

// Measure compares two pieces of source, which need not parse.
func Measure(language string, a, b []byte) Similarities {
	return measure(read(language, a), read(language, b))
}

// fragment is source in each of the forms that are compared.
type fragment struct {
	texts, shapes, statements []string
	// written has the number of tokens in all the statements of one spelling.
	written, vocabulary map[string]int
}

func read(language string, source []byte) fragment {
	f := fragment{written: map[string]int{}, vocabulary: map[string]int{}}
	for _, line := range statements(language, lex(language, string(source))) {
		start := len(f.texts)
		for _, t := range line {
			f.texts, f.shapes = append(f.texts, t.text), append(f.shapes, t.shape)
			if t.shape != t.text {
				f.vocabulary[t.text] = 1
			}
		}
		f.statements = append(f.statements, strings.Join(f.shapes[start:], " "))
		f.written[strings.Join(f.texts[start:], " ")] += len(line)
	}
	return f
}

func measure(a, b fragment) Similarities {
	return Similarities{
		Text:       inOrder(a.texts, b.texts),
		Structure:  inOrder(a.shapes, b.shapes),
		Statements: inOrder(a.statements, b.statements),
		Unordered:  overlap(a.written, b.written),
		Vocabulary: overlap(a.vocabulary, b.vocabulary),
	}
}

func overlap(a, b map[string]int) float64 {
	common, inA, inB := 0, 0, 0
	for key, n := range a {
		common, inA = common+min(n, b[key]), inA+n
	}
	for _, n := range b {
		inB += n
	}
	return float64(common) / float64(max(inA, inB, 1))
}

// inOrder is the length of the longest common subsequence over that of the longer sequence. It
// fills the usual table 64 columns at a time, one bit for each: O(len(a)·len(b)/64).
func inOrder(a, b []string) float64 {
	if len(a) > 0 && slices.Equal(a, b) {
		return 1
	}
	carries := make([]uint64, len(b))
	common := 0
	columns := map[string]uint64{}
	for chunk := range slices.Chunk(a, 64) {
		clear(columns)
		for i, item := range chunk {
			columns[item] |= 1 << i
		}
		row := ^uint64(0)
		for j, item := range b {
			match := columns[item]
			var sum uint64
			sum, carries[j] = bits.Add64(row, row&match, carries[j])
			row = sum | row&^match
		}
		common += bits.OnesCount64(^row)
	}
	return float64(common) / float64(max(len(a), len(b), 1))
}
