package fold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bddup/bddup/gherkin"
)

// A suggestion is a name for a column. One with a higher rank is more likely to say what the value is.
type suggestion struct {
	name string
	rank int
}

const (
	byKind = iota
	byDistantWord
	byNextWord
	byKey
)

const maxNameLength = 24

var (
	// fillers name nothing. Words of one or two letters need no entry.
	fillers = wordSet(`the and but not for with without from into onto than then that this these those has have had
		are was were been being should must shall will would can cannot does did its his her their our your there
		named called titled equal equals contain contains containing include includes match matches exactly least most
		more less only about over under between after before again now still all any each some set says reads shows
		return returns become becomes get gets got see sees when which who where via per using exist exists new
		der die das den dem des ein eine einen einem einer und ist sind hat habe mit von für auf aus soll sein wird
		les une est sont avec pour dans doit être sur los las una con por para del debe ser que het een van met zijn
		uma com não deve`)
	articles = wordSet(`a an the der die das ein eine einen le la un une el una het een`)
	// subjects come before a verb.
	subjects = wordSet(`i we he she they you it should ich wir je nous yo ik eu я`)
	units    = wordSet(`kg g mg km m cm mm ms s h l ml kb mb gb px id ip`)

	word        = regexp.MustCompile(`\pL[\pL\pM\pN_]*`)
	closingNoun = regexp.MustCompile(`^ (?:in|into|to|from|on|for|as|at|dans|en|als) (\pL+) (\pL+)[\pL ]*$`)
	key         = regexp.MustCompile(`(\pL[\pL\pM\pN_-]*)["']?\s*[:=]\s*\[?$`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}

// name names the columns, and then the outline. If titles must differ, it gets one of its own.
func (t *table) name() {
	taken := t.rows[0].file.titles
	if t.nameColumns(taken); taken[t.title] > 0 {
		t.addTitles()
		t.nameColumns(taken)
	}
	if taken != nil {
		taken[t.title]++
	}
}

// nameColumns also sets the title. No name is one that the scenarios have between < and >.
func (t *table) nameColumns(titles map[string]int) {
	var written strings.Builder
	for _, s := range t.rows {
		written.WriteString(strings.Join(s.file.Lines[s.block.First-1:s.block.Last], "\n"))
	}
	text := strings.ToLower(written.String())
	wanted, count := make([]string, len(t.columns)), map[string]int{}
	for i, c := range t.columns {
		best := suggestion{"title", -1}
		for _, place := range c.places {
			if s := t.suggest(place); s.rank > best.rank {
				best = s
			}
		}
		wanted[i] = best.name
		count[best.name]++
	}
	for i, c := range t.columns {
		isTaken := func() bool {
			return strings.Contains(text, strings.ToLower(c.placeholder())) ||
				c.places == nil && titles[c.placeholder()] > 0 ||
				slices.ContainsFunc(t.columns[:i], func(earlier *column) bool { return earlier.name == c.name })
		}
		c.name = wanted[i]
		for n := 1; isTaken() || c.name == wanted[i] && count[c.name] > 1 && c.places != nil; n++ {
			c.name = fmt.Sprint(wanted[i], "_", n)
		}
	}
	if t.columns[0].places == nil {
		t.title = t.columns[0].placeholder()
		return
	}
	for _, part := range t.titleParts() {
		if t.title += part.text; part.column != nil {
			t.title += part.column.placeholder()
		}
	}
}

// suggest names a value by the words around it.
func (t *table) suggest(place int) suggestion {
	v := t.rows[0].values[place]
	kind := kindOf(v.text)
	if v.cell {
		if name := asName(v.label); name != "" && !t.varies(v.label) {
			return suggestion{name, byKey}
		}
		return kind
	}
	before, after := t.around(place)
	if m := key.FindStringSubmatch(before); m != nil && asName(m[1]) != "" {
		return suggestion{asName(m[1]), byKey}
	}
	return cmp.Or(byWords(before, after, v.open == ""), kind)
}

// varies reports whether a text of the first row is a value that others do not share.
func (t *table) varies(text string) bool {
	for place, v := range t.rows[0].values {
		if v.text == text && t.differs(place) {
			return true
		}
	}
	return false
}

// around returns a value's line before and after it, without the keyword and the other values that differ.
func (t *table) around(place int) (before, after string) {
	first := t.rows[0]
	v := first.values[place]
	line := []byte(first.file.line(v.line))
	for i, other := range first.values {
		if other.line == v.line && t.differs(i) {
			copy(line[other.start:], strings.Repeat("?", other.end-other.start))
		}
	}
	before, after = unindent(string(line[:v.start-len(v.open)])), string(line[v.end+len(v.close):])
	for _, step := range first.Steps {
		if step.Line == v.line {
			before = strings.TrimPrefix(before, step.Keyword)
		}
	}
	return before, after
}

// byWords takes the noun after a number, or after an article and a quote, as in `3 books` and
// `the "admin" role`. Else it takes the nearest one before the value, or the one that ends the step.
func byWords(before, after string, unquoted bool) suggestion {
	left, right := word.FindAllString(before, -1), word.FindAllString(after, -1)
	adjective := len(left) > 0 && articles[strings.ToLower(left[len(left)-1])] &&
		strings.HasSuffix(before, left[len(left)-1]+" ")
	if len(right) > 0 && (unquoted || adjective) && strings.HasPrefix(unindent(after), right[0]) && isNoun(right[0]) {
		return suggestion{asName(right[0]), byNextWord}
	}
	if s := nounBefore(left); s.name != "" {
		return s
	}
	// As in `I type "x" into the search box`. A noun with a value after it names that one.
	if m := closingNoun.FindStringSubmatch(after); m != nil && articles[strings.ToLower(m[1])] && isNoun(m[2]) {
		return suggestion{asName(m[2]), byDistantWord}
	}
	return suggestion{}
}

// nounBefore goes back through words until it meets a noun, or the verb of the step.
func nounBefore(words []string) suggestion {
	for i, w := range slices.Backward(words) {
		switch {
		case !isNoun(w):
		case i > 0 && subjects[strings.ToLower(words[i-1])]:
			return suggestion{}
		case i == len(words)-1:
			return suggestion{asName(w), byNextWord}
		default:
			return suggestion{asName(w), byDistantWord}
		}
	}
	return suggestion{}
}

// kinds name a column by how its first value looks.
var kinds = []struct {
	name  string
	looks func(string) bool
}{
	{"date", regexp.MustCompile(`^\d{4}-\d\d-\d\d`).MatchString},
	{"number", gherkin.IsNumber},
	{"path", regexp.MustCompile(`^/\S*$`).MatchString},
	{"url", regexp.MustCompile(`^\w+://\S+$`).MatchString},
	{"email", regexp.MustCompile(`^\S+@\S+$`).MatchString},
	{"name", regexp.MustCompile(`^\pL[\pL\d_-]*$`).MatchString},
}

func kindOf(text string) suggestion {
	for _, k := range kinds {
		if k.looks(text) {
			return suggestion{k.name, byKind}
		}
	}
	return suggestion{"text", byKind}
}

func isNoun(w string) bool {
	w = strings.ToLower(w)
	return asName(w) != "" && !fillers[w] && (len(w) > 2 || units[w])
}

// asName returns a text as a column's name, or "" if it makes none.
func asName(text string) string {
	name := strings.Join(word.FindAllString(text, -1), "_")
	if utf8.RuneCountInString(name) > maxNameLength {
		return ""
	}
	if first, size := utf8.DecodeRuneInString(name); name == strings.ToUpper(name) {
		return strings.ToLower(name)
	} else if unicode.IsUpper(first) {
		return string(unicode.ToLower(first)) + name[size:]
	}
	return name
}

// label returns the heading above a cell, or in a table of names and values the name at its left.
func label(table [][]string, row, column int) string {
	top := table[0]
	if len(top) == 2 && column == 1 && (row == 0 || !looksLikeHeadings(top[0], top[1])) {
		return table[row][0]
	}
	if row == 0 {
		return ""
	}
	return top[column]
}

func looksLikeHeadings(a, b string) bool {
	isCapital := func(text string) bool { return strings.IndexFunc(text, unicode.IsUpper) == 0 }
	return !strings.EqualFold(b, "value") && !strings.ContainsAny(b, "0123456789@/.") && isCapital(a) == isCapital(b)
}
