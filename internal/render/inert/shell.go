package inert

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w./:=+,@%-]+$`)

// Shell spells words so that a POSIX shell reads them back as they are.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
