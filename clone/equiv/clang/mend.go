package clang

import (
	"slices"
	"strings"
)

// mend removes, outside the functions' bodies, the macros that clang does not know. A declaration
// that has none and still has an error is removed. It reports whether it changed anything.
func (u *unit) mend(problems []problem) (changed bool) {
	for _, macrosOnly := range []bool{true, false} { // an error may follow from a macro before it
		for _, d := range declarations(u.source) {
			end := d.end
			if d.open > 0 {
				end = d.open
			}
			if !slices.ContainsFunc(problems, func(p problem) bool { return p.offset >= d.start && p.offset <= end }) {
				continue
			}
			if macrosOnly {
				changed = blankMacros(u.source[d.start:end]) || changed
			} else if changed = changed || d.open == 0; d.open == 0 {
				blank(u.source[d.start:end])
			}
		}
		if changed {
			break
		}
	}
	return changed
}

var (
	typeWord  = words(`void|char|short|int|long|float|double|(un)?signed|_Bool|bool|struct|enum|union|\w+_t`)
	tagWord   = words(`struct|enum|union`)
	otherWord = words(`static|extern|(__)?inline_*|const|volatile|restrict|typedef|register|_Noreturn|__attribute__`)
)

// word is an identifier with the parentheses that follow it.
type word struct {
	text       string
	start, end int
	called     bool
}

// headWords returns the words of a declaration, up to where its first name is certain to have come.
func headWords(head []byte) (all []word) {
	depth := 0
	for _, at := range token.FindAllIndex(head, -1) {
		switch text := string(head[at[0]:at[1]]); {
		case text == "(":
			depth++
		case text == ")" && len(all) > 0:
			depth--
			all[len(all)-1].end, all[len(all)-1].called = at[1], true
		case depth > 0:
		case strings.Contains("=[,;{", text):
			return all
		case identifier.MatchString(text):
			all = append(all, word{text, at[0], at[1], false})
		}
	}
	return all
}

// blankMacros removes the words of a declaration that are not its name, its type or a keyword.
func blankMacros(head []byte) bool {
	all := headWords(head)
	name, typed := len(all)-1, false
	for i, w := range all {
		if w.called && !otherWord.MatchString(w.text) && typed {
			name = i
			break
		}
		typed = typed || typeWord.MatchString(w.text)
	}
	var macros []word
	for i, w := range all {
		isTag := i > 0 && tagWord.MatchString(all[i-1].text)
		if i != name && !isTag && !typeWord.MatchString(w.text) && !otherWord.MatchString(w.text) {
			macros = append(macros, w)
		}
	}
	if !typed && len(macros) > 0 { // the last is a type of the project
		macros = macros[:len(macros)-1]
	}
	for _, w := range macros {
		blank(head[w.start:w.end])
	}
	return len(macros) > 0
}

// prototypes returns a declaration, on one line, for each function that the files export with one signature.
func prototypes(units []*unit) map[string]string {
	all := map[string]string{}
	for _, u := range units {
		for _, b := range bodies(u.source) {
			parts := token.FindAllString(string(u.source[b.start:b.open]), -1)
			parts = slices.DeleteFunc(parts, isIgnored)
			if slices.Contains(parts, "static") {
				continue
			}
			text := strings.ReplaceAll(strings.Join(parts, " "), ". . .", "...") + "; "
			if old, ok := all[b.name]; ok && old != text {
				text = ""
			}
			all[b.name] = text
		}
	}
	return all
}

// supplyPrototypes declares the functions of other files that are called without a header, since
// C would take each to return an int. It reports whether it added one.
func (u *unit) supplyPrototypes(problems []problem) bool {
	own := bodies(u.source)
	added := make([]string, len(own))
	for _, p := range problems {
		name := undeclared.FindStringSubmatch(p.message)
		caller := slices.IndexFunc(own, func(b body) bool { return p.offset > b.open && p.offset < b.end })
		if name != nil && caller >= 0 && !slices.ContainsFunc(own, func(b body) bool { return b.name == name[1] }) {
			added[caller] += u.prototypes[name[1]]
			delete(u.prototypes, name[1])
		}
	}
	for i, b := range slices.Backward(own) {
		u.source = slices.Insert(u.source, b.start, []byte(added[i])...)
	}
	return strings.Join(added, "") != ""
}
