// Package words spells numbers in sentences. It does no I/O.
package words

import "strconv"

// Plural returns a number with its noun, whose plural must end in an added s.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
