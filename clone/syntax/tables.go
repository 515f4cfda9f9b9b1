//go:build cgo

package syntax

import "strings"

// A bare table has over tableRows items or lines, of which the parser sees keptRows at each end.
const tableRows, keptRows = 128, 16

// withoutBareTables blanks the middle of each long list that stands outside all brackets but those of
// an initialiser, as in a header that is included into an array. Such a list holds no function, and a syntax
// error in it would take the parser quadratic time.
func withoutBareTables(source string) string {
	var blanked []byte
	eachBareList(source, func(rows []int) {
		if len(rows) <= tableRows {
			return
		} else if blanked == nil {
			blanked = []byte(source)
		}
		for i := rows[keptRows]; i < rows[len(rows)-keptRows]; i++ {
			blanked[i] = ' '
		}
	})
	if blanked == nil {
		return source
	}
	return string(blanked)
}

// eachBareList gives the offsets at which a list's rows end. A semicolon, a body or a directive ends the list.
func eachBareList(source string, visit func(rows []int)) {
	var rows []int
	depth, previous, inRow := 0, byte(0), false
	for i := 0; i < len(source); i++ {
		c := source[i]
		if end := commentEnd(source, i); end > i {
			i = end
			continue
		}
		switch {
		case c == ';' || c == '{' && previous == ')' || c == '#':
			visit(rows)
			rows = rows[:0]
		case depth == 0 && inRow && (c == ',' || c == '\n'):
			rows, inRow = append(rows, i+1), false
			continue
		}
		switch c {
		case '(', '[', '{':
			if depth > 0 || c != '{' || previous != '=' {
				depth++
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '"', '\'':
			i = closing(source, i, c)
		case '#':
			i = closing(source, i, '\n')
		}
		if c > ' ' {
			previous, inRow = c, true
		}
	}
	visit(rows)
}

// commentEnd returns the last byte of the comment that starts at i, or else i.
func commentEnd(source string, i int) int {
	if strings.HasPrefix(source[i:], "//") {
		return closing(source, i, '\n') - 1
	} else if rest, ok := strings.CutPrefix(source[i:], "/*"); ok {
		text, _, _ := strings.Cut(rest, "*/")
		return i + len(text) + len("/**/") - 1
	}
	return i
}

// closing finds the next mark or line end after i that no backslash escapes.
func closing(source string, i int, mark byte) int {
	for i++; i < len(source) && source[i] != mark && source[i] != '\n'; i++ {
		if strings.HasPrefix(source[i:], "\\\r\n") {
			i += 2
		} else if source[i] == '\\' {
			i++
		}
	}
	return i
}
