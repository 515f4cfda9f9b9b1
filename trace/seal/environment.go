package seal

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

// minValue is the length of the shortest PIN. Shorter values stand in any text by chance.
const minValue = 4

// Variables returns the value and $NAME of each environment variable that may be a secret, longest first.
func Variables() (variables [][2]string) {
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); len(value) >= minValue {
			variables = append(variables, [2]string{value, "$" + name})
		}
	}
	slices.SortFunc(variables, func(a, b [2]string) int { return cmp.Or(len(b[0])-len(a[0]), cmp.Compare(a[1], b[1])) })
	return variables
}

// Masker returns what replaces the value of each environment variable with $NAME.
func Masker() *strings.Replacer {
	var pairs []string
	for _, v := range Variables() {
		pairs = append(pairs, v[:]...)
	}
	return strings.NewReplacer(pairs...)
}
