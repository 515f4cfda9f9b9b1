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
	blindWords []uint32 // the same, with all variables alike
	vocabulary []uint32 // the author's names and literals, sorted, each once
	terms      []uint32 // those of them that are no variables: what it calls, members, types and constants
	shapes     []uint32 // the lines, with every operand alike
	kinds      int      // of shape
	renamed    []uint32 // the lines, with each name given by how it first appears; nil unless distinctive
	pattern    uint64   // of all those lines; 0 unless shaped
	work       int      // the statements that do something, if it has few words
}

// Short, plain fragments look alike whoever writes them. So without names in
// common, shape is evidence only from so many kinds of line and so many words on:
const (
	shapedLines, shapedWords           = 5, 15 // if the shape is the same, and the renaming consistent
	distinctiveLines, distinctiveWords = 6, 25 // also if it was edited
	ampleWords                         = 35    // and the whole threshold may differ
)

// A shared term is worth termWords more words. From ampleTerms of them on, they may stand for the words.
const termWords, ampleTerms = 2, 7

// A wrapper has at most so many statements that do something, and so many words. One statement
// more makes a fragment of which only half as much as usual may differ.
const wrapperWork, wrapperWords = 2, 50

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
	words, blindWords, vocabulary, terms, lines, shapes, renamed []uint32
	stack                                                        []item
	origins                                                      map[uint32]uint32
	self                                                         item // the function's own name
}

// maxLine is how many tokens of a line are compared one by one. A table would take quadratic time.
const maxLine = 1000

func (p *printer) hashes(first, last int) (exact, blind uint64) {
	exact = uint64(itemOf(string(p.Language), plain).hash)
	blind = exact
	for _, it := range p.tokens[p.Nodes[first].FirstToken:p.Nodes[last].EndToken] {
		if it.class != ignored {
			exact, blind = mix(exact, it.hash), mix(blind, it.blinded().hash)
		}
	}
	return exact, blind
}

func (p *printer) profile(first, last int) profile {
	r := profile{language: p.Language}
	r.exact, r.blind = p.hashes(first, last)
	p.scratch = scratch{
		p.words[:0], p.blindWords[:0], p.vocabulary[:0], p.terms[:0], p.lines[:0], p.shapes[:0], p.renamed[:0],
		p.stack, map[uint32]uint32{}, item{},
	}
	if n := p.NameOf(first); n >= 0 {
		p.self = p.tokens[p.Nodes[n].FirstToken]
	}
	items, start := p.print(first, last), 0
	for end, it := range items {
		if it.class != lineEnd {
			continue
		}
		p.lines = append(p.lines, hashOf(items[start:end]))
		if p.variant == full {
			p.normalise(items[start:min(end, start+maxLine)])
		}
		start = end + 1
	}
	if r.lines = slices.Clone(p.lines); p.variant == full {
		p.complete(&r)
		if r.work = len(r.words); r.work <= wrapperWords {
			r.work = p.work(first, last)
		}
	}
	return r
}

// complete copies the forms of the full variant.
func (s *scratch) complete(r *profile) {
	r.unordered = slices.Sorted(slices.Values(r.lines))
	r.vocabulary, r.terms = slices.Clone(distinct(s.vocabulary)), slices.Clone(distinct(s.terms))
	r.words, r.blindWords, r.shapes = slices.Clone(s.words), slices.Clone(s.blindWords), slices.Clone(s.shapes)
	r.kinds = len(distinct(s.shapes))
	if len(r.words) >= shapedWords && r.kinds >= shapedLines {
		for _, line := range s.renamed {
			r.pattern = mix(r.pattern, line)
		}
	}
	if len(r.words) >= distinctiveWords && r.kinds >= distinctiveLines {
		r.renamed = slices.Clone(s.renamed)
	}
}

var (
	equals, defines, returnWord = itemOf("=", plain), itemOf(":=", plain), itemOf("return", plain)
	vaStart, vaEnd              = itemOf("va_start", name), itemOf("va_end", name)
)

// work counts the statements that do more than declare, pass on C's variable arguments, or return without a call.
// A loop or a recursive call counts twice.
func (p *printer) work(first, last int) (count int) {
	for n := first; n < p.Nodes[last].Next; n++ {
		node := &p.Nodes[n]
		tokens := p.tokens[node.FirstToken:node.EndToken]
		switch {
		case !node.Role.IsStatement() || node.Role == syntax.Block || !p.ownsLine(n) || len(tokens) == 0:
		case tokens[0] == vaStart || tokens[0] == vaEnd:
		case syntax.For <= node.Role && node.Role <= syntax.Do, slices.Contains(tokens, p.self):
			count += 2
		case node.Role == syntax.Declaration && !slices.Contains(tokens, equals) && !slices.Contains(tokens, defines):
		case tokens[0] != returnWord || slices.Contains(tokens, openRound):
			count++
		}
	}
	return count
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
		s.addWord(it)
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

func (s *scratch) addWord(it item) {
	if it.class != punctuation {
		s.words = append(s.words, it.hash)
	}
	own := it.isOperand() && !it.builtIn
	if own {
		s.vocabulary = append(s.vocabulary, it.hash)
	}
	if it.incidental || it.class == punctuation && it != openSquare {
		return
	}
	variable := it.variable || it == s.self
	if own && !variable {
		s.terms = append(s.terms, it.hash)
	}
	if variable || it.message {
		it = operand
	}
	s.blindWords = append(s.blindWords, it.hash)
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
