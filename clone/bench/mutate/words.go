package mutate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// The operators of type 2.

var word = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)

// identifiers groups the tokens that may be renamed by their text, in order of appearance.
// used has every word of the fragment.
func (e *editor) identifiers() (groups [][]int, used map[string]bool) {
	used = map[string]bool{}
	for _, w := range word.FindAllString(e.Source, -1) {
		used[w] = true
	}
	index := map[string]int{}
	for _, t := range e.tokensOf(syntax.Identifier) {
		name := e.TokenText(t)
		if !isRenameable(e.Language, name) {
			continue
		}
		if _, seen := index[name]; !seen {
			index[name], groups = len(groups), append(groups, nil)
		}
		groups[index[name]] = append(groups[index[name]], t)
	}
	return groups, used
}

func (e *editor) renameAll() []edit {
	// A name in a directive or an interpolated string could not be renamed with the rest.
	var hidden []string
	for t, token := range e.Tokens {
		text := e.TokenText(t)
		interpolated := token.Kind == syntax.String && strings.HasPrefix(strings.TrimPrefix(text, "@"), "$")
		if e.directive[token.Line] || interpolated {
			hidden = append(hidden, word.FindAllString(text, -1)...)
		}
	}
	var repeated, single []edit
	groups, used := e.identifiers()
	for _, tokens := range groups {
		old := e.TokenText(tokens[0])
		if slices.Contains(hidden, old) {
			continue
		}
		var renaming edit
		name := e.freshName(old, used)
		for _, t := range tokens {
			renaming = append(renaming, e.replaceToken(t, name))
		}
		if len(tokens) > 1 {
			repeated = append(repeated, renaming)
		} else {
			single = append(single, renaming)
		}
	}
	return append(e.mix(repeated), e.mix(single)...)
}

// renameOne prefers a name that occurs again, since otherwise the renaming is systematic too.
func (e *editor) renameOne() []edit {
	var fresh, confused, single []edit
	groups, used := e.identifiers()
	for _, tokens := range groups {
		for _, t := range tokens {
			renaming := edit{e.replaceToken(t, e.freshName(e.TokenText(t), used))}
			if len(tokens) > 1 {
				fresh = append(fresh, renaming)
			} else {
				single = append(single, renaming)
			}
		}
	}
	for _, n := range e.reads {
		if other := e.variable(e.Nodes[n].Start, e.Text(n)); other != "" {
			confused = append(confused, edit{e.replace(n, other)})
		}
	}
	return append(e.mix(fresh, confused), e.mix(single)...)
}

// number finds a literal's first digits: hexadecimal, binary or octal, or decimal.
var number = regexp.MustCompile(`0[xX]_?([[:xdigit:]]+)|0[bBoO]_?(\d+)|(\d+)`)

func (e *editor) changeNumber() []edit {
	var edits []edit
	for _, t := range e.tokensOf(syntax.Number) {
		start, text := e.Tokens[t].Start, e.TokenText(t)
		switch at := number.FindStringSubmatchIndex(text); {
		case at == nil:
		case at[2] >= 0:
			old, _ := strconv.ParseUint(text[at[3]-1:at[3]], 16, 8)
			edits = append(edits, edit{{start + at[3] - 1, start + at[3], fmt.Sprintf("%x", (old+1+e.random.Uint64N(15))%16)}})
		case at[4] >= 0:
			edits = append(edits, edit{{start + at[5] - 1, start + at[5], string(rune(text[at[5]-1] ^ 1))}})
		default:
			// A large number only shrinks, so that it still fits its type.
			old, _ := strconv.ParseInt(text[at[6]:at[7]], 10, 64)
			value := old / 2
			if old < 100 {
				value = old + 1 + e.random.Int64N(9)
			}
			edits = append(edits, edit{{start + at[6], start + at[7], strconv.FormatInt(value, 10)}})
		}
	}
	return e.mix(edits)
}

func (e *editor) changeString() []edit {
	var replaced, extended []edit
	for _, t := range e.tokensOf(syntax.String) {
		start, text := e.Tokens[t].Start, e.TokenText(t)
		open, end := strings.IndexAny(text, "\"`")+1, strings.LastIndexAny(text, "\"`")
		if open == 0 || end < open {
			continue
		}
		if strings.HasPrefix(text[open:], `""`) && !strings.Contains(text[:open], "@") {
			// A text block's content starts after its quotes and the indentation of the next line.
			open = len(text) - len(strings.TrimLeft(strings.TrimLeft(text[open:], `"`), " \t\n"))
		} else if !strings.Contains(text[:open], "$") && !strings.Contains(text, "\n") {
			other := e.pick("unknown", "invalid value", "default", "not found", "-", "done")
			replaced = append(replaced, edit{{start + open, start + end, other}})
		}
		extended = append(extended, insert(start+open, e.pick("new ", "error: ", "the ", "old_")))
	}
	return e.mix(replaced, extended)
}

// numbers are the variables that the fragment does arithmetic with.
func (e *editor) numbers() map[string]bool {
	numbers := map[string]bool{}
	for _, n := range e.reads {
		parent := e.Nodes[n].Parent
		if left := e.Child(parent, "left"); isBinary(e.File, parent) && left >= 0 {
			sign := e.TokenText(e.Nodes[left].EndToken)
			if slices.Contains(strings.Fields("- * / % < > <= >= << >> & |"), sign) {
				numbers[e.Text(n)] = true
			}
		}
	}
	return numbers
}

func (e *editor) nameToExpression() []edit {
	numbers := e.numbers()
	var once, everywhere []edit
	index := map[string]int{}
	for _, n := range e.reads {
		name := e.Text(n)
		member := "."
		if e.Language == syntax.C {
			member = "->"
		}
		forms := []string{"resolve(@)", "@" + member + "parent", "@[0]", "table[@]"}
		if numbers[name] {
			forms = []string{"(@ * @)", "(@ + 1)", "(@ - 1)", "(2 * @)", "abs(@)", "table[@]"}
		}
		expression := strings.ReplaceAll(e.pick(forms...), "@", name)
		once = append(once, edit{e.replace(n, expression)})
		if i, seen := index[name]; seen {
			everywhere[i] = append(everywhere[i], e.replace(n, everywhere[i][0].text))
		} else {
			index[name], everywhere = len(everywhere), append(everywhere, edit{e.replace(n, expression)})
		}
	}
	return e.mix(once, slices.DeleteFunc(everywhere, func(all edit) bool { return len(all) == 1 }))
}
