package clone

import (
	"slices"

	"github.com/bddup/bddup/clone/syntax"
)

// A profile is a fragment in each form that is compared. Tokens and lines are hashes.
type profile struct {
	language syntax.Language
	exact    uint64   // of all tokens
	blind    uint64   // the same, with all names and literals alike
	lines    []uint32 // as printed

	// The rest is for the full variant.
	unordered  []uint32 // the lines, sorted
	words      []uint32 // the tokens but for punctuation
	vocabulary []uint32 // the author's names and literals, sorted, each once
	shapes     []uint32 // the lines, with every operand alike
	renamed    []uint32 // the lines, with each name given by how it first appears; nil unless distinctive
	pattern    uint64   // of all those lines; 0 unless shaped
}

// Short, plain fragments look alike whoever writes them. So without names in
// common, shape is evidence only from so many kinds of line and so many words on:
const (
	shapedLines, shapedWords           = 5, 15 // if the shape is the same, and the renaming consistent
	distinctiveLines, distinctiveWords = 6, 25 // also if it was edited
)

// operand stands for any name or literal.
var operand = itemOf("", name)

func (it item) isOperand() bool { return it.class == name || it.class == literal }

func (it item) blinded() item {
	if it.isOperand() {
		return operand
	}
	return it
}

// scratch is the memory that one profile leaves to the next.
type scratch struct {
	words, vocabulary, lines, shapes, renamed []uint32
	stack                                     []item
	origins                                   map[uint32]uint32
}

func (p *printer) profile(n int) profile {
	seed := uint64(itemOf(string(p.Language), plain).hash)
	r := profile{language: p.Language, exact: seed, blind: seed}
	for _, it := range p.tokens[p.Nodes[n].FirstToken:p.Nodes[n].EndToken] {
		if it.class != ignored {
			r.exact, r.blind = mix(r.exact, it.hash), mix(r.blind, it.blinded().hash)
		}
	}
	p.scratch = scratch{p.words[:0], p.vocabulary[:0], p.lines[:0], p.shapes[:0], p.renamed[:0], p.stack, map[uint32]uint32{}}
	items, start := p.print(n), 0
	for end, it := range items {
		if it.class != lineEnd {
			continue
		}
		p.lines = append(p.lines, hashOf(items[start:end]))
		if p.variant == full {
			p.normalise(items[start:end])
		}
		start = end + 1
	}
	r.lines = slices.Clone(p.lines)
	if p.variant == full {
		r.unordered, r.vocabulary = slices.Clone(r.lines), slices.Clone(distinct(p.vocabulary))
		slices.Sort(r.unordered)
		r.words, r.shapes = slices.Clone(p.words), slices.Clone(p.shapes)
		kinds := len(distinct(p.shapes))
		if len(r.words) >= shapedWords && kinds >= shapedLines {
			for _, line := range p.renamed {
				r.pattern = mix(r.pattern, line)
			}
		}
		if len(r.words) >= distinctiveWords && kinds >= distinctiveLines {
			r.renamed = slices.Clone(p.renamed)
		}
	}
	return r
}

func distinct(hashes []uint32) []uint32 {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func hashOf(line []item) uint32 {
	var h uint64
	for _, it := range line {
		h = mix(h, it.hash)
	}
	return uint32(h)
}

// normalise adds a line to each form of the full variant.
func (s *scratch) normalise(line []item) {
	s.stack = s.stack[:0]
	var renamed uint64
	for _, it := range line {
		if it.class != punctuation {
			s.words = append(s.words, it.hash)
		}
		if it.isOperand() && !it.builtIn {
			s.vocabulary = append(s.vocabulary, it.hash)
		}
		s.stack = abstract(append(s.stack, it.blinded()))
		hash := it.blinded().hash
		if it.class == name {
			// Unlike a serial number, what precedes a name's first use outlives a line inserted above.
			if _, known := s.origins[it.hash]; !known {
				s.origins[it.hash] = uint32(mix(renamed, 0))
			}
			hash = s.origins[it.hash]
		}
		renamed = mix(renamed, hash)
	}
	s.shapes, s.renamed = append(s.shapes, hashOf(s.stack)), append(s.renamed, uint32(renamed))
}

var dot, arrow = itemOf(".", punctuation), itemOf("->", punctuation)

// abstract folds the end of a blinded line for as long as it is a sum, a
// product, a member, an element or a bracket, each of which is one operand.
func abstract(line []item) []item {
	for {
		n := len(line)
		back := func(i int) item {
			if i > n {
				return item{}
			}
			return line[n-i]
		}
		switch {
		case back(1) == operand && back(3) == operand && (back(2).class == arithmetic || back(2) == dot || back(2) == arrow):
			line = line[:n-2]
		case back(1) == closeSquare && back(2) == operand && back(3) == openSquare && back(4) == operand:
			line = line[:n-3]
		case back(1) == closeRound && back(2) == operand && back(3) == openRound && back(4) != operand:
			line = append(line[:n-3], operand)
		default:
			return line
		}
	}
}
